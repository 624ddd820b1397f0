import type { RestOfBar } from '../market/feed';
import { cleanPrice } from './money';
import { atOpen, type Portfolio, type Prices } from './portfolio';

/** Equity above the level at which the account is liquidated. */
export function cushion(portfolio: Portfolio, prices: Prices): number {
  const exposure = portfolio.exposure(prices);
  if (exposure.long + exposure.short === 0) return Infinity;
  return portfolio.equity(exposure) - portfolio.margin(exposure) * portfolio.terms.rules.liquidateAt;
}

/**
 * The prices at which the cushion runs out within a bar, if it does. The path is unknown, so all
 * symbols are taken to move together, in a straight line from the open to their lows or to their highs.
 */
export function breachWithin(portfolio: Portfolio, rest: RestOfBar): Prices | undefined {
  for (const extreme of ['low', 'high'] as const) {
    const farthest: Prices = (ticker) => (ticker.trading ? rest.bar(ticker)[extreme] : ticker.price);
    const shortfall = cushion(portfolio, farthest);
    if (shortfall >= 0) continue;
    const start = Math.max(0, cushion(portfolio, atOpen));
    const way = start / (start - shortfall);
    return (ticker) => cleanPrice(ticker.price + way * (farthest(ticker) - ticker.price));
  }
  return undefined;
}
