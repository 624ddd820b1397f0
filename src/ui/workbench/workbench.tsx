import './workbench.css';
// Of the set-up, which comes later. Other screens use them too.
import '../livemace/rules.css';
import './prompt/prompt.css';
import '../prompts/prompts.css';
import '../contamination/contamination.css';
import './setup/setup.css';
import './ticket/ticket.css';
import { type JSX, memo, useEffect, useMemo } from 'react';
import { expectFirstChart, finishFirstChart } from '../../api/first-chart';
import { hasTimeBetween } from '../../market/time';
import { eventsAt } from '../../run/log';
import { Callout } from '../shared/callout';
import { drawSoon } from '../shared/draw-soon';
import { onDemand } from '../shared/on-demand';
import { useDataset, useRun } from '../shared/queries';
import { BookPanel } from './book/book-panel';
import { ChartPanel } from './chart/chart-panel';
import { useDraft } from './draft';
import { Headline } from './headline';
import { Inspector } from './inspector/inspector';
import { Divider, Pane, Panes } from './panes';
import { resetSelection, type Scene, useSelection } from './selection';
import { listedSoFar } from './ticket/listed-so-far';
import { Timeline } from './timeline/timeline';

const SetupColumn = memo(
  onDemand(
    async () => (await import('./setup-column')).SetupColumn,
    <div className="panel-head">
      <h2>Set-up</h2>
    </div>,
  ),
);
const AccountPanel = memo(
  onDemand(async () => (await import('./book/account-panel')).AccountPanel, <div className="panel" />),
);
// A press of Run, or a key in the prompt, changes no scene, and must not draw these again.
const [SteadyHeadline, SteadyTimeline, SteadyBook, SteadyInspector] = [
  Headline,
  Timeline,
  BookPanel,
  Inspector,
].map((panel) => memo(panel));

export function Workbench({ runId, step: opening }: { runId?: string; step?: number }): JSX.Element {
  expectFirstChart();
  const saved = useRun(runId);
  const draft = useDraft();
  const run = saved.data?.run;
  const market = run?.setup ?? draft;
  const loaded = useDataset(saved.isLoading ? undefined : market.dataset);
  const differs = run && loaded.data && loaded.data.hash !== run.datasetHash;
  const dataset = differs ? undefined : loaded.data;
  const selection = useSelection();

  // biome-ignore lint/correctness/useExhaustiveDependencies: each run opens on its newest step and its own symbol
  useEffect(() => resetSelection(opening), [runId, opening]);

  const symbols = useMemo(
    () =>
      listedSoFar(market.symbols, run, dataset).filter((symbol) => {
        const series = dataset?.series.find((candidate) => candidate.symbol === symbol);
        return !dataset || (series && hasTimeBetween(series.time, market.start, market.end));
      }),
    [market, run, dataset],
  );
  const firstTraded = saved.data?.log.events.find((event) => event.type === 'fill')?.symbol;
  const symbol = symbols.find((candidate) => candidate === (selection.symbol ?? firstTraded)) ?? symbols[0];

  const scene = useMemo((): Scene | undefined => {
    if (!saved.data) return undefined;
    const { log } = saved.data;
    const step = Math.min(selection.step ?? Infinity, log.time.length - 1);
    const horizon = selection.playback ? step + 1 : log.time.length;
    return { ...saved.data, dataset, step, events: eventsAt(log, step), horizon, symbol };
  }, [saved.data, dataset, selection.step, selection.playback, symbol]);

  const trouble =
    saved.error?.message ??
    loaded.error?.message ??
    (differs && "This browser's bars differ from the run's, so the candles are not shown.");

  const settled = !loaded.isPending;
  useEffect(() => {
    // In line behind the chart's own drawing.
    if (settled) drawSoon(finishFirstChart, finishFirstChart);
  }, [settled]);
  useEffect(() => finishFirstChart, []);

  return (
    <Panes id="columns" className="workbench">
      <Pane id="setup" defaultSize="26.5%" minSize={290}>
        <section className="panel" aria-label="Set-up">
          <SetupColumn scene={scene} />
        </section>
      </Pane>
      <Divider label="Resize the set-up" />
      <Pane id="market" minSize={440}>
        <Panes id="rows" orientation="vertical">
          <Pane id="chart" minSize={300}>
            <div className="market-column">
              {trouble && <Callout tone="down">{trouble}</Callout>}
              <SteadyHeadline scene={scene} />
              <ChartPanel
                scene={scene}
                dataset={dataset}
                market={market}
                symbols={symbols}
                symbol={symbol}
                welcome={!runId}
              />
              <SteadyTimeline scene={scene} />
            </div>
          </Pane>
          <Divider label="Resize the chart" />
          <Pane id="orders" defaultSize="29%" minSize={120}>
            <Panes id="orders">
              <Pane id="book" minSize={200}>
                <SteadyBook scene={scene} />
              </Pane>
              <Divider label="Resize the order book" />
              <Pane id="account" minSize={220}>
                <AccountPanel scene={scene} />
              </Pane>
            </Panes>
          </Pane>
        </Panes>
      </Pane>
      <Divider label="Resize the inspector" />
      <Pane id="inspector" defaultSize="25%" minSize={260}>
        <SteadyInspector scene={scene} />
      </Pane>
    </Panes>
  );
}
