import './book.css';
import type { JSX } from 'react';
import { type Book, type Level, openingBook } from '../../../exchange/book';
import { hasBook } from '../../../exchange/costs';
import type { Fill } from '../../../exchange/events';
import { cleanQuantity } from '../../../exchange/quantity';
import { levelsFor, takenFromLevels } from '../../../exchange/sweep';
import { termsOf } from '../../../exchange/terms';
import { counted, decimal, priceText, quantityText } from '../../../text';
import { Badge } from '../../shared/callout';
import { sizeText } from '../../shared/format';
import { Scroller } from '../../shared/scroller';
import { marketAt } from '../market-at';
import type { Scene } from '../selection';
import { describeWait } from './fill-path';
import { useFills } from './shown-fill';

type ShownBook = Pick<Book, 'bids' | 'asks' | 'quote' | 'assumed' | 'real'>;

function bookAtOpen(scene: Scene, symbol: string): ShownBook | undefined {
  const market = marketAt(scene, [symbol]);
  const ticker = market?.tickers[0];
  return market && ticker?.trading ? openingBook(market, ticker, termsOf(scene.run.setup)) : undefined;
}

interface SideProps {
  name: 'ask' | 'bid';
  levels: Level[];
  /** By this order, and by earlier ones in the step. */
  taken?: { now: number[]; before: number[] };
  largest: number;
  endless: boolean;
}

function BookSide({ name, levels, taken, largest, endless }: SideProps): JSX.Element {
  const rows = levels.map(({ price, size }, level) => {
    const now = taken?.now[level] ?? 0;
    const before = taken?.before[level] ?? 0;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a level is its place in the book
      <li key={level} className={`level ${name}`} data-taken={now > 0 || undefined}>
        <span className={`mono ${name === 'ask' ? 'down' : 'up'}`}>{priceText(price)}</span>
        <span className="level-bar" style={{ width: `${(size / largest) * 46}%` }}>
          <i className="gone" style={{ width: `${(before / size) * 100}%` }} />
          <i style={{ width: `${(now / size) * 100}%` }} />
        </span>
        <span className={`mono${now > 0 ? '' : ' muted'}`}>
          {endless ? 'any size' : `${now > 0 ? `${sizeText(now)} of ` : ''}${sizeText(size)}`}
        </span>
      </li>
    );
  });
  return <ul aria-label={`${name}s`}>{name === 'ask' ? rows.reverse() : rows}</ul>;
}

/** A real book has more than the panel has room for. */
const SHOWN_LEVELS = 5;

function Ladder({ book, fill, endless }: { book: ShownBook; fill?: Fill; endless: boolean }): JSX.Element {
  const [asks, bids] = [book.asks.slice(0, SHOWN_LEVELS), book.bids.slice(0, SHOWN_LEVELS)];
  const levels = fill ? levelsFor(book, fill.side) : [];
  const earlier = fill?.book?.taken ?? 0;
  const taken = fill?.book && {
    now: takenFromLevels(levels, earlier, fill.quantity),
    before: takenFromLevels(levels, 0, earlier),
  };
  const beyond =
    fill && taken && !endless
      ? cleanQuantity(fill.quantity - taken.now.reduce((sum, size) => sum + size))
      : 0;
  const shared = { largest: Math.max(...[...asks, ...bids].map(({ size }) => size)), endless };
  const spreadBps = ((book.asks[0].price - book.bids[0].price) / book.quote) * 1e4;
  const deeper = taken?.now.slice(SHOWN_LEVELS).filter((size) => size > 0) ?? [];
  const overflow =
    beyond > 0 ? (
      <p className="warn small">{quantityText(beyond)} went past the book, with impact</p>
    ) : (
      deeper.length > 0 && (
        <p className="small">
          {sizeText(deeper.reduce((sum, size) => sum + size))} from {counted(deeper.length, 'deeper level')}
        </p>
      )
    );
  return (
    <div className="ladder">
      {fill?.side === 'buy' && overflow}
      <BookSide name="ask" levels={asks} taken={fill?.side === 'buy' ? taken : undefined} {...shared} />
      <p className="mono muted">
        {fill?.via === 'stop' ? 'trigger' : 'quote'} {priceText(book.quote)} · spread {decimal(spreadBps, 1)}{' '}
        bp
      </p>
      <BookSide name="bid" levels={bids} taken={fill?.side === 'sell' ? taken : undefined} {...shared} />
      {fill?.side === 'sell' && overflow}
    </div>
  );
}

export function BookPanel({ scene }: { scene?: Scene }): JSX.Element {
  const { shown: fill } = useFills(scene);
  const symbol = fill?.symbol ?? scene?.symbol;
  const modelled = scene && scene.step >= 0 && hasBook(scene.run.setup.costs);
  const stopped =
    !fill && scene?.events.some((event) => event.type === 'outage' && (event.symbol ?? symbol) === symbol);
  const book =
    !modelled || !symbol || stopped
      ? undefined
      : fill?.book
        ? { ...fill.book, quote: fill.quote, real: fill.real !== undefined }
        : bookAtOpen(scene, symbol);
  const emptyText =
    !scene || scene.step < 0
      ? 'The levels that each order takes will show here.'
      : modelled
        ? scene.dataset
          ? `${symbol} has no book at this step: it is not trading.`
          : "The book is modelled from the run's bars, which are not loaded."
        : 'These costs have no order book: orders fill whole at the quote.';
  return (
    <section className="panel" aria-label="Order book">
      <div className="panel-head">
        <h2>Order book</h2>
        {book?.real && (
          <Badge
            tone="up"
            title={
              (fill && describeWait(fill)) || "The exchange's own levels, recorded at the round's snapshot."
            }
          >
            real book
          </Badge>
        )}
        {book && !book.real && (
          <Badge title="Historical bars have no book. This one is modelled from the volume and volatility of earlier bars.">
            modelled
          </Badge>
        )}
        {book && (
          <span className="muted push clip">
            {fill?.book ? `${fill.side} ${quantityText(fill.quantity)} ${symbol}` : `${symbol} at the open`}
          </span>
        )}
      </div>
      <Scroller className="panel-body book-body">
        {book ? (
          <Ladder book={book} fill={fill} endless={scene?.run.setup.costs.bookDepth === null} />
        ) : (
          <p className="muted">{emptyText}</p>
        )}
        {book?.assumed && (
          <p className="warn small">
            Too few earlier bars, or no volume: the venue's default liquidity is assumed.
          </p>
        )}
      </Scroller>
    </section>
  );
}
