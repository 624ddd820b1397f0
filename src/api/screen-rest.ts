// A slow computer that drew every step of a quick run would hold the run up, and the user's typing too.

/** Drawing that is over within about a frame needs no rest. */
const EASY_MS = 20;
const REST_PER_MS = 12;
const LONGEST_REST_MS = 500;

let drawnMs = 0;

/** Call it as new steps go on screen. Gives how long the next should wait, judging by the last. */
export function restAfterDrawing(): number {
  const start = performance.now();
  const noteTime = (): void => {
    drawnMs = performance.now() - start;
  };
  // React renders in the next task, and the task after a frame finds it painted.
  setTimeout(() => requestAnimationFrame(() => setTimeout(noteTime)));
  return Math.min(LONGEST_REST_MS, REST_PER_MS * Math.max(0, drawnMs - EASY_MS));
}
