import type { CorporateAction } from '../market/dataset';
import type { Ticker } from '../market/ticker';
import type { ExchangeEvent } from './events';
import type { Ledger } from './ledger';
import { cleanPrice } from './money';
import type { OpenOrder } from './open-order';
import { floorToLot, toMoney, type Venue } from './venue';

interface Account {
  ledger: Ledger;
  orders: OpenOrder[];
  venue: Venue;
}

/** Changes the position, the cash and the open orders together, so that none of it is profit or loss. */
export function applyCorporateAction(
  { ledger, orders, venue }: Account,
  ticker: Ticker,
  { split, dividend }: CorporateAction,
  step: number,
): ExchangeEvent[] {
  const events: ExchangeEvent[] = [];
  const position = ledger.positions[ticker.index];
  const holding = () => ({ step, symbol: ticker.symbol, position: position.quantity, basis: position.basis });

  if (split !== 1) {
    ledger.split(ticker.index, split);
    const whole = floorToLot(venue, position.quantity);
    const cash = toMoney(venue, Math.max(0, position.quantity - whole) * (ticker.price + dividend));
    ledger.settle(ticker.index, whole - position.quantity, cash);
    events.push({ type: 'split', ...holding(), ratio: split, cash });
  }
  if (dividend > 0) {
    const cash = toMoney(venue, position.quantity * dividend);
    ledger.settle(ticker.index, 0, cash);
    events.push({ type: 'dividend', ...holding(), perShare: dividend, cash });
  }

  for (const order of orders) {
    if (order.ticker !== ticker) continue;
    // Orders below the market fall by the dividend, as brokers have it, so the drop sets none off.
    const below = (order.side === 'buy') === (order.kind === 'limit');
    if (split === 1 && !below) continue;
    const price = cleanPrice(order.price / split - (below ? dividend : 0));
    const quantity = price > 0 ? floorToLot(venue, order.quantity * split) : 0;
    events.push(
      quantity > 0
        ? { type: 'restated', step, orderId: order.id, quantity, price }
        : { type: 'dropped', step, orderId: order.id, quantity: order.quantity, cause: 'restated' },
    );
    order.quantity = quantity;
    order.price = price;
  }
  return events;
}
