const STRETCH = 256;

/** Goes through `count` steps a stretch at a time. A browser compiles a short loop that is called often much sooner. */
export function inStretches(count: number, walk: (first: number, end: number) => void): void {
  for (let first = 0; first < count; first += STRETCH) walk(first, Math.min(count, first + STRETCH));
}
