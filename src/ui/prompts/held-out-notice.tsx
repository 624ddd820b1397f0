import type { JSX } from 'react';
import { type HeldOut, overlaps, versionsTried, type Window } from '../../prompts/trials';
import { CheckField } from '../shared/fields';
import { useWindowUse } from './queries';

export function useHeldOut(window: Window): HeldOut | undefined {
  return useWindowUse().heldOut.find((held) => overlaps(held, window));
}

interface HeldOutNoticeProps {
  window: Window;
  open: boolean;
  onOpen(open: boolean): void;
}

/** Before a model runs on some days: whether they are held out, or else how worn they are. */
export function HeldOutNotice({ window, open, onOpen }: HeldOutNoticeProps): JSX.Element | null {
  const held = useHeldOut(window);
  const tried = versionsTried(useWindowUse().trials, window);
  if (held)
    return (
      <CheckField
        label={`Open the held-out days, ${held.start} to ${held.end}`}
        value={open}
        onChange={onOpen}
      />
    );
  if (tried < 2) return null;
  return (
    <p
      className="muted small"
      title="The best of many versions on one window is partly the luckiest. Test it on other days."
    >
      {tried} versions have been tried on these days.
    </p>
  );
}
