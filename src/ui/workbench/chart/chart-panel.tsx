import './chart.css';
import { Play } from 'lucide-react';
import type { JSX } from 'react';
import type { Dataset } from '../../../market/dataset';
import { countBefore, timesBetween } from '../../../market/time';
import type { Setup } from '../../../run/spec';
import { Badge } from '../../shared/callout';
import { useRuns } from '../../shared/queries';
import { reportFailure } from '../../shared/view';
import { specOf, useDraft } from '../draft';
import { launch } from '../launch';
import { type Scene, useSelection } from '../selection';
import { ChartCanvas } from './chart-canvas';
import { splitsBetween } from './chart-data';
import { CURVES } from './run-chart';

const HISTORY_BARS = 20;

interface ChartPanelProps {
  scene?: Scene;
  dataset?: Dataset;
  market: Pick<Setup, 'start' | 'end'>;
  symbols: string[];
  symbol: string;
  welcome: boolean;
}

function Welcome(): JSX.Element {
  const firstVisit = useRuns().data?.length === 0;
  const scripted = useDraft((draft) => draft.agent !== 'llm');
  if (!firstVisit || !scripted)
    return <p className="welcome muted">The future is hidden. Press Run to play it, bar by bar.</p>;
  return (
    <div className="welcome stack">
      <h2>See an agent trade real prices</h2>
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
  const series = dataset?.series.find((candidate) => candidate.symbol === symbol);
  const start = Date.parse(market.start);
  const earlier = series ? countBefore(series.time, start) : 0;
  const historyBars = Math.min(HISTORY_BARS, earlier);
  const from = historyBars > 0 && series ? series.time[earlier - historyBars] : start;
  const to = scene?.log.time[scene.horizon - 1] ?? start - 1;
  const totalSteps =
    scene?.run.totalSteps ?? (dataset ? timesBetween(dataset.times, market.start, market.end).length : 0);
  const traded = new Set(scene?.events.flatMap((event) => (event.type === 'fill' ? event.symbol : [])));
  return (
    <section className="panel chart-panel" aria-label="Chart">
      <div className="panel-head">
        <div className="tabs symbol-tabs">
          {symbols.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === symbol}
              className={traded.has(name) ? 'traded' : undefined}
              title={traded.has(name) ? 'Traded at this step' : undefined}
              onClick={() => useSelection.setState({ symbol: name, fill: null })}
            >
              {name}
            </button>
          ))}
        </div>
        {series && splitsBetween(series, from, to) !== 1 && (
          <Badge title="Earlier candles are restated. Fills keep the prices of their day.">
            split-adjusted
          </Badge>
        )}
        <ul className="legend push">
          {CURVES.toReversed().map(({ name, colour }) => (
            <li key={name} style={{ color: `var(--${colour})` }}>
              {name}
            </li>
          ))}
        </ul>
      </div>
      <div className="chart-frame">
        <ChartCanvas
          scene={scene}
          series={series}
          from={from}
          to={to}
          historyBars={historyBars}
          totalSteps={totalSteps}
        />
        {welcome && <Welcome />}
      </div>
    </section>
  );
}
