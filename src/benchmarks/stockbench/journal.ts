import type { Desk } from '../../agents/agent';
import { localStamp } from '../../market/hours';
import type { Ticker } from '../../market/ticker';
import { DAY_MS } from '../../market/time';

const KEPT = 7;
const KEPT_MS = 30 * DAY_MS;

export interface Action {
  action: string;
  cash_change: number;
  target_cash_amount: number;
  shares: number;
  confidence: number;
}

/** The agent's own past with each stock. */
export class Journal {
  readonly #actions = new Map<Ticker, { time: number; record: Action & { date: string } }[]>();
  readonly #barsHeld = new Map<Ticker, number>();

  /** Call it at every bar, before any trade. */
  countBar({ broker, market }: Desk): void {
    for (const ticker of market.tickers)
      this.#barsHeld.set(ticker, broker.position(ticker).quantity === 0 ? 0 : this.barsHeld(ticker) + 1);
  }

  barsHeld(ticker: Ticker): number {
    return this.#barsHeld.get(ticker) ?? 0;
  }

  add({ broker, market }: Desk, ticker: Ticker, action: Action): void {
    const { time, calendar } = market;
    const record = { date: localStamp(time, calendar.barMs, broker.terms.venue.zone), ...action };
    this.#actions.set(ticker, [{ time, record }, ...(this.#actions.get(ticker) ?? [])].slice(0, KEPT));
  }

  /** Newest first. */
  recent(ticker: Ticker, now: number): (Action & { date: string })[] {
    return (this.#actions.get(ticker) ?? [])
      .filter(({ time }) => time >= now - KEPT_MS)
      .map(({ record }) => record);
  }
}
