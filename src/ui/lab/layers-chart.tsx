import { createChart, type IChartApi, type ISeriesApi, LineSeries } from 'lightweight-charts';
import { type JSX, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { venueOf } from '../../exchange/terms';
import { LAYERS } from '../../lab/breakdown';
import type { LabReport } from '../../lab/cost-lab';
import { DAY_MS } from '../../market/time';
import type { RunRecord } from '../../run/record';
import { ChartCursor } from '../shared/chart-cursor';
import { chartOptions, chartTime } from '../shared/chart-options';
import { drawSoon } from '../shared/draw-soon';
import { FigurePanel } from '../shared/figure-panel';
import { barTimeText, returnText } from '../shared/format';
import { useLook } from '../shared/presentation';
import { setLine } from '../shared/set-line';
import { LAYER_NAMES, layerColour } from './wording';

const ALL = ['gross', ...LAYERS] as const;

/** Beyond it, a bare day among the months and years would say nothing. */
const LONG_MS = 180 * DAY_MS;

const titleOf = (layer: (typeof ALL)[number]): string =>
  layer === 'gross' ? 'No costs' : `+ ${LAYER_NAMES[layer].toLowerCase()}`;

export function LayersChart({ report, run }: { report: LabReport; run: RunRecord }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<{ chart: IChartApi; lines: ISeriesApi<'Line'>[] }>();
  const { colours, em } = useLook();
  const { barMs } = run.calendar;
  const { venue } = run.setup;
  const long = (report.times.at(-1) ?? 0) - report.times[0] > LONG_MS;

  useLayoutEffect(() => {
    const chart = createChart(host.current as HTMLElement, chartOptions(colours, barMs, venue, long));
    chart.applyOptions({
      layout: { fontSize: em - 1 },
      // The lines end short of their names.
      timeScale: { enableConflation: true, rightOffsetPixels: 6 * em },
      handleScale: false,
      handleScroll: false,
      rightPriceScale: { scaleMargins: { top: 0.08, bottom: 0.08 } },
    });
    const priceFormat = { type: 'custom', minMove: 0.0001, formatter: returnText } as const;
    const lines = ALL.map((layer) =>
      chart.addSeries(LineSeries, {
        color: layerColour(layer, colours),
        lineWidth: 2,
        title: titleOf(layer),
        priceLineVisible: false,
        priceFormat,
      }),
    );
    setDrawn({ chart, lines });
    return () => chart.remove();
  }, [colours, em, barMs, venue, long]);

  useEffect(
    () =>
      drawSoon(host, () => {
        if (!drawn?.chart.chartElement().isConnected) return;
        const { times, curves, start } = report;
        // While bars change places, the library looks under the crosshair in its old data, and throws.
        drawn.chart.clearCrosshairPosition();
        ALL.forEach((layer, place) => {
          const equity = curves.find((curve) => curve.layer === layer)?.equity ?? [];
          setLine(
            drawn.lines[place],
            equity.map((money, point) => ({
              time: chartTime(times[point]),
              value: (money - start) / start,
            })),
          );
        });
        drawn.chart.timeScale().fitContent();
      }),
    [drawn, report],
  );

  const [chosen, setChosen] = useState(Infinity);
  const point = Math.min(chosen, report.times.length - 1);
  const returnsAt = (at: number): number[] =>
    report.curves.map(({ equity }) => (equity[at] - report.start) / report.start);
  const mark = (at: number): void => {
    setChosen(at);
    // Until its lines are drawn the chart has no scale, and would throw.
    if (!drawn || drawn.lines[0].priceToCoordinate(0) === null) return;
    drawn.chart.setCrosshairPosition(returnsAt(at)[0], chartTime(report.times[at]), drawn.lines[0]);
  };

  const { moneyScale } = venueOf(run.setup);
  return (
    <FigurePanel
      title="Equity as each cost is added"
      rows={() => [
        [
          'Time',
          ...report.curves.map(({ layer }) =>
            layer === 'gross' ? 'No costs' : `With ${LAYER_NAMES[layer].toLowerCase()}`,
          ),
        ],
        ...report.times.map((time, at) => [
          new Date(time).toISOString(),
          ...report.curves.map(({ equity }) => equity[at] / moneyScale),
        ]),
      ]}
    >
      <div ref={host} className="canvas" />
      <ChartCursor
        label="Returns as each cost is added"
        points={report.times.length}
        point={point}
        read={(at) => [
          barTimeText(report.times[at], barMs, venue),
          ...returnsAt(at).map(
            (value, place) => `${titleOf(report.curves[place].layer)} ${returnText(value)}`,
          ),
        ]}
        onMove={mark}
        onFocus={(focused) => (focused ? mark(point) : drawn?.chart.clearCrosshairPosition())}
      />
    </FigurePanel>
  );
}
