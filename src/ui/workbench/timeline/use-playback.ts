import { useEffect } from 'react';
import { restAfterDrawing } from '../../../api/screen-rest';
import { followNewest, type Scene, useSelection } from '../selection';

const FRAME_MS = 16;
/** At Max, a run of any length takes at most this many frames. */
const MOST_FRAMES = 200;
/** A slow screen still shows ten steps a second. */
const LONGEST_REST_MS = 100;

/** Moves the selected step through a saved run. A screen that has to rest skips steps, and so keeps the pace. */
export function usePlayback(scene: Scene | undefined, stepMs: number): void {
  const replaying = useSelection((selection) => selection.playback === 'playing');
  const { step = 0, log } = scene ?? {};
  const steps = log?.time.length ?? 0;
  useEffect(() => {
    if (!replaying) return;
    const paceMs = stepMs || FRAME_MS / Math.ceil(steps / MOST_FRAMES);
    const waitMs = Math.max(stepMs, FRAME_MS, Math.min(LONGEST_REST_MS, restAfterDrawing()));
    const stride = Math.round(waitMs / paceMs);
    const next = (): void =>
      step + stride < steps - 1 ? useSelection.setState({ step: step + stride, fill: null }) : followNewest();
    const timer = setTimeout(next, waitMs);
    return () => clearTimeout(timer);
  }, [replaying, step, steps, stepMs]);
}
