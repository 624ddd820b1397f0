import { type PlotOptions, ruleX } from '@observablehq/plot';
import { type JSX, useCallback, useMemo, useState } from 'react';
import { countBefore, DAY_MS } from '../../market/time';
import { ChartCursor } from '../shared/chart-cursor';
import { barTimeText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';
import type { Line } from './lines';

interface LinesPlotProps {
  title: string;
  lines: readonly Line[];
  write(value: number): string;
  draw(canvas: Canvas): PlotOptions;
}

/** A plot of lines over time, which the keyboard reads at any of their times. */
export function LinesPlot({ title, lines, write, draw }: LinesPlotProps): JSX.Element {
  const times = useMemo(() => [...new Set(lines.flatMap((one) => one.times))].sort((a, b) => a - b), [lines]);
  const [chosen, setChosen] = useState(Infinity);
  const [focused, setFocused] = useState(false);
  const point = Math.min(chosen, times.length - 1);
  const marked = focused ? times[point] : undefined;
  const drawMarked = useCallback(
    (canvas: Canvas) => {
      const plot = draw(canvas);
      const rule = marked !== undefined && ruleX([marked], { strokeDasharray: '3 3' });
      return { ...plot, marks: [plot.marks, rule || null] };
    },
    [draw, marked],
  );

  const figure = (value: number | null = null): string => (value === null ? 'no figure' : write(value));
  const read = (at: number): string[] => [
    // In UTC, as on the axis.
    barTimeText(times[at], times.every((time) => time % DAY_MS === 0) ? DAY_MS : 0, 'crypto-spot'),
    ...lines.map(({ name, times: own, values }) => {
      const step = countBefore(own, times[at]);
      return `${name}: ${figure(own[step] === times[at] ? values[step] : null)}`;
    }),
  ];
  const endings = lines.map(({ name, values }) => `${name} ends at ${figure(values.at(-1))}`);
  return (
    <>
      <Plot label={endings.join('; ')} draw={drawMarked} />
      <ChartCursor
        label={`${title}, over time`}
        points={times.length}
        point={point}
        read={read}
        onMove={setChosen}
        onFocus={setFocused}
      />
    </>
  );
}
