/** Sums any stretch of a column at once. Each total carries its own rounding error, so a late stretch is as exact as an early one. */
export class RunningTotal {
  /** The total before each place, and beside it what rounding has dropped from that. */
  readonly #totals: Float64Array;

  constructor(values: Float64Array) {
    const totals = new Float64Array(2 * values.length + 2);
    let total = 0;
    let dropped = 0;
    for (let i = 0; i < values.length; i++) {
      const next = total + values[i];
      const added = next - total;
      dropped += total - (next - added) + (values[i] - added);
      total = next;
      totals[2 * i + 2] = total;
      totals[2 * i + 3] = dropped;
    }
    this.#totals = totals;
  }

  between(first: number, end: number): number {
    const totals = this.#totals;
    return totals[2 * end] - totals[2 * first] + (totals[2 * end + 1] - totals[2 * first + 1]);
  }
}
