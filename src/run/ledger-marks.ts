import { cashFlowOf, type Fill } from '../exchange/events';
import type { Money } from '../exchange/money';
import { toMoney, type Venue } from '../exchange/venue';
import { eventsOfType, type RunEvent } from './events';

/** The equity after each fill or idle line of a step, all valued at the prices that gave its closing `equity`. */
export function ledgerMarks(
  events: readonly RunEvent[],
  equity: Money,
  venue: Venue,
  priceOf: (symbol: string) => number,
): Money[] {
  const worth = (symbol: string, quantity: number): Money => toMoney(venue, quantity * priceOf(symbol));
  const gain = (fill: Fill): Money =>
    cashFlowOf(fill) + worth(fill.symbol, fill.side === 'buy' ? fill.quantity : -fill.quantity);
  let running = eventsOfType(events, 'fill').reduce((before, fill) => before - gain(fill), equity);
  return events.flatMap((event) => {
    if (event.type === 'fill') running += gain(event);
    else if (event.type !== 'line') return [];
    else if (event.abandoned) {
      const { cash, holdings } = event.abandoned;
      return Object.entries(holdings).reduce((sum, held) => sum + worth(...held), toMoney(venue, cash));
    }
    return running;
  });
}
