import type { Bar } from '../market/dataset';
import type { MarketView } from '../market/feed';
import type { Look } from '../market/round';
import type { Ticker } from '../market/ticker';
import { type Book, modelBook } from './book';
import { hasBook } from './costs';
import type { Floor } from './floor';
import { Offer } from './offer';
import { isTriggered, type OpenOrder } from './open-order';
import type { Side } from './orders';
import { type Band, isLocked } from './price-limits';
import { flatSweep } from './pricing';
import { floorToLot } from './quantity';
import { midOf, realBook } from './real-book';
import { forcedSweep, levelsFor, offered } from './sweep';
import { type Terms, termsFor } from './terms';

/** What each symbol still offers one account in this step. What an order takes is gone for the next. */
export class Liquidity {
  readonly #market: MarketView;
  readonly #terms: Terms;
  readonly #floor: Floor;
  /** By symbol and side. */
  readonly #taken: Float64Array;
  /** Outside these keys, nothing is taken. */
  #first = 0;
  #last = -1;
  /** In a forward test, the books that were fetched after the model's latest answer. */
  look: string | undefined;

  constructor(market: MarketView, terms: Terms, floor: Floor) {
    this.#floor = floor;
    this.#market = market;
    this.#terms = terms;
    this.#taken = new Float64Array(2 * market.tickers.length);
  }

  renew(): void {
    // Calling `fill` takes longer than this loop.
    for (let key = this.#first; key <= this.#last; key++) this.#taken[key] = 0;
    this.#first = this.#taken.length;
    this.#last = -1;
  }

  /** The book at the open, untouched; undefined when the costs have none. */
  book(ticker: Ticker): Book | undefined {
    return this.#hasBook(ticker) ? this.#floor.book(ticker) : undefined;
  }

  band(ticker: Ticker): Band | undefined {
    return this.#floor.band(ticker);
  }

  /** The price in the look that is in force, if there is one. */
  quote(ticker: Ticker, otherwise = ticker.price): number {
    const later = this.#later();
    if (later === undefined) return otherwise;
    const ladder = later.books[ticker.symbol];
    return ladder ? midOf(ladder) : (later.quotes?.[ticker.symbol] ?? otherwise);
  }

  /** For a new order. Undefined for a stop that is not yet due. */
  offerFor(order: OpenOrder): Offer | undefined {
    const { ticker, kind, side, price } = order;
    if (kind === 'market') return this.atMarket(ticker, side);
    // A live price may have passed the stop while the model was answering.
    if (kind === 'stop' && !isTriggered(order, ticker.price) && !isTriggered(order, this.quote(ticker)))
      return undefined;
    return this.crossing(ticker, side, kind === 'limit' ? price : undefined);
  }

  /** For a market order. The first of a step meets the same in every account. */
  atMarket(ticker: Ticker, side: Side): Offer {
    const key = keyOf(ticker, side);
    if (this.look !== undefined || this.#taken[key] > 0) return this.crossing(ticker, side);
    const offers = this.#floor.offers();
    offers[key] ??= this.crossing(ticker, side);
    return offers[key];
  }

  /** For an order that crosses the book around `quote`. It trades at no price beyond the day's limits. */
  crossing(ticker: Ticker, side: Side, limit?: number, quote = ticker.price): Offer {
    const band = this.band(ticker);
    if (!band) return this.#upTo(ticker, side, limit, quote);
    const within =
      side === 'buy' ? Math.min(limit ?? Infinity, band.upper) : Math.max(limit ?? 0, band.lower);
    const offer = this.#upTo(ticker, side, within, quote);
    return isLocked(band, side, quote) ? offer.but({ available: 0 }) : offer;
  }

  /** For a liquidation, which no cap holds back. */
  forced(ticker: Ticker, side: Side, quote: number): Offer {
    const offer = this.#upTo(ticker, side, undefined, quote).but({ available: Infinity });
    const { book, taken } = offer;
    return book ? offer.but({ sweep: (quantity) => forcedSweep(book, side, taken, quantity) }) : offer;
  }

  /** The books of the look that is in force. */
  #later(): Look | undefined {
    return this.look === undefined ? undefined : this.#market.round?.looks[this.look];
  }

  #upTo(ticker: Ticker, side: Side, limit: number | undefined, around: number): Offer {
    const later = this.#later();
    const ladder = later?.books[ticker.symbol];
    const quote = this.quote(ticker, around);
    const lateMs = ladder && later.at - (this.#market.round?.at ?? later.at);
    const terms = termsFor(this.#terms, ticker);
    if (!hasBook(terms.costs)) {
      const crosses = limit === undefined || (side === 'buy' ? limit >= quote : limit <= quote);
      return new Offer({ terms, side, quote, available: crosses ? Infinity : 0, taken: 0 });
    }
    const book = ladder
      ? realBook(ladder, modelBook(this.#market, ticker, this.#terms), terms.costs)
      : (quote === ticker.price && this.book(ticker)) || modelBook(this.#market, ticker, this.#terms, quote);
    const taken = this.#takenOn(ticker, side);
    const available = this.#lots(ticker, Math.min(book.capacity, offered(book, side, limit)) - taken);
    return new Offer({ terms, side, quote, available, taken, book, lateMs });
  }

  /** For a waiting limit order that `bar` opens beyond: it meets the book, as if it had just been sent. */
  gapped(ticker: Ticker, side: Side, limit: number, bar: Bar): Offer {
    const offer = this.crossing(ticker, side, limit);
    return offer.but({ maker: true, available: Math.min(offer.available, this.#shareOf(ticker, side, bar)) });
  }

  /** For a limit order that waits while `bar` trades. It fills at its limit. */
  resting(ticker: Ticker, side: Side, limit: number, bar: Bar): Offer {
    const [better, worse] = side === 'buy' ? [Math.min, Math.max] : [Math.max, Math.min];
    const book = this.book(ticker);
    // The open itself is not a later price, so an order beyond it waits for the price to pass the open.
    const quote = better(limit, bar.open);
    const tradedThrough = side === 'buy' ? bar.low < quote : bar.high > quote;
    // If the cap stopped the order in the book, not its limit, it has had its share of this bar.
    const hadItsShare = book !== undefined && offered(book, side, limit) > book.capacity;
    const touch = book ? better(limit, worse(quote, levelsFor(book, side)[0].price)) : quote;
    return new Offer({
      terms: termsFor(this.#terms, ticker),
      side,
      maker: true,
      quote,
      taken: this.#takenOn(ticker, side),
      available: tradedThrough && !hadItsShare ? this.#shareOf(ticker, side, bar) : 0,
      sweep: (quantity) => ({
        ...flatSweep(limit, quantity),
        atQuote: quote * quantity,
        atTouch: touch * quantity,
      }),
    });
  }

  take(ticker: Ticker, side: Side, quantity: number): void {
    if (!this.#hasBook(ticker)) return;
    const key = keyOf(ticker, side);
    this.#taken[key] += quantity;
    this.#first = Math.min(this.#first, key);
    this.#last = Math.max(this.#last, key);
  }

  copy(): Liquidity {
    const copy = new Liquidity(this.#market, this.#terms, this.#floor);
    copy.#taken.set(this.#taken);
    copy.#first = this.#first;
    copy.#last = this.#last;
    copy.look = this.look;
    return copy;
  }

  /** What is left to one side of its share of the bar's volume. */
  #shareOf(ticker: Ticker, side: Side, bar: Bar): number {
    const cap = termsFor(this.#terms, ticker).costs.participationCap;
    const book = this.book(ticker);
    if (cap === null || !book) return Infinity;
    const volume = bar.volume > 0 || !book.assumed ? bar.volume : book.barVolume;
    return this.#lots(ticker, volume * cap - this.#takenOn(ticker, side));
  }

  #takenOn(ticker: Ticker, side: Side): number {
    return this.#taken[keyOf(ticker, side)];
  }

  #hasBook(ticker: Ticker): boolean {
    return hasBook(termsFor(this.#terms, ticker).costs);
  }

  #lots(ticker: Ticker, quantity: number): number {
    return Math.max(0, floorToLot(termsFor(this.#terms, ticker).venue, quantity));
  }
}

function keyOf(ticker: Ticker, side: Side): number {
  return ticker.index * 2 + (side === 'buy' ? 0 : 1);
}
