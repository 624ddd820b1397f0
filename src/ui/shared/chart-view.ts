// Which bars of a chart are in view.
import type { IChartApi } from 'lightweight-charts';

const FEWEST_BARS = 10;

export function barsInView(chart: IChartApi): number {
  const range = chart.timeScale().getVisibleLogicalRange();
  return range ? range.to - range.from : 0;
}

/** Shows `width` bars with `bar` in the middle, or as near to it as the `bars` of the chart allow. */
export function showAround(chart: IChartApi, bar: number, width: number, bars: number): void {
  const shown = Math.min(bars + 1, Math.max(FEWEST_BARS, width));
  const from = Math.max(-1, Math.min(bar - shown / 2, bars - shown));
  chart.timeScale().setVisibleLogicalRange({ from, to: from + shown });
}

export function bringIntoView(chart: IChartApi, bar: number): void {
  const range = chart.timeScale().getVisibleLogicalRange();
  if (!range || (bar >= range.from && bar <= range.to)) return;
  const half = (range.to - range.from) / 2;
  chart.timeScale().setVisibleLogicalRange({ from: bar - half, to: bar + half });
}
