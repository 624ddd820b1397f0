import { describeLeastOrder } from '../exchange/describe-terms';
import type { Rejection } from '../exchange/events';
import type { Broker } from '../exchange/exchange';
import type { Instruction, Order } from '../exchange/orders';
import { refuseUnknown } from '../exchange/refusals';
import type { MarketView } from '../market/feed';
import type { Ticker } from '../market/ticker';
import { priceText, quantityText } from '../text';
import type { Mask } from './mask';
import { realPrice, realQuantity, shownPrice, shownQuantity } from './units';

/** Marks what a model gave in place of an alias, so that the exchange refuses even a real ticker. */
const NO_ALIAS = ' (not an alias)';

const TOO_SMALL = 'That quantity is less than the least that trades.';

/** A figure that is no sum of money, percentage, multiple or count of trades. */
const FIGURE = /(?<![\d,.$¥+])\d[\d,]*(?:\.\d+)?(?![\d%×]|[.,]\d| trades?\b)/g;

/** Turns one step's orders from masked into real, and back. */
export class OrderTranslator {
  constructor(
    private readonly mask: Mask,
    private readonly real: { market: MarketView; broker: Broker },
    private readonly shown: MarketView,
    readonly leastOrder: number,
  ) {}

  realOrder<T extends Order>(order: T): T {
    const { market, broker } = this.real;
    const shown = this.shown.tickers.find(({ symbol }) => symbol === order.symbol);
    if (!shown) return { ...order, symbol: order.symbol + NO_ALIAS };
    const ticker = market.tickers[shown.index];
    const { symbol } = ticker;
    if (!ticker.trading) return { ...order, symbol };
    const { scale } = this.mask.disguises[ticker.index];
    const { venue } = broker.terms;
    const buying = order.side === 'buy';
    const quantity = realQuantity(order.quantity, scale, venue, {
      closable: broker.position(ticker).quantity * (buying ? -1 : 1),
      most: buying ? broker.affordable(ticker) : broker.sellable(ticker),
    });
    const price = order.price && realPrice(order.price, scale, venue, this.#quoted(ticker));
    return { ...order, symbol, quantity, ...(price && { price }) };
  }

  realInstruction(instruction: Instruction): Instruction {
    return instruction.action === 'trade' ? this.realOrder(instruction) : instruction;
  }

  shownOrder<T extends Order>(order: T): T {
    const disguise = this.mask.of(order.symbol);
    if (!disguise) return { ...order, symbol: order.symbol.replace(NO_ALIAS, '') };
    const { alias: symbol, scale } = disguise;
    const price = order.price && shownPrice(order.price, scale);
    return { ...order, symbol, quantity: shownQuantity(order.quantity, scale), ...(price && { price }) };
  }

  /** Of a real rejection: whether it is for less than the lot, which the model cannot see. */
  isUnderLot({ cause, instruction }: Rejection): boolean {
    if (cause !== 'invalid' || instruction.action !== 'trade') return false;
    const { market, broker } = this.real;
    const { symbol, quantity } = instruction;
    const trades = market.tickers.some((ticker) => ticker.symbol === symbol && ticker.trading);
    return (
      trades &&
      quantity > 0 &&
      quantity < Math.max(broker.terms.venue.lot, broker.terms.rules.leastQuantity ?? 0)
    );
  }

  shownRejection(rejection: Rejection): Rejection {
    const { instruction, message, cause } = rejection;
    if (instruction.action !== 'trade') return rejection;
    const disguise = this.mask.of(instruction.symbol);
    if (!disguise || message.includes(' is not trading.')) {
      // Such an order went to the exchange unscaled.
      const symbol = disguise?.alias ?? this.shownOrder(instruction).symbol;
      const refusal = refuseUnknown(symbol, this.shown.tickers);
      return { ...rejection, ...refusal, instruction: { ...instruction, symbol } };
    }
    const { symbol, alias, scale } = disguise;
    // A broken rule of the venue is told in prices, and every other refusal in quantities.
    const restate = (figure: string): string => {
      const real = Number(figure.replaceAll(',', ''));
      const after = figure.endsWith(',') ? ',' : '';
      return (
        (cause === 'rule' ? priceText(shownPrice(real, scale)) : quantityText(shownQuantity(real, scale))) +
        after
      );
    };
    const name = new RegExp(
      `(?<![\\w,.$¥])${symbol.replace(/[^\w ]/g, '\\$&')}(?![\\w+]| (?:position|order))`,
    );
    const reworded = message
      .split(name)
      .map((part) => part.replace(FIGURE, restate))
      .join(alias);
    const least = describeLeastOrder(this.real.broker.terms.venue, this.leastOrder);
    return {
      ...rejection,
      // As with a halt, the order is turned down, but the reply stands.
      cause: this.isUnderLot(rejection) ? 'rule' : cause,
      instruction: this.shownOrder(instruction),
      message: cause === 'invalid' ? `${TOO_SMALL} ${least}` : reworded,
    };
  }

  #quoted(ticker: Ticker): number[] {
    const { broker } = this.real;
    const { bids = [], asks = [] } = broker.book(ticker) ?? {};
    const band = broker.band(ticker);
    return [
      ...[...bids, ...asks].map(({ price }) => price),
      ticker.price,
      ...(band ? [band.lower, band.upper] : []),
    ];
  }
}
