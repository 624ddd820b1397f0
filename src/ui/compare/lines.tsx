import { areaY, dot, line, type Markish, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import { type JSX, useCallback } from 'react';
import { DAY_MS } from '../../market/time';
import { returnFrame } from '../lab/axes';
import { runColour } from '../lab/wording';
import { FigurePanel } from '../shared/figure-panel';
import { MONTHS, returnText } from '../shared/format';
import type { Palette } from '../shared/palette';
import type { Canvas } from '../shared/plot';
import { LinesPlot, type Selected } from './lines-plot';
import { DASHES, type Stroke } from './swatch';

export interface Line extends Stroke {
  name: string;
  times: readonly number[];
  values: readonly (number | null)[];
  band?: { low: number[]; high: number[] };
}

const MOST_POINTS = 600;

/** A stretch of a long line is drawn by its ends, its top and its bottom. */
function drawnSteps(values: Line['values']): number[] {
  const stride = Math.ceil(values.length / MOST_POINTS);
  const steps = new Set([0, values.length - 1]);
  for (let first = 0; first < values.length; first += stride) {
    let [low, high] = [first, first];
    for (let step = first; step < Math.min(first + stride, values.length); step++) {
      if ((values[step] ?? 0) < (values[low] ?? 0)) low = step;
      if ((values[step] ?? 0) > (values[high] ?? 0)) high = step;
    }
    steps.add(low).add(high);
  }
  return values.length === 0 ? [] : [...steps].sort((a, b) => a - b);
}

/** The lines, and a tip that names the one under the pointer. */
export function lineMarks(
  lines: readonly Line[],
  colours: Palette,
  write: (value: number) => string,
  curve: 'linear' | 'bump-x' = 'linear',
): Markish[] {
  const points = lines.map(({ name, times, values, band }) =>
    drawnSteps(values).map((step) => ({
      name,
      x: times[step],
      y: values[step],
      low: band?.low[step],
      high: band?.high[step],
    })),
  );
  const colourOf = (place: number): string => runColour(lines[place].place, colours);
  return [
    points.map(
      (own, place) =>
        lines[place].band &&
        areaY(own, { x: 'x', y1: 'low', y2: 'high', fill: colourOf(place), fillOpacity: 0.12 }),
    ),
    points.map((own, place) => [
      line(own, {
        x: 'x',
        y: 'y',
        curve,
        stroke: colourOf(place),
        strokeWidth: lines[place].dashed ? 1.5 : 2,
        strokeDasharray: lines[place].dashed ? DASHES : undefined,
      }),
      dot(own.slice(-1), { x: 'x', y: 'y', r: 2.5, fill: colourOf(place) }),
    ]),
    tip(
      points.flat(),
      pointer({
        x: 'x',
        y: 'y',
        title: ({ name, y }) => `${name}: ${write(y)}`,
        fill: colours.panel,
        stroke: colours.line,
      }),
    ),
  ];
}

/** On the 24-hour clock, with the day below the first tick and each midnight. */
function hourTick(date: Date, place: number): string {
  const time = date.toISOString().slice(11, 16);
  return place === 0 || time === '00:00'
    ? `${time}\n${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`
    : time;
}

export function timeFrame(canvas: Canvas, lines: readonly Line[]): PlotOptions {
  // With more ticks than bars, a few daily bars would be labelled in hours.
  const gaps = Math.max(1, ...lines.map(({ times }) => times.length - 1));
  const ticks = Math.min(gaps, canvas.width / canvas.em / 8);
  const ends = lines.flatMap(({ times }) => [...times.slice(0, 1), ...times.slice(-1)]);
  // Below this step, the scale puts its ticks within days.
  const hourly = (Math.max(...ends) - Math.min(...ends)) / ticks < DAY_MS / Math.SQRT2;
  return {
    ...returnFrame(canvas),
    marginBottom: 3.2 * canvas.em,
    x: { type: 'utc', label: null, tickSize: 0, ticks, tickFormat: hourly ? hourTick : undefined },
  };
}

interface LinesPanelProps {
  title: string;
  aside?: string;
  lines: readonly Line[];
  selected?: Selected;
}

interface Drawing extends LinesPanelProps {
  /** Heads the values in the CSV. */
  column: string;
  write(value: number): string;
  draw(canvas: Canvas): PlotOptions;
}

export function LinesPanel({ lines, column, write, draw, selected, ...panel }: Drawing): JSX.Element {
  return (
    <FigurePanel
      {...panel}
      rows={() => [
        ['Line', 'Time', column],
        ...lines.flatMap(({ name, times, values }) =>
          times.map((time, step) => [name, new Date(time).toISOString(), values[step]]),
        ),
      ]}
    >
      {lines.length > 0 && (
        <LinesPlot title={panel.title} lines={lines} write={write} draw={draw} selected={selected} />
      )}
    </FigurePanel>
  );
}

/** Lines of returns or drawdowns. Keep `lines` and `more` stable. */
export function ReturnsPanel({
  more,
  ...panel
}: LinesPanelProps & { column: string; more?(canvas: Canvas): Markish }): JSX.Element {
  const { lines } = panel;
  const draw = useCallback(
    (canvas: Canvas) => ({
      ...timeFrame(canvas, lines),
      marks: [
        ruleY([0], { stroke: canvas.colours.muted, strokeOpacity: 0.5 }),
        more?.(canvas),
        lineMarks(lines, canvas.colours, returnText),
      ],
    }),
    [lines, more],
  );
  return <LinesPanel {...panel} write={returnText} draw={draw} />;
}
