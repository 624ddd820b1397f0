import type { JSX } from 'react';
import type { BenchReport } from '../../lab/bench';
import { counted, priceText, quantityText } from '../../text';
import { costText, signedBps, unitsText } from './wording';

function pathText({ book, order, quote, quantity }: BenchReport): string {
  const { levels, pastBook, averagePrice, filled, kind } = order;
  if (averagePrice === null)
    return kind === 'limit' ? 'Nobody offers that price now, so it waits.' : 'The market takes none of it.';
  const rest =
    filled < quantity && kind === 'limit' ? ` The other ${quantityText(quantity - filled)} wait.` : '';
  if (!book) return `These costs have no order book, so it fills at the quote.${rest}`;
  const path =
    pastBook > 0 && !book.endless
      ? 'It empties the book and pushes on'
      : levels === 1
        ? 'It stays at the best price'
        : `It reaches ${counted(levels, 'level')} deep`;
  return `${path}, averaging ${priceText(averagePrice)} on a quote of ${priceText(quote)}.${rest}`;
}

export function BenchVerdict({ report }: { report: BenchReport }): JSX.Element {
  const { order, side, symbol, quantity, limitPrice, notes } = report;
  const how = order.kind === 'limit' ? `now, with a limit of ${priceText(limitPrice)},` : 'at once';
  return (
    <section className="panel verdict" aria-label="Result">
      <p>
        <b>
          {side === 'buy' ? 'Buying' : 'Selling'} {unitsText(report, quantity)} of {symbol} {how}{' '}
          {order.filled < quantity && `fills ${order.filled > 0 ? quantityText(order.filled) : 'nothing'}`}
          {order.filled > 0 && (
            <>
              {order.filled < quantity && ' and '}costs{' '}
              <span className="down">{costText(report, order.money.total)}</span>, or{' '}
              <span className="down nowrap" title="A basis point (bp) is 0.01%.">
                {signedBps(order.bps.total)}
              </span>
            </>
          )}
          .
        </b>{' '}
        <span className="muted">{pathText(report)}</span>
      </p>
      <p className="warn small" role="status">
        {notes.join(' ')}
      </p>
    </section>
  );
}
