import { type Money, roundMoney } from '../exchange/money';
import { cashEffectOf } from '../run/events';
import type { Log } from '../run/log';

/**
 * The profit of each trade: a position from its first share until it is flat or reversed, after its
 * trading costs and with its dividends. Open ones count at the last close, so the profits add up to
 * the run's, before financing.
 */
export function tradeProfits(log: Log): Money[] {
  const profits: Money[] = [];
  const open = new Map<string, { flows: Money; position: number }>();
  for (const event of log.events) {
    if (!('position' in event)) continue;
    const { symbol, position } = event;
    const before = open.get(symbol);
    if (event.type !== 'fill' && !before) continue;
    const cash = cashEffectOf(event);
    let flows = (before?.flows ?? 0) + cash;
    if (before && before.position * position < 0) {
      const opening = roundMoney(cash * (position / (position - before.position)));
      profits.push(flows - opening);
      flows = opening;
    }
    open.set(symbol, { flows, position });
    if (position !== 0) continue;
    profits.push(flows);
    open.delete(symbol);
  }
  for (const [symbol, { flows }] of open) profits.push(flows + log.closing[symbol]);
  return profits;
}
