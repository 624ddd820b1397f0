import { useVirtualizer } from '@tanstack/react-virtual';
import { type JSX, useMemo, useRef } from 'react';
import { costOf, type Fill } from '../../../exchange/events';
import { venueOf } from '../../../exchange/terms';
import { eventsOfType } from '../../../run/events';
import { eventsAt, eventsBefore } from '../../../run/log';
import { counted, priceText, quantityText } from '../../../text';
import { CsvButton } from '../../shared/export-buttons';
import { moneyText, sizeText } from '../../shared/format';
import type { Cell } from '../../shared/save';
import { type Scene, selectStep, useSelection } from '../selection';

const ROW_HEIGHT = 24;
const HEAD_HEIGHT = 32;

const AMOUNTS = ['value', 'commission', 'tax', 'spread', 'depth', 'impact'] as const;

function fillRows(fills: Fill[], { run, log }: Pick<Scene, 'run' | 'log'>): Cell[][] {
  const { moneyScale, currency } = venueOf(run.setup);
  const amounts = ['Value at quote', 'Commission', 'Tax', 'Spread', 'Depth', 'Impact'];
  return [
    ['Step', 'Bar (UTC)', 'Symbol', 'Side', 'Quantity', 'Price', 'Quote', ...amounts, 'Currency', 'Position'],
    ...fills.map((fill) => [
      fill.step + 1,
      new Date(log.time[fill.step]).toISOString(),
      ...[fill.symbol, fill.side, fill.quantity, fill.price, fill.quote],
      ...AMOUNTS.map((amount) => fill[amount] / moneyScale),
      currency,
      fill.position,
    ]),
  ];
}

/** Every fill of the run. Picking one selects its step. */
export function AllFills({ scene: { run, log, horizon, step } }: { scene: Scene }): JSX.Element {
  const fills = useMemo(() => eventsOfType(eventsBefore(log, horizon), 'fill'), [log, horizon]);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: fills.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const pick = (fill: Fill): void => {
    selectStep(fill.step, log.time.length);
    const place = eventsOfType(eventsAt(log, fill.step), 'fill').indexOf(fill);
    useSelection.setState({ fill: place, symbol: fill.symbol });
  };
  if (fills.length === 0) return <p className="muted">The run has no fills.</p>;
  return (
    <>
      <p className="row muted small">
        {counted(fills.length, 'fill')}
        <span className="push exports">
          <CsvButton title={`Fills of ${run.name}`} rows={() => fillRows(fills, { run, log })} />
        </span>
      </p>
      <div className="all-fills" style={{ top: HEAD_HEIGHT }} ref={scroller}>
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start, size }) => {
            const fill = fills[index];
            return (
              <button
                key={index}
                type="button"
                className="row"
                aria-current={fill.step === step}
                style={{ top: start, height: size }}
                onClick={() => pick(fill)}
              >
                <span className="muted" title="Step">
                  {quantityText(fill.step + 1)}
                </span>
                <span className="clip">
                  {fill.side} {sizeText(fill.quantity)} {fill.symbol} at {priceText(fill.price)}
                </span>
                <span className="muted push">cost {moneyText(costOf(fill), run.setup)}</span>
              </button>
            );
          })}
        </div>
      </div>
    </>
  );
}
