import { cashFlowOf } from '../exchange/events';
import type { Money } from '../exchange/money';
import type { Log } from '../run/log';

/**
 * The profit of each trade: a position from its first share until it is flat again, after costs
 * and with its dividends. Open ones count at the last close, so the profits add up to the run's.
 */
export function tradeProfits(log: Log): Money[] {
  const profits: Money[] = [];
  const open = new Map<string, Money>();
  for (const event of log.events) {
    if (event.type !== 'fill' && event.type !== 'split' && event.type !== 'dividend') continue;
    if (event.type !== 'fill' && !open.has(event.symbol)) continue;
    const flows = (open.get(event.symbol) ?? 0) + (event.type === 'fill' ? cashFlowOf(event) : event.cash);
    open.set(event.symbol, flows);
    if (event.position !== 0) continue;
    profits.push(flows);
    open.delete(event.symbol);
  }
  for (const [symbol, flows] of open) profits.push(flows + log.closing[symbol]);
  return profits;
}
