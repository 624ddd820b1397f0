import type { Blindfold } from '../blind/blindfold';
import type { Money } from '../exchange/money';
import type { RunEvent } from './events';
import { emptyLog, LOG_COLUMNS, type Log } from './log';

const WIDTH = LOG_COLUMNS.length;

/** Gathers whole steps until they are taken as a piece of the log. */
export class LogWriter {
  /** The events of the step under way, which join the log only when it is whole. */
  unsettled: RunEvent[] = [];
  #events: RunEvent[] = [];
  #firstStep = 0;
  #steps = 0;
  /** A row for each step, in the order of `LOG_COLUMNS`. Every piece uses it again. */
  #rows = new Float64Array(64 * WIDTH);

  constructor(private readonly blindfold?: Blindfold) {}

  record(event: RunEvent): void {
    this.blindfold?.notice(event);
    this.unsettled.push(event);
  }

  endStep(time: number, cash: Money, long: Money, short: Money, buyAndHold: Money, momentum: Money): void {
    const at = WIDTH * this.#steps++;
    if (at === this.#rows.length) this.#grow();
    const rows = this.#rows;
    rows[at] = time;
    rows[at + 1] = cash + (long - short);
    rows[at + 2] = cash;
    rows[at + 3] = long - short;
    rows[at + 4] = long + short;
    rows[at + 5] = buyAndHold;
    rows[at + 6] = momentum;
    if (this.unsettled.length > 0) this.#settle();
  }

  take(): Log {
    const log = { ...emptyLog(this.#firstStep), events: this.#events };
    // Copied once more, since a list that was made with holes is stored at twice the size. Zeros would
    // make it a list of small integers, which the first large number has copied yet again.
    const blanks = ([] as number[]).concat(new Array<number>(this.#steps).fill(Number.NaN));
    for (const [place, column] of LOG_COLUMNS.entries()) log[column] = columnOf(this.#rows, place, blanks);
    this.#firstStep += this.#steps;
    this.#steps = 0;
    this.#events = [];
    return log;
  }

  #settle(): void {
    for (const event of this.unsettled) this.#events.push(event);
    this.unsettled = [];
  }

  #grow(): void {
    const rows = new Float64Array(8 * this.#rows.length);
    rows.set(this.#rows);
    this.#rows = rows;
  }
}

function columnOf(rows: Float64Array, place: number, blanks: number[]): number[] {
  const column = blanks.slice();
  for (let step = 0; step < column.length; step++) column[step] = rows[WIDTH * step + place];
  return column;
}
