import type { MarketView } from '../market/feed';
import { tradingDay } from '../market/hours';
import type { Ticker } from '../market/ticker';
import { type Book, openingBook } from './book';
import type { Offer } from './offer';
import { type Band, bandOf } from './price-limits';
import { type Terms, termsFor } from './terms';

/** What has been worked out at one step. */
class Worked {
  day: number | undefined;
  readonly books: (Book | undefined)[];
  readonly bands: (Band | undefined)[];
  readonly offers: (Offer | undefined)[];

  constructor(
    readonly step: number,
    symbols: number,
  ) {
    this.books = new Array(symbols);
    this.bands = new Array(symbols);
    this.offers = new Array(2 * symbols);
  }
}

/** What is the same for every account under the same terms, so that a crowd works it out once a step. */
export class Floor {
  readonly #market: MarketView;
  readonly #terms: Terms;
  readonly #bySymbol: Map<string, Ticker>;
  #worked = new Worked(-1, 0);

  constructor(market: MarketView, terms: Terms) {
    this.#market = market;
    this.#terms = terms;
    this.#bySymbol = new Map(market.tickers.map((ticker) => [ticker.symbol, ticker]));
  }

  /** A right guess at its `place` spares the look-up. */
  ticker(symbol: string, place = 0): Ticker | undefined {
    const guess = this.#market.tickers[place];
    return guess?.symbol === symbol ? guess : this.#bySymbol.get(symbol);
  }

  day(): number {
    const { time, calendar } = this.#market;
    const now = this.#now();
    now.day ??= tradingDay(time, calendar.barMs, this.#terms.venue.zone);
    return now.day;
  }

  /** At the open, untouched. */
  book(ticker: Ticker): Book {
    const { books } = this.#now();
    const book = books[ticker.index] ?? openingBook(this.#market, ticker, this.#terms);
    books[ticker.index] = book;
    return book;
  }

  band(ticker: Ticker): Band | undefined {
    if (this.#terms.rules.priceLimit === null) return undefined;
    const { bands } = this.#now();
    bands[ticker.index] ??= bandOf(this.#market, ticker, termsFor(this.#terms, ticker));
    return bands[ticker.index];
  }

  /** This step's untouched offers, by symbol and side. Whoever first needs one adds it. */
  offers(): (Offer | undefined)[] {
    return this.#now().offers;
  }

  #now(): Worked {
    const { step, tickers } = this.#market;
    if (this.#worked.step !== step) this.#worked = new Worked(step, tickers.length);
    return this.#worked;
  }
}
