import { CircleHelp } from 'lucide-react';
import { type JSX, useState } from 'react';
import { IconButton } from '../shared/icon-button';
import { onDemand } from '../shared/on-demand';
import type { Route } from '../shared/route';
import { useKeys } from '../shared/use-keys';

const HelpDialog = onDemand(async () => (await import('./help-dialog')).HelpDialog);

const TAKES_TEXT = 'textarea, .monaco-editor, input:not([type="checkbox"], [type="radio"], [type="range"])';

export function HelpButton({ route }: { route: Route }): JSX.Element {
  const [open, setOpen] = useState(false);
  useKeys(({ key, target }) => {
    if (key === '?' && !(target instanceof Element && target.closest(TAKES_TEXT))) setOpen(true);
  });
  return (
    <>
      <IconButton label="Keys and hints" aria-keyshortcuts="?" onClick={() => setOpen(true)}>
        <CircleHelp size={16} />
      </IconButton>
      {open && <HelpDialog route={route} onClose={() => setOpen(false)} />}
    </>
  );
}
