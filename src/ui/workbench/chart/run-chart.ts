import {
  type AutoscaleInfo,
  CandlestickSeries,
  createChart,
  createSeriesMarkers,
  HistogramSeries,
  type IChartApi,
  type ISeriesApi,
  type ISeriesMarkersPluginApi,
  LineSeries,
  PriceLineSource,
  type SeriesMarker,
  type Time,
} from 'lightweight-charts';
import type { FanPoint } from '../../../luck/luck';
import type { VenueId } from '../../../market/hours';
import type { Log } from '../../../run/log';
import { chartOptions, chartTime, PRICE_FORMAT } from '../../shared/chart-options';
import { barsInView, bringIntoView, showAround } from '../../shared/chart-view';
import { addCloseLine, joinFlatCandles } from '../../shared/close-line';
import { drawSoon } from '../../shared/draw-soon';
import { returnText } from '../../shared/format';
import type { Palette } from '../../shared/palette';
import { setLine } from '../../shared/set-line';
import type { Candle } from './chart-data';
import { LuckFan } from './luck-fan';
import { type Caption, StepBand } from './step-band';

export const CURVES = [
  { column: 'index', name: 'index', colour: 'warn' },
  { column: 'momentum', name: 'momentum', colour: 'violet' },
  { column: 'buyAndHold', name: 'buy and hold', colour: 'muted' },
  { column: 'parent', name: 'parent', colour: 'pink' },
  { column: 'equity', name: 'agent', colour: 'accent' },
] as const;

/** Money by step. `parent` is the equity of the run that this one was forked from. */
export type Curves = Pick<Log, 'time'> & Record<(typeof CURVES)[number]['column'], number[]>;

const MOST_MARKERS = 90;
/** The library grows an arrow with its candle, from 12 pixels to 30, and flattens the prices to make room. */
const [ARROW_PX, LIBRARY_ARROW_PX] = [14, 30];
const ARROW_ROOM = { above: ARROW_PX + 4, below: ARROW_PX + 4 };

interface Times {
  first: number | undefined;
  count: number;
}

/** Candles and volume above, and the returns of the agent and its baselines below. */
export class RunChart {
  readonly #chart: IChartApi;
  readonly #candles: ISeriesApi<'Candlestick'>;
  readonly #closes: ISeriesApi<'Line'>;
  readonly #volume: ISeriesApi<'Histogram'>;
  readonly #curves: ISeriesApi<'Line'>[];
  readonly #markers: ISeriesMarkersPluginApi<Time>;
  #allMarkers: SeriesMarker<Time>[] = [];
  readonly #band = new StepBand();
  readonly #fan: LuckFan;
  #drawnMarkers = '[]';
  readonly #drawn = new Map<unknown, Times>();
  #zoomed = false;
  #removed = false;

  constructor(
    host: HTMLElement,
    readonly colours: Palette,
    { barMs, venue }: { barMs: number; venue: VenueId },
    onPick: (time: number) => void,
    private readonly onCrowded: (crowded: boolean) => void,
  ) {
    const { up, down } = colours;
    const chart = createChart(host, chartOptions(colours, barMs, venue));
    // The selected step's band shows through. Bars that share a pixel are drawn as one.
    chart.applyOptions({
      layout: { background: { color: `${colours.panel}00` } },
      timeScale: { enableConflation: true, fixLeftEdge: true },
      // Room for most returns. A scale that changed its width would make every canvas anew.
      rightPriceScale: { minimumWidth: 76 },
    });
    this.#chart = chart;
    const quiet = { priceLineVisible: false };
    this.#volume = chart.addSeries(HistogramSeries, {
      ...quiet,
      priceScaleId: 'volume',
      lastValueVisible: false,
      priceFormat: { type: 'volume' },
    });
    this.#volume.priceScale().applyOptions({ scaleMargins: { top: 0.84, bottom: 0 } });
    this.#closes = addCloseLine(chart, colours);
    this.#candles = chart.addSeries(CandlestickSeries, {
      upColor: up,
      downColor: down,
      wickUpColor: up,
      wickDownColor: down,
      borderVisible: false,
      priceLineSource: PriceLineSource.LastVisible,
      autoscaleInfoProvider: (prices: () => AutoscaleInfo | null) => {
        const info = prices();
        return info && { ...info, margins: ARROW_ROOM };
      },
      priceFormat: PRICE_FORMAT,
    });
    this.#candles.priceScale().applyOptions({ scaleMargins: { top: 0.06, bottom: 0.18 } });
    const priceFormat = { type: 'custom', minMove: 0.0001, formatter: returnText } as const;
    this.#curves = CURVES.map(({ column, colour }) =>
      chart.addSeries(
        LineSeries,
        { ...quiet, priceFormat, color: colours[colour], lineWidth: column === 'equity' ? 2 : 1 },
        1,
      ),
    );
    chart.panes()[0].setStretchFactor(1.7);
    chart.panes()[1].setStretchFactor(1);
    this.#markers = createSeriesMarkers(this.#candles, [], { autoScale: false });
    this.#candles.attachPrimitive(this.#band);
    this.#fan = new LuckFan(`${colours.teal}21`);
    this.#curves[CURVES.length - 1].attachPrimitive(this.#fan);
    chart.timeScale().subscribeVisibleTimeRangeChange(() => this.#drawMarkers());
    chart.chartElement().addEventListener(
      'wheel',
      () => {
        this.#zoomed = true;
      },
      { passive: true },
    );
    chart.subscribeClick(({ time }) => {
      if (typeof time === 'number') onPick(time * 1000);
    });
  }

  showCandles(candles: Candle[]): void {
    const { up, down } = this.colours;
    const times = { first: candles[0]?.time, count: candles.length };
    this.#redraw(this.#candles, times, () => this.#candles.setData(candles));
    this.#redraw(this.#closes, times, () => joinFlatCandles(this.#closes, candles));
    this.#redraw(this.#volume, times, () =>
      this.#volume.setData(
        candles
          .filter(({ volume }) => volume > 0)
          .map(({ time, volume, open, close }) => ({
            time,
            value: volume,
            color: `${close >= open ? up : down}40`,
          })),
      ),
    );
  }

  /** `origin`: the bar before the run, where every curve starts from zero. */
  showReturns(log: Curves | undefined, first: number, end: number, start: number, origin?: number): void {
    const zero = log && origin !== undefined ? [{ time: chartTime(origin), value: 0 }] : [];
    const times = { first: origin ?? log?.time[first], count: end - first };
    CURVES.forEach(({ column }, index) => {
      const curve = this.#curves[index];
      this.#redraw(curve, times, () => {
        const points = log?.time
          .slice(first, Math.min(end, log[column].length))
          .map((time, step) => ({ time: chartTime(time), value: log[column][first + step] / start - 1 }));
        setLine(curve, points?.length ? [...zero, ...points] : []);
      });
    });
  }

  showFan(points: FanPoint[], origin?: number): void {
    const zero =
      points.length > 0 && origin !== undefined
        ? [{ time: origin, returns: points[0].returns.map(() => 0) }]
        : [];
    this.#soon(this.#fan, () => this.#fan.show([...zero, ...points]));
  }

  showMarkers(markers: SeriesMarker<Time>[]): void {
    this.#soon(this.#markers, () => {
      this.#allMarkers = markers;
      this.#drawMarkers();
    });
  }

  /** Zoomed out, arrows would merge into a band over the candles, so only the labelled ones stay. */
  #drawMarkers(): void {
    const range = this.#chart.timeScale().getVisibleRange();
    const inView = this.#allMarkers.filter(({ time }) => !range || (time >= range.from && time <= range.to));
    const crowded = inView.length > MOST_MARKERS;
    const spacing = Math.round(this.#chart.timeScale().options().barSpacing);
    const size = Math.min(1, ARROW_PX / Math.min(spacing, LIBRARY_ARROW_PX));
    const shown = (crowded ? inView.filter(({ text }) => text) : inView).map((marker) => ({
      ...marker,
      size: size * (marker.size ?? 1),
    }));
    const key = JSON.stringify(shown);
    // Setting them copies every candle.
    if (key !== this.#drawnMarkers) this.#markers.setMarkers(shown);
    this.#drawnMarkers = key;
    this.onCrowded(crowded);
  }

  /** Fits `bars` bars, with room for those still to come, unless the user has zoomed in. */
  frame(bars: number): void {
    this.#soon(this.#chart, () => {
      this.#zoomed &&= this.inView > 0 && this.inView < 0.9 * bars;
      if (!this.#zoomed) this.#chart.timeScale().setVisibleLogicalRange({ from: -1, to: bars });
    });
  }

  get inView(): number {
    return barsInView(this.#chart);
  }

  /** Multiplies the bars in view, around the one at `time`, up to the frame's `bars`. */
  zoom(factor: number, time: number, bars: number): void {
    this.#zoomed = true;
    showAround(
      this.#chart,
      this.#chart.timeScale().timeToIndex(chartTime(time), true) ?? 0,
      this.inView * factor,
      bars,
    );
  }

  forgetZoom(): void {
    this.#zoomed = false;
  }

  /** Shades a bar, and scrolls to it if the user has zoomed away. */
  select(time: number | undefined, captions: Caption[]): void {
    this.#soon(this.#band, () => this.#shade(time === undefined ? undefined : chartTime(time), captions));
  }

  #shade(at: Time | undefined, captions: Caption[]): void {
    this.#band.show(at, captions);
    // A range that was set in this frame is not applied until the next.
    requestAnimationFrame(() => {
      const bar = at === undefined || this.#removed ? null : this.#chart.timeScale().timeToIndex(at);
      if (bar !== null) bringIntoView(this.#chart, bar);
    });
  }

  /** While bars change places, the library looks under the crosshair in its old data, and throws half way. */
  #redraw(series: unknown, times: Times, draw: () => void): void {
    this.#soon(series, () => {
      const { first, count = 0 } = this.#drawn.get(series) ?? {};
      if (times.first !== first || times.count < count) this.#chart.clearCrosshairPosition();
      this.#drawn.set(series, times);
      draw();
    });
  }

  #soon(part: unknown, draw: () => void): void {
    drawSoon(part, () => this.#removed || draw());
  }

  remove(): void {
    this.#removed = true;
    this.#chart.remove();
  }
}
