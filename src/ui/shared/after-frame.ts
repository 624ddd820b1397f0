/** A hidden tab has no frames. */
const LONGEST_WAIT_MS = 100;

/** Runs `work` in a task of its own, once what has changed on the page so far is painted. */
export function afterFrame(work: () => void): void {
  let done = false;
  const once = (): void => {
    if (done) return;
    done = true;
    clearTimeout(timer);
    work();
  };
  const timer = setTimeout(once, LONGEST_WAIT_MS);
  requestAnimationFrame(() => setTimeout(once));
}
