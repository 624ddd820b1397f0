import './help.css';
import { type JSX, type ReactNode, useState } from 'react';
import { Dialog } from '../shared/dialog';
import type { Route } from '../shared/route';
import { Scroller } from '../shared/scroller';
import { type Hint, hintsOnScreen } from './hints';
import { CHART_KEYS, type Keys, keysOf } from './keys';

function Rows({ title, rows }: { title: string; rows: [term: ReactNode, text: string][] }): JSX.Element {
  return (
    <>
      <h3>{title}</h3>
      <ul>
        {[...rows.entries()].map(([place, [term, text]]) => (
          <li key={place}>
            <b>{term}</b>
            <span>{text}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

const keyRows = (keys: Keys): [ReactNode, string][] =>
  keys.map(([names, does]) => [names.split(' ').map((name) => <kbd key={name}>{name}</kbd>), does]);

const hintRow = ({ label, icon, text }: Hint): [ReactNode, string] => [
  icon ? <span key="icon" ref={(host) => host?.replaceChildren(icon.cloneNode(true))} /> : label,
  text,
];

/** So that the arrows scroll at once. */
const takeFocus = (list: HTMLElement | null): void => list?.focus();

export function HelpDialog({ route, onClose }: { route: Route; onClose(): void }): JSX.Element {
  const [hints] = useState(hintsOnScreen);
  return (
    <Dialog title="Keys and hints" onClose={onClose}>
      <Scroller className="help" ref={takeFocus}>
        <Rows title="Keys" rows={keyRows(keysOf(route))} />
        {document.querySelector('.chart-cursor') && (
          <Rows title="Keys on a chart that has the focus" rows={keyRows(CHART_KEYS)} />
        )}
        {hints.map(([panel, own]) => (
          <Rows key={panel} title={panel || 'Hints'} rows={own.map(hintRow)} />
        ))}
      </Scroller>
    </Dialog>
  );
}
