import { type JSX, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { conventionOf, startingMoney } from '../../../evaluation/scoring';
import type { FanPoint } from '../../../luck/luck';
import type { Series } from '../../../market/dataset';
import type { VenueId } from '../../../market/hours';
import { countBefore } from '../../../market/time';
import { eventsBetween } from '../../../run/log';
import { quantityText } from '../../../text';
import { ChartCursor } from '../../shared/chart-cursor';
import { barTimeText } from '../../shared/format';
import { paletteOf } from '../../shared/palette';
import { useTheme } from '../../shared/view';
import { type Scene, selectStep, useSelection } from '../selection';
import { candlesBetween, captionsOf, markedEvents, markersOf } from './chart-data';
import { candleTexts, returnTexts } from './readings';
import { RunChart } from './run-chart';

/** A longer run starts with this many bars in view and widens as it goes. */
const FIRST_FRAME = 260;

/** What the chart holds: some history, then the steps from `first` up to `end`. */
export interface Span {
  first: number;
  end: number;
  historyBars: number;
  /** The times of the first and last candle. */
  from: number;
  to: number;
}

interface ChartCanvasProps {
  scene?: Scene;
  series?: Series;
  span: Span;
  fan?: FanPoint[];
  /** The equity of the run that this one was forked from. */
  parent?: number[];
  totalSteps: number;
  barMs: number;
  venue: VenueId;
}

export function ChartCanvas({
  scene,
  series,
  span,
  fan,
  parent,
  totalSteps,
  barMs,
  venue,
}: ChartCanvasProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [chart, setChart] = useState<RunChart>();
  const [crowded, setCrowded] = useState(false);
  const theme = useTheme();
  const held = useSelection(({ playback }) => playback === 'held');
  const { log, horizon = 0, step = -1 } = scene ?? {};
  const { first, end, historyBars, from, to } = span;
  const start = scene ? startingMoney(scene.run) : 1;

  const pick = useEffectEvent((time: number) => {
    if (log && time >= log.time[0]) selectStep(countBefore(log.time, time), log.time.length);
  });
  useLayoutEffect(() => {
    const created = new RunChart(
      host.current as HTMLElement,
      paletteOf(theme),
      { barMs, venue },
      (time) => pick(time),
      setCrowded,
    );
    setChart(created);
    return () => created.remove();
  }, [theme, barMs, venue]);

  useEffect(
    () => chart?.showCandles(series ? candlesBetween(series, from, to) : []),
    [chart, series, from, to],
  );
  const origin = historyBars > 0 ? series?.time[countBefore(series.time, from) + historyBars - 1] : undefined;
  const curves = useMemo(() => log && { ...log, parent: parent ?? [] }, [log, parent]);
  useEffect(
    () => chart?.showReturns(curves, first, end, start, origin),
    [chart, curves, first, end, start, origin],
  );
  // After a warm-up, the random traders set out from its last step.
  const fanOrigin = log?.time[(scene?.run.setup.warmUpSteps ?? 0) - 1] ?? origin;
  useEffect(
    () => chart?.showFan(fan?.filter(({ time }) => time >= from && time <= to) ?? [], fanOrigin),
    [chart, fan, from, to, fanOrigin],
  );
  const marked = useMemo(
    () => (log && series ? markedEvents(eventsBetween(log, first, end), series.symbol) : []),
    [log, series, first, end],
  );
  useEffect(() => {
    chart?.showMarkers(log && series ? markersOf(marked, series, log.time, chart.colours) : []);
  }, [chart, log, series, marked]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a zoom belongs to one run
  useEffect(() => chart?.forgetZoom(), [chart, scene?.run.id, totalSteps]);
  const framed = historyBars + Math.min(totalSteps, Math.max(FIRST_FRAME, end - first));
  // biome-ignore lint/correctness/useExhaustiveDependencies: new data moves the range, so it is framed again
  useEffect(() => chart?.frame(framed), [chart, framed, series, end]);
  useEffect(
    () => chart?.select(log?.time[step], captionsOf(marked.filter((event) => event.step === step))),
    [chart, log, marked, step],
  );

  return (
    <>
      <div ref={host} className="chart-canvas" />
      {chart && curves && (
        <ChartCursor
          label="Candles and returns"
          points={curves.time.length}
          point={step}
          read={(point) => [
            barTimeText(curves.time[point], barMs, venue),
            ...candleTexts(series, curves.time[point], to),
            ...returnTexts(curves, point, start),
          ]}
          onMove={(point) => selectStep(point, curves.time.length)}
          zoom={{ inView: () => chart.inView, by: (factor) => chart.zoom(factor, curves.time[step], framed) }}
        />
      )}
      <p className="chart-note muted small">
        {held && 'Later steps stay hidden until you reach the last. '}
        {end - first < horizon &&
          `Steps ${quantityText(first + 1)} to ${quantityText(end)} of ${quantityText(horizon)}. `}
        {scene &&
          conventionOf(scene.run)?.logReturn &&
          'The curves are the change in equity; the figures above are log returns. '}
        {crowded && 'Too many trades to mark: zoom in with the wheel, or with + on the chart.'}
      </p>
    </>
  );
}
