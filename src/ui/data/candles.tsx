import {
  CandlestickSeries,
  createChart,
  HistogramSeries,
  type IChartApi,
  type ISeriesApi,
} from 'lightweight-charts';
import { type JSX, useEffect, useRef, useState } from 'react';
import type { Bar } from '../../market/dataset';
import type { VenueId } from '../../market/hours';
import { ChartCursor } from '../shared/chart-cursor';
import { chartOptions, chartTime, PRICE_FORMAT } from '../shared/chart-options';
import { barsInView, bringIntoView, showAround } from '../shared/chart-view';
import { addCloseLine, joinFlatCandles } from '../shared/close-line';
import { barTexts, barTimeText } from '../shared/format';
import { paletteOf } from '../shared/palette';
import { useTheme } from '../shared/view';

export function Candles({
  candles,
  barMs,
  venue,
}: {
  candles: Bar[];
  barMs: number;
  venue: VenueId;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const theme = useTheme();
  const made = useRef<{ chart: IChartApi; prices: ISeriesApi<'Candlestick'> }>(undefined);
  const [chosen, setChosen] = useState(Infinity);
  const point = Math.min(chosen, candles.length - 1);

  useEffect(() => {
    const palette = paletteOf(theme);
    const { up, down } = palette;
    const chart = createChart(host.current as HTMLElement, chartOptions(palette, barMs, venue));
    const unmarked = { priceLineVisible: false, lastValueVisible: false };

    const volumes = chart.addSeries(HistogramSeries, { ...unmarked, priceScaleId: 'volume' });
    volumes.priceScale().applyOptions({ scaleMargins: { top: 0.82, bottom: 0 } });
    volumes.setData(
      candles.map((bar) => ({
        time: chartTime(bar.time),
        value: bar.volume,
        color: `${bar.close < bar.open ? down : up}60`,
      })),
    );

    const colours = { upColor: up, wickUpColor: up, downColor: down, wickDownColor: down };
    const prices = chart.addSeries(CandlestickSeries, {
      ...unmarked,
      ...colours,
      borderVisible: false,
      priceFormat: PRICE_FORMAT,
    });
    prices.priceScale().applyOptions({ scaleMargins: { top: 0.08, bottom: 0.2 } });
    const drawn = candles.map((bar) => ({ ...bar, time: chartTime(bar.time) }));
    prices.setData(drawn);
    joinFlatCandles(addCloseLine(chart, palette), drawn);

    chart.timeScale().applyOptions({ fixLeftEdge: true, fixRightEdge: true });
    chart.timeScale().fitContent();
    made.current = { chart, prices };
    return () => chart.remove();
  }, [candles, barMs, venue, theme]);

  const mark = (bar: number): void => {
    setChosen(bar);
    if (!made.current) return;
    const { chart, prices } = made.current;
    bringIntoView(chart, bar);
    // A new range is not applied until the next frame.
    requestAnimationFrame(() => {
      if (chart.chartElement().isConnected)
        chart.setCrosshairPosition(candles[bar].close, chartTime(candles[bar].time), prices);
    });
  };
  const inView = (): number => (made.current ? barsInView(made.current.chart) : 0);
  const zoom = (factor: number): void => {
    if (made.current) showAround(made.current.chart, point, inView() * factor, candles.length);
    mark(point);
  };

  return (
    <>
      <div ref={host} className="data-canvas" />
      <ChartCursor
        label="Candles"
        points={candles.length}
        point={point}
        read={(bar) => [barTimeText(candles[bar].time, barMs, venue), ...barTexts(candles[bar])]}
        onMove={mark}
        onFocus={(focused) => (focused ? mark(point) : made.current?.chart.clearCrosshairPosition())}
        zoom={{ inView, by: zoom }}
      />
    </>
  );
}
