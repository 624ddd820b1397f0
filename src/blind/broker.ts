import type { Book, Level } from '../exchange/book';
import type { Rejection } from '../exchange/events';
import type { Broker } from '../exchange/exchange';
import type { Instruction } from '../exchange/orders';
import type { MarketView } from '../market/feed';
import type { Ticker } from '../market/ticker';
import type { Mask } from './mask';
import type { OrderTranslator } from './orders';
import { maskedTerms } from './terms';
import { shownPrice, shownQuantity, shownVolume } from './units';

function maskedBook(
  { quote, bids, asks, impactSlope, capacity, barVolume, assumed }: Book,
  scale: number,
): Book {
  const level = ({ price, size }: Level): Level => ({
    price: shownPrice(price, scale),
    size: shownQuantity(size, scale),
  });
  return {
    quote: shownPrice(quote, scale),
    bids: bids.map(level),
    asks: asks.map(level),
    impactSlope: impactSlope / scale / Math.sqrt(scale),
    capacity: shownQuantity(capacity, scale),
    barVolume: shownVolume(barVolume, scale),
    assumed,
  };
}

/** The real account in masked units, for one step. Money is the same on both sides. */
export function maskedBroker(
  mask: Mask,
  { market, broker }: { market: MarketView; broker: Broker },
  /** The masked ones, in the set-up's order. */
  tickers: readonly Ticker[],
  orders: OrderTranslator,
): Broker {
  const real = ({ index }: Ticker): Ticker => market.tickers[index];
  const scaleOf = ({ index }: Ticker): number => mask.disguises[index].scale;
  const size = (ticker: Ticker, quantity: number): number => shownQuantity(quantity, scaleOf(ticker));
  const price = (ticker: Ticker, quoted: number): number => shownPrice(quoted, scaleOf(ticker));
  const shown = (rejection: Rejection): Rejection => orders.shownRejection(rejection);
  const sent = (instruction: Instruction): Instruction => orders.realInstruction(instruction);
  /** The exchange stops at an order under the lot, but here those after it must be tried too. */
  const rehearse = (instructions: Instruction[]): Rejection[] => {
    const rejections = broker.rehearse(instructions);
    const last = rejections.at(-1);
    if (!last || !orders.isUnderLot(last)) return rejections;
    return [last, ...rehearse(instructions.filter((one) => one !== last.instruction))];
  };
  const listed = tickers.filter((ticker) => !Number.isNaN(ticker.price));
  return {
    terms: maskedTerms(broker.terms, mask.zone, listed.map(scaleOf), orders.leastOrder),
    risk: broker.risk,
    get cash() {
      return broker.cash;
    },
    get freeCash() {
      return broker.freeCash;
    },
    get realised() {
      return broker.realised;
    },
    get buyingPower() {
      return broker.buyingPower;
    },
    get equity() {
      return broker.equity;
    },
    get marginUsed() {
      return broker.marginUsed;
    },
    get openOrders() {
      return broker.openOrders.map(({ ticker, ...order }) => ({
        ...order,
        ticker: tickers[ticker.index],
        quantity: size(ticker, order.quantity),
        price: price(ticker, order.price),
        tab: { ...order.tab, quantity: size(ticker, order.tab.quantity) },
      }));
    },
    position(ticker) {
      const { quantity, unsettled, ...money } = broker.position(real(ticker));
      return { quantity: size(ticker, quantity), unsettled: size(ticker, unsettled), ...money };
    },
    valueAt: (ticker, at) =>
      broker.valueAt(real(ticker), at === ticker.price ? real(ticker).price : at * scaleOf(ticker)),
    book(ticker) {
      const book = broker.book(real(ticker));
      return book && maskedBook(book, scaleOf(ticker));
    },
    band(ticker) {
      const band = broker.band(real(ticker));
      return band && { lower: price(ticker, band.lower), upper: price(ticker, band.upper) };
    },
    stoppage: (ticker) => broker.stoppage(ticker && real(ticker)),
    affordable: (ticker, budget) => size(ticker, broker.affordable(real(ticker), budget)),
    lacksMeansForLot: (ticker) => broker.lacksMeansForLot(real(ticker)),
    sellable: (ticker) => size(ticker, broker.sellable(real(ticker))),
    fit: (order, ticker) => size(ticker, broker.fit(orders.realOrder(order), real(ticker))),
    submit(instruction) {
      const rejection = broker.submit(sent(instruction));
      return rejection && shown(rejection);
    },
    rehearse: (instructions) => rehearse(instructions.map(sent)).map(shown),
  };
}
