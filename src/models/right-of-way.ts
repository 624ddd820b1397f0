// Runs whose replies arrive together would take turns at every write, and each be as late as the last. If
// one goes through to its next call first, they fall out of step and stay so.

/** A run's next call may be far off, or never come. Counted from its arrival, so nobody waits longer. */
const LONGEST_MS = 60;

let line: Promise<void> = Promise.resolve();

/** One run's place among this worker's. */
export class RightOfWay {
  #release: (() => void) | undefined;

  take(): Promise<void> {
    this.give();
    const ahead = line;
    line = new Promise((resolve) => {
      const timer = setTimeout(resolve, LONGEST_MS);
      this.#release = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    return ahead;
  }

  give(): void {
    this.#release?.();
  }
}
