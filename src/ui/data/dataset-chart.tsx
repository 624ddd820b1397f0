import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type JSX, useRef } from 'react';
import { engine } from '../../api/worker';
import { VENUES } from '../../exchange/venue';
import type { DatasetInfo } from '../../market/dataset';
import { DAY_MS } from '../../market/time';
import type { ChartBars, ChartRequest } from '../../survey/chart-bars';
import { counted, quantityText } from '../../text';
import { Callout } from '../shared/callout';
import { PngButton } from '../shared/export-buttons';
import { Candles } from './candles';

interface DatasetChartProps {
  info: DatasetInfo;
  view: ChartRequest;
  onShow(change: Partial<ChartRequest>): void;
}

function captionOf({ bars, barsPerCandle }: ChartBars, { venue, calendar }: DatasetInfo): string {
  const { currency, zoneName } = VENUES[venue];
  return [
    currency,
    ...(calendar.barMs < DAY_MS ? [`time zone ${zoneName}`] : []),
    counted(bars, 'bar'),
    ...(barsPerCandle > 1
      ? [`${quantityText(barsPerCandle)} to a candle: narrow the dates for more detail`]
      : []),
  ].join(' · ');
}

export function DatasetChart({ info, view, onShow }: DatasetChartProps): JSX.Element {
  const { data, error } = useQuery({
    queryKey: ['dataset', info.id, 'chart', view],
    queryFn: () => engine.chartBars(info.id, view),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const body = useRef<HTMLDivElement>(null);
  const dateInput = (label: string, edge: 'start' | 'end', otherwise: string): JSX.Element => (
    <input
      type="date"
      aria-label={label}
      min={info.first}
      max={info.last}
      value={view[edge]}
      onChange={({ target }) => onShow({ [edge]: target.value || otherwise })}
    />
  );
  return (
    <section className="panel data-chart" aria-label="Chart">
      <div className="panel-head">
        <select
          className="compact"
          aria-label="Symbol"
          value={view.symbol}
          onChange={({ target }) => onShow({ symbol: target.value })}
        >
          {info.symbols.map((symbol) => (
            <option key={symbol}>{symbol}</option>
          ))}
        </select>
        <span className="muted small clip">{data && captionOf(data, info)}</span>
        <div className="row push small">
          {(view.start !== info.first || view.end !== info.last) && (
            <button
              type="button"
              className="link-button"
              onClick={() => onShow({ start: info.first, end: info.last })}
            >
              All dates
            </button>
          )}
          {dateInput('First day', 'start', info.first)}
          <span className="muted">to</span>
          {dateInput('Last day', 'end', info.last)}
          {data && data.bars > 0 && (
            <PngButton title={`${view.symbol}, ${view.start} to ${view.end}`} host={body} />
          )}
        </div>
      </div>
      <div className="panel-body" ref={body}>
        {error && <Callout tone="down">{error.message}</Callout>}
        {data?.bars === 0 && (
          <p className="muted data-empty">
            {view.symbol} has no bars from {view.start} to {view.end}.
          </p>
        )}
        {data && data.bars > 0 && (
          <Candles candles={data.candles} barMs={info.calendar.barMs} venue={info.venue} />
        )}
      </div>
    </section>
  );
}
