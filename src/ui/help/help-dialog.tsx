import './help.css';
import { Fragment, type JSX, useState } from 'react';
import { Dialog } from '../shared/dialog';
import type { Route } from '../shared/route';
import { Scroller } from '../shared/scroller';
import { type Hint, hintsOnScreen } from './hints';

type Keys = [keys: string, does: string][];

const SCREEN_KEYS: Partial<Record<Route['screen'], Keys>> = {
  workbench: [
    ['← →', 'Move a step'],
    ['Shift+← →', 'Go to a step with an order, event, error or finding'],
  ],
  book: [['← → Home End', 'Step the order through the book']],
  lessons: [
    ['→ Space PageDown', 'Reveal, then go on'],
    ['← Shift+Space PageUp', 'Go back'],
    ['Digits', 'Pick a choice, or type a number'],
  ],
};

const CHART_KEYS: Keys = [
  ['← → Home End', 'Read the figures at another time'],
  ['PageUp PageDown', 'Move by a tenth of what is in view'],
  ['+ − 0', 'Zoom candles in or out, or show them all'],
];

const COMMON_KEYS: Keys = [
  ['Tab Shift+Tab', 'Go to the next or previous control'],
  ['Escape', 'Close a dialog'],
  ['?', 'Open this list, over a dialog too'],
];

const asHints = (keys: Keys): Hint[] => keys.map(([label, text]) => ({ label, icon: null, text }));

export function HelpDialog({ screen, onClose }: { screen: Route['screen']; onClose(): void }): JSX.Element {
  const [groups] = useState((): [string, Hint[]][] => [
    ['Keys', asHints([...(SCREEN_KEYS[screen] ?? []), ...COMMON_KEYS])],
    [
      'Keys on a chart that has the focus',
      document.querySelector('.chart-cursor') ? asHints(CHART_KEYS) : [],
    ],
    ...hintsOnScreen(),
  ]);
  return (
    <Dialog title="Keys and hints" onClose={onClose}>
      <Scroller className="help">
        {groups
          .filter(([, hints]) => hints.length > 0)
          .map(([panel, hints]) => (
            <Fragment key={panel}>
              <h3>{panel || 'Hints'}</h3>
              <ul>
                {hints.map(({ label, icon, text }) => (
                  <li key={label + text}>
                    {icon ? (
                      <b ref={(host) => host?.replaceChildren(icon.cloneNode(true))} />
                    ) : (
                      <b>{label}</b>
                    )}
                    <span>{text}</span>
                  </li>
                ))}
              </ul>
            </Fragment>
          ))}
      </Scroller>
    </Dialog>
  );
}
