import { CandlestickSeries, createChart, HistogramSeries } from 'lightweight-charts';
import { type JSX, useEffect, useRef } from 'react';
import type { Bar } from '../../market/dataset';
import type { VenueId } from '../../market/hours';
import { chartOptions, chartTime, PRICE_FORMAT } from '../shared/chart-options';
import { addCloseLine, joinFlatCandles } from '../shared/close-line';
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
    return () => chart.remove();
  }, [candles, barMs, venue, theme]);

  return <div ref={host} className="data-canvas" />;
}
