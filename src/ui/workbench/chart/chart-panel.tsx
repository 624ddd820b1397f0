import './chart.css';
import { Play } from 'lucide-react';
import { type JSX, useRef } from 'react';
import { isScripted } from '../../../agents/names';
import { VENUES } from '../../../exchange/venue';
import type { Dataset, Series } from '../../../market/dataset';
import { countBefore, DAY_MS, timesBetween } from '../../../market/time';
import type { Setup } from '../../../run/spec';
import type { SavedRun } from '../../../storage/runs';
import { intervalText } from '../../../text';
import { useLuck } from '../../luck/queries';
import { Badge } from '../../shared/callout';
import { PngButton } from '../../shared/export-buttons';
import { useRun, useRuns } from '../../shared/queries';
import { reportFailure } from '../../shared/view';
import { specOf, useDraft } from '../draft';
import { launch } from '../launch';
import type { Scene } from '../selection';
import { ChartCanvas, type Span } from './chart-canvas';
import { splitsBetween } from './chart-data';
import { CURVES } from './run-chart';
import { SymbolPicker } from './symbol-picker';

const HISTORY_BARS = 20;
const MOST_STEPS_WHOLE = 6000;
/** Scrubbing turns the pages, so they are small enough to draw within a frame or two. */
const PAGE_STEPS = 1000;

interface ChartPanelProps {
  scene?: Scene;
  dataset?: Dataset;
  market: Pick<Setup, 'start' | 'end' | 'venue'>;
  symbols: string[];
  symbol: string;
  welcome: boolean;
}

/** A very long run is drawn two pages at a time, around the selected step. */
function spanOf(scene: Scene | undefined, series: Series | undefined, start: number): Span {
  const { step = 0, horizon = 0, log, run } = scene ?? {};
  const steps = (run?.status === 'finished' ? run.stepsDone : run?.totalSteps) ?? 0;
  const page = steps > MOST_STEPS_WHOLE ? PAGE_STEPS : MOST_STEPS_WHOLE;
  const first = Math.max(0, Math.floor(step / page) - 1) * page;
  const end = Math.min(horizon, first + 2 * page);
  const earlier = series && first === 0 ? countBefore(series.time, start) : 0;
  const historyBars = Math.min(HISTORY_BARS, earlier);
  const from = historyBars > 0 && series ? series.time[earlier - historyBars] : (log?.time[first] ?? start);
  return { first, end, historyBars, from, to: log?.time[end - 1] ?? start - 1 };
}

/** A parent that has been deleted is simply not drawn. */
function useParent(scene: Scene | undefined): SavedRun | undefined {
  const { data, error } = useRun(scene?.run.parent?.id);
  return error ? undefined : data;
}

function Welcome(): JSX.Element {
  const firstVisit = useRuns().data?.length === 0;
  const scripted = useDraft((draft) => isScripted({ kind: draft.agent }));
  if (!firstVisit || !scripted)
    return <p className="welcome muted">The future is hidden. Press Run to play it, bar by bar.</p>;
  return (
    <div className="welcome stack">
      <h2>See an agent trade</h2>
      <p className="muted">
        A scripted agent needs no key. Watch its reasons, its fills and what each one costs. Then connect a
        model and try your own prompt.
      </p>
      <button
        type="button"
        className="button primary"
        onClick={() => reportFailure(launch(specOf(useDraft.getState())))}
      >
        <Play size={14} fill="currentColor" /> Play a scripted run
      </button>
    </div>
  );
}

export function ChartPanel({
  scene,
  dataset,
  market,
  symbols,
  symbol,
  welcome,
}: ChartPanelProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const series = dataset?.series.find((candidate) => candidate.symbol === symbol);
  // A record's history may share a date with its first round.
  const start =
    scene?.run.setup.span?.from ?? Math.max(Date.parse(market.start), dataset?.live?.from ?? -Infinity);
  const span = spanOf(scene, series, scene?.log.time[0] ?? start);
  const barMs = (scene?.run ?? dataset)?.calendar.barMs ?? DAY_MS;
  const planned = dataset ? timesBetween(dataset.times, market.start, market.end) : new Float64Array();
  const totalSteps = scene?.run.totalSteps ?? planned.length - countBefore(planned, start);
  const luck = useLuck(scene?.run).data;
  // Its width would give away how much the run goes on to hold.
  const fan = luck?.kind === 'band' && scene?.horizon === scene?.log.time.length ? luck.fan : undefined;
  const parent = useParent(scene);
  const shown = { index: dataset?.index, parent, momentum: true, buyAndHold: true, equity: true };
  return (
    <section className="panel chart-panel" aria-label="Chart">
      <div className="panel-head">
        <SymbolPicker scene={scene} symbols={symbols} symbol={symbol} />
        <span className="muted small clip">
          {dataset && `${intervalText(barMs)} · ${VENUES[market.venue].currency}`}
        </span>
        {!scene && dataset?.origin === 'generated' && <Badge>generated market</Badge>}
        {series && splitsBetween(series, span.from, span.to) !== 1 && (
          <Badge title="Earlier candles are restated. Fills keep the prices of their day.">
            split-adjusted
          </Badge>
        )}
        <ul className="legend push">
          {CURVES.toReversed()
            .filter(({ column }) => shown[column])
            .map(({ column, name, colour }) => (
              <li
                key={name}
                style={{ color: `var(--${colour})` }}
                title={column === 'parent' ? parent?.run.name : undefined}
              >
                {column === 'index' ? dataset?.index?.symbol : name}
              </li>
            ))}
          {fan && (
            <li className="fan" title="The middle half of the random traders, and nine in ten of them">
              random
            </li>
          )}
        </ul>
        {scene && <PngButton title={`${scene.run.name} · ${symbol}`} host={frame} />}
      </div>
      <div ref={frame} className="chart-frame">
        <ChartCanvas
          key={`${barMs} ${market.venue}`}
          scene={scene}
          series={series}
          span={span}
          fan={fan}
          parent={parent?.log.equity}
          barMs={barMs}
          venue={market.venue}
          totalSteps={totalSteps}
        />
        {welcome && <Welcome />}
      </div>
    </section>
  );
}
