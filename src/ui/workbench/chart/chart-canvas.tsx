import { type JSX, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { startingMoney } from '../../../evaluation/result';
import type { Series } from '../../../market/dataset';
import { countBefore } from '../../../market/time';
import { eventsBefore } from '../../../run/log';
import { paletteOf } from '../../shared/palette';
import { useTheme } from '../../shared/view';
import { type Scene, selectStep } from '../selection';
import { candlesBetween, markersOf } from './chart-data';
import { RunChart } from './run-chart';

/** A longer run starts with this many bars in view and widens as it goes. */
const FIRST_FRAME = 260;

interface ChartCanvasProps {
  scene?: Scene;
  series?: Series;
  /** The span of the candles: some history, then the steps on view. */
  from: number;
  to: number;
  historyBars: number;
  totalSteps: number;
}

export function ChartCanvas({
  scene,
  series,
  from,
  to,
  historyBars,
  totalSteps,
}: ChartCanvasProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [chart, setChart] = useState<RunChart>();
  const [crowded, setCrowded] = useState(false);
  const theme = useTheme();
  const { log, horizon = 0, step = -1 } = scene ?? {};
  const start = scene ? startingMoney(scene.run) : 1;

  const pick = useEffectEvent((time: number) => {
    if (log && time >= log.time[0]) selectStep(countBefore(log.time, time), log.time.length);
  });
  useLayoutEffect(() => {
    const created = new RunChart(
      host.current as HTMLElement,
      paletteOf(theme),
      (time) => pick(time),
      setCrowded,
    );
    setChart(created);
    return () => created.remove();
  }, [theme]);

  useEffect(
    () => chart?.showCandles(series ? candlesBetween(series, from, to) : []),
    [chart, series, from, to],
  );
  const origin = series?.time[countBefore(series.time, from) + historyBars - 1];
  useEffect(() => chart?.showReturns(log, horizon, start, origin), [chart, log, horizon, start, origin]);
  useEffect(() => {
    chart?.showMarkers(
      log && series ? markersOf(eventsBefore(log, horizon), series, log.time, step, chart.colours) : [],
    );
  }, [chart, log, series, horizon, step]);

  const framed = historyBars + Math.min(totalSteps, Math.max(FIRST_FRAME, horizon));
  // biome-ignore lint/correctness/useExhaustiveDependencies: new data moves the range, so it is framed again
  useEffect(() => chart?.frame(framed), [chart, framed, series, horizon]);
  useEffect(() => chart?.select(log?.time[step]), [chart, log, step]);

  return (
    <>
      <div ref={host} className="chart-canvas" />
      {crowded && <p className="chart-note muted small">Too many trades to mark: scroll to zoom in.</p>}
    </>
  );
}
