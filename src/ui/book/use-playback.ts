import { useEffect, useRef, useState } from 'react';
import { useKeys } from '../shared/use-keys';

const FRAME_MS = 900;
const GLIDE_MS = 550;

export interface Playback {
  frame: number;
  /** On its way to `frame`, so it may lie between two. */
  position: number;
  playing: boolean;
  show(frame: number): void;
  toggle(): void;
}

/** Only a step to the next frame or the one before glides. */
function useGlide(target: number, glides: boolean): number {
  const [between, setBetween] = useState<number>();
  const before = useRef(target);
  const moves =
    glides &&
    Math.abs(target - before.current) === 1 &&
    !matchMedia('(prefers-reduced-motion: reduce)').matches;
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new target starts a glide
  useEffect(() => {
    const from = before.current;
    before.current = target;
    setBetween(moves ? from : undefined);
    if (!moves) return undefined;
    const start = performance.now();
    let request = requestAnimationFrame(function move(now) {
      const done = Math.max(0, now - start) / GLIDE_MS;
      setBetween(done < 1 ? from + (target - from) * done : undefined);
      if (done < 1) request = requestAnimationFrame(move);
    });
    return () => cancelAnimationFrame(request);
  }, [target]);
  return moves ? before.current : (between ?? target);
}

/** Steps through frames 0 to `last`. A new `subject` shows its last frame, so that sliders are followed live. */
export function usePlayback(subject: string, last: number, arrowKeys: boolean): Playback {
  const [chosen, setChosen] = useState<{ subject: string; frame: number; playing: boolean }>();
  const current = chosen?.subject === subject ? chosen : undefined;
  if (chosen && !current) setChosen(undefined);
  const frame = Math.min(current?.frame ?? last, last);
  const playing = Boolean(current?.playing) && frame < last;
  const show = (to: number, goesOn = false): void =>
    setChosen({ subject, frame: Math.min(Math.max(to, 0), last), playing: goesOn });

  useEffect(() => {
    if (!playing) return undefined;
    const timer = setTimeout(() => setChosen({ subject, frame: frame + 1, playing }), FRAME_MS);
    return () => clearTimeout(timer);
  }, [playing, frame, subject]);

  useKeys((event) => {
    if (!arrowKeys) return;
    const to = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: last }[event.key];
    const taken = event.target instanceof Element && event.target.closest('input, select, [role="dialog"]');
    if (to === undefined || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(to);
  });

  return {
    frame,
    position: Math.min(useGlide(frame, current !== undefined), last),
    playing,
    show,
    toggle: () => show(frame === last ? 0 : frame, !playing),
  };
}
