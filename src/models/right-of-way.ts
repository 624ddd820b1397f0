// Runs whose replies arrive together would take turns at every write, and each be as late as the last. If
// one goes through to its next call first, they fall out of step and stay so.

/** Its next call may be far off, or never come. */
const LONGEST_MS = 40;

let line: Promise<void> = Promise.resolve();

/** One run's place among this worker's. */
export class RightOfWay {
  #release: (() => void) | undefined;

  async take(): Promise<void> {
    this.give();
    const ahead = line;
    let release = (): void => {};
    line = new Promise((resolve) => {
      release = resolve;
    });
    await ahead;
    const timer = setTimeout(release, LONGEST_MS);
    this.#release = () => {
      clearTimeout(timer);
      release();
    };
  }

  give(): void {
    this.#release?.();
  }
}
