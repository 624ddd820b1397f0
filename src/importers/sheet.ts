import type { Layout } from './layouts';

/** `wall` and `offset` are the row's stamp. `open`, `high` and `low` are NaN in a row with only a close. */
export const FIELD = {
  line: 0,
  wall: 1,
  offset: 2,
  open: 3,
  high: 4,
  low: 5,
  close: 6,
  volume: 7,
  adjClose: 8,
  preClose: 9,
} as const;
const WIDTH = 10;

/** One symbol's rows from one file, in the file's order. Millions of objects would not fit in memory. */
export class Sheet {
  count = 0;
  hasEpochs = false;
  /** Rows with a date and no time. */
  bareDates = 0;
  #values = new Float64Array(4 * WIDTH);

  constructor(
    readonly file: string,
    readonly symbol: string,
    readonly layout: Layout,
  ) {}

  get hasClock(): boolean {
    return this.bareDates < this.count;
  }

  /** Takes the values in the order of `FIELD`. */
  add(values: number[]): void {
    if ((this.count + 1) * WIDTH > this.#values.length) {
      const grown = new Float64Array(Math.ceil(this.count * 1.5) * WIDTH);
      grown.set(this.#values);
      this.#values = grown;
    }
    const start = this.count++ * WIDTH;
    for (let field = 0; field < WIDTH; field++) this.#values[start + field] = values[field];
  }

  get(row: number, field: (typeof FIELD)[keyof typeof FIELD]): number {
    return this.#values[row * WIDTH + field];
  }
}
