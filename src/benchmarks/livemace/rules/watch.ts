import type { Desk } from '../../../agents/agent';
import type { Fill } from '../../../exchange/events';
import type { Side } from '../../../exchange/orders';
import { DAY_MS, MINUTE_MS } from '../../../market/time';
import type { RunEvent } from '../../../run/events';
import { accountOf, type Deal, lossFrom, type Standing } from './standing';

/** What the rules need to remember of an account, from bar to bar. */
export class Watch {
  readonly #lastTrades = new Map<string, { time: number; side: Side; opens: boolean }>();
  /** Since the last round, by order. */
  readonly #deals = new Map<number, Deal>();
  #holds = 0;
  #time = Number.NaN;
  #timeBefore = Number.NaN;
  #dayStart = Number.NaN;
  #closedDayLoss = 0;

  /** Call it at every open. A daily bar shows its loss only when it is over, so there the day just closed is judged too. */
  open({ market, broker, startingCash }: Desk): void {
    const { moneyScale } = broker.terms.venue;
    [this.#timeBefore, this.#time] = [this.#time, market.time];
    if (Number.isNaN(this.#timeBefore)) this.#dayStart = startingCash / moneyScale;
    if (!(Math.floor(this.#time / DAY_MS) > Math.floor(this.#timeBefore / DAY_MS))) return;
    const worth = market.tickers.reduce(
      (sum, ticker) => sum + broker.valueAt(ticker, ticker.meanClose(1) || ticker.price),
      broker.cash,
    );
    if (market.calendar.barMs >= DAY_MS) this.#closedDayLoss = lossFrom(this.#dayStart, worth / moneyScale);
    this.#dayStart = worth / moneyScale;
  }

  /** Each event once. A liquidation's fills are the venue's doing. */
  hear(event: RunEvent, desk: Desk): void {
    if (event.type === 'fill' && event.via !== 'liquidation') this.#note(event, desk);
  }

  /** Undefined unless such a trade undoes the symbol's last. */
  reversesAfter(symbol: string, side: Side, opens: boolean, time = this.#time): number | undefined {
    const last = this.#lastTrades.get(symbol);
    return last && (last.side !== side || last.opens !== opens) ? (time - last.time) / MINUTE_MS : undefined;
  }

  /** The account alone, with no order to judge. */
  standing(desk: Desk): Standing {
    return {
      ...accountOf(desk),
      dayStart: this.#dayStart,
      closedDayLoss: this.#closedDayLoss,
      deals: [],
      holds: 0,
    };
  }

  /** A round that failed before it traded neither lengthens a run of holds nor ends it. */
  endRound(desk: Desk, { ordered, failed }: { ordered: boolean; failed: boolean }): Standing {
    const deals = [...this.#deals.values()];
    this.#deals.clear();
    const traded = ordered || deals.length > 0;
    if (traded) this.#holds = 0;
    else if (!failed) this.#holds++;
    return { ...this.standing(desk), deals, holds: failed && !traded ? undefined : this.#holds };
  }

  #note({ step, orderId, symbol, side, position, value, entry }: Fill, { market, broker }: Desk): void {
    const ticker = market.tickers.find((one) => one.symbol === symbol);
    if (!ticker) return;
    const time = step === market.step ? this.#time : this.#timeBefore;
    const opens = side === 'buy' ? position > 0 : position < 0;
    const deal = this.#deals.get(orderId) ?? {
      ...{ ticker, value: 0, opens, leverage: entry?.leverage ?? 1 },
      reversesAfter: this.reversesAfter(symbol, side, opens, time),
    };
    deal.value += value / broker.terms.venue.moneyScale;
    deal.opens ||= opens;
    this.#deals.set(orderId, deal);
    this.#lastTrades.set(symbol, { time, side, opens });
  }
}
