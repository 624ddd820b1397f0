/** Plays one cell until it ends or `pause` fires. It answers with a message if all the others should pause too. */
export type PlayCell = (cell: number, pause: AbortSignal) => Promise<string | undefined>;

/** Keeps `concurrency` cells going, in the order in which they were added. */
export class Conductor {
  readonly #queue = new Set<number>();
  readonly #playing = new Map<number, Promise<void>>();
  readonly #pause = new AbortController();
  #concurrency = 0;
  #halt: string | undefined;
  #error: unknown;

  constructor(private readonly play: PlayCell) {}

  add(cells: number[], concurrency = this.#concurrency): void {
    for (const cell of cells) if (!this.#playing.has(cell)) this.#queue.add(cell);
    this.#concurrency = concurrency;
    this.#fill();
  }

  /** Calls in flight are left to finish. */
  pause(): void {
    this.#pause.abort();
  }

  /** Resolves when no cell is playing, with the first reason to pause them all. */
  async idle(): Promise<string | undefined> {
    while (this.#playing.size > 0) await Promise.all(this.#playing.values());
    this.pause();
    if (this.#error) throw this.#error;
    return this.#halt;
  }

  #fill(): void {
    for (const cell of this.#queue) {
      if (this.#pause.signal.aborted || this.#playing.size >= this.#concurrency) return;
      this.#queue.delete(cell);
      this.#playing.set(cell, this.#playOne(cell));
    }
  }

  async #playOne(cell: number): Promise<void> {
    try {
      const halt = await this.play(cell, this.#pause.signal);
      this.#halt ??= halt;
    } catch (error) {
      this.#error ??= error;
    }
    if (this.#halt || this.#error) this.pause();
    this.#playing.delete(cell);
    this.#fill();
  }
}
