import { useVirtualizer } from '@tanstack/react-virtual';
import { type JSX, useMemo, useRef } from 'react';
import { costOf, type Fill } from '../../../exchange/events';
import { eventsOfType } from '../../../run/events';
import { eventsAt, eventsBefore } from '../../../run/log';
import { priceText, quantityText } from '../../../text';
import { moneyText, sizeText } from '../../shared/format';
import { type Scene, selectStep, useSelection } from '../selection';

const ROW_HEIGHT = 24;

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
    <div className="all-fills" ref={scroller}>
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
  );
}
