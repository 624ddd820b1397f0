import type { Desk } from '../../agents/agent';
import { answer, defineTool, type Tool } from '../../agents/tools/tool';
import type { Fill } from '../../exchange/events';
import { localStamp } from '../../market/hours';
import { eventsOfType, type RunEvent } from '../../run/events';
import { z } from '../../schema';
import { cents, findTicker, tidy } from '../common';
import { numeric } from './arguments';

const KEPT = 20;
const REASON_CHARACTERS = 400;

interface Entry {
  time: string;
  outcome: string;
  reason: string;
  fills: Pick<Fill, 'symbol' | 'side' | 'quantity' | 'price'>[];
}

/** The agent's last rounds. */
export class Journal {
  #entries: Entry[] = [];

  add({ market, broker }: Desk, outcome: string, reason: string, events: readonly RunEvent[]): void {
    // Of an order that timed out, only the account shows the truth.
    const unheard = eventsOfType(events, 'timeout').map(({ arrivedAs }) => arrivedAs);
    const fills = eventsOfType(events, 'fill').filter(({ orderId }) => !unheard.includes(orderId));
    const time = localStamp(market.time, market.calendar.barMs, broker.terms.venue.zone);
    const kept = fills.map(({ symbol, side, quantity, price }) => ({ symbol, side, quantity, price }));
    this.#entries = [
      { time, outcome, reason: reason.slice(0, REASON_CHARACTERS), fills: kept },
      ...this.#entries,
    ].slice(0, KEPT);
  }

  /** Call it at every bar, so that a split shows as no profit or loss. */
  restate({ market }: Desk): void {
    for (const { symbol, action } of market.tickers) {
      if (!action || action.split === 1) continue;
      for (const fill of this.#entries.flatMap(({ fills }) => fills))
        if (fill.symbol === symbol)
          Object.assign(fill, {
            quantity: fill.quantity * action.split,
            price: tidy(fill.price / action.split),
          });
    }
  }

  readonly tool: Tool = defineTool(
    'get_history_decisions',
    'Your last rounds, newest first: the reason, each fill, and what the price has made of it since.',
    { limit: numeric.pipe(z.int().min(1)).nullish().describe(`5 by default, ${KEPT} at most`) },
    ({ limit }, desk) => {
      const decisions = this.#entries.slice(0, limit ?? 5).map((entry) => ({
        ...entry,
        fills: entry.fills.map((fill) => {
          const move = (findTicker(desk, fill.symbol)?.price ?? fill.price) - fill.price;
          return { ...fill, profit_since: cents(move * fill.quantity * (fill.side === 'buy' ? 1 : -1)) };
        }),
      }));
      return answer(decisions.length > 0 ? { decisions } : { decisions, note: 'This is the first round.' });
    },
  );
}
