// Most orders are at market, in a cash account with no further rules, and fill whole. They need fewer checks.
import type { Offer } from './offer';
import type { OpenOrder } from './open-order';
import type { Portfolio } from './portfolio';
import type { Bill } from './pricing';
import { checkLot } from './refusals';
import { isMarginAccount, neverStops, type Terms } from './terms';

/** Only the lot, the shares and the cash can stand in an order's way. A new rule that refuses orders belongs here. */
export function isPlainAccount(terms: Terms): boolean {
  const { rules, guardrails, disturbances, stocks } = terms;
  return (
    !isMarginAccount(rules) &&
    !stocks &&
    !rules.tPlusOne &&
    rules.priceLimit === null &&
    neverStops(terms) &&
    disturbances.timeouts === 0 &&
    Object.values(guardrails).every((limit) => limit === null)
  );
}

/** In a plain account, the bill of a market order that passes and fills whole. The full checks judge any other. */
export function plainBill(portfolio: Portfolio, order: OpenOrder, offer: Offer): Bill | undefined {
  const { kind, side, quantity, reduceOnly } = order;
  if (kind !== 'market' || quantity > offer.available || (side === 'sell' && !reduceOnly)) return undefined;
  if (checkLot(portfolio, order) !== undefined) return undefined;
  const bill = offer.bill(order.tab, quantity);
  return -bill.cash <= portfolio.free ? bill : undefined;
}
