import './prompts.css';
import { History, Pin } from 'lucide-react';
import { type JSX, lazy, Suspense, useState } from 'react';
import { builtInName } from '../../prompts/version';
import { useDraft } from '../workbench/draft';
import { useDraftVersion } from './draft-version';
import { usePins } from './queries';

export const LibraryDialog = lazy(async () => ({
  default: (await import('./library-dialog')).LibraryDialog,
}));
const PinsDialog = lazy(async () => ({ default: (await import('../pins/pins-dialog')).PinsDialog }));

/** Under the editor: the version in it, and the pins that test it. */
export function VersionBar(): JSX.Element {
  const [open, setOpen] = useState<'library' | 'pins'>();
  const draft = useDraft();
  const { label } = useDraftVersion();
  const pins = usePins(draft);
  const close = (): void => setOpen(undefined);
  return (
    <>
      <button
        type="button"
        className="chip row"
        aria-label={`Versions: ${label}`}
        title="The prompt library: history, names, diff, restore, import and export"
        onClick={() => setOpen('library')}
      >
        <History size={12} />
        <span className="clip">{label.replace(`${builtInName(draft)} v`, 'v')}</span>
      </button>
      <button
        type="button"
        className="chip row"
        title="Steps that test each edit"
        onClick={() => setOpen('pins')}
      >
        <Pin size={12} />
        Pins{pins.length > 0 && ` ${pins.length}`}
      </button>
      <Suspense>
        {open === 'library' && <LibraryDialog onClose={close} />}
        {open === 'pins' && <PinsDialog onClose={close} />}
      </Suspense>
    </>
  );
}
