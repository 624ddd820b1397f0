import { type PlotOptions, ruleX } from '@observablehq/plot';
import { Fragment, type JSX, useCallback, useMemo, useState } from 'react';
import { countBefore, DAY_MS } from '../../market/time';
import { ChartCursor } from '../shared/chart-cursor';
import { barTimeText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';
import type { Line } from './lines';
import { Swatch } from './swatch';

/** More names than these would cover the plot, so their swatches stand for them. */
const MOST_NAMED = 3;

/** A time that the screen has selected and marks, for the keys to move. */
export interface Selected {
  time: number;
  select(time: number): void;
}

interface LinesPlotProps {
  selected?: Selected;
  title: string;
  lines: readonly Line[];
  write(value: number): string;
  draw(canvas: Canvas): PlotOptions;
}

/** A plot of lines over time, which the keyboard reads at any of their times. */
export function LinesPlot({ title, lines, write, draw, selected }: LinesPlotProps): JSX.Element {
  const [chosen, setChosen] = useState(Infinity);
  const [focused, setFocused] = useState(false);
  // Merging long lines is slow, so until the keyboard comes any one of them stands in.
  const times = useMemo(
    () =>
      focused
        ? [...new Set(lines.flatMap((one) => one.times))].sort((a, b) => a - b)
        : (lines.find((one) => one.times.length > 0)?.times ?? []),
    [lines, focused],
  );
  const point = Math.min(selected ? countBefore(times, selected.time) : chosen, times.length - 1);
  const marked = focused && !selected ? times[point] : undefined;
  const drawMarked = useCallback(
    (canvas: Canvas) => {
      const plot = draw(canvas);
      const rule = marked !== undefined && ruleX([marked], { strokeDasharray: '3 3' });
      return { ...plot, marks: [plot.marks, rule || null] };
    },
    [draw, marked],
  );

  const figure = (value: number | null = null): string => (value === null ? 'no figure' : write(value));
  // In UTC, as on the axis.
  const when = (at: number): string =>
    barTimeText(times[at], times.every((time) => time % DAY_MS === 0) ? DAY_MS : 0, 'crypto-spot');
  const figureAt = ({ times: own, values }: Line, at: number): string => {
    const step = countBefore(own, times[at]);
    return figure(own[step] === times[at] ? values[step] : null);
  };
  const endings = lines.map(({ name, values }) => `${name} ends at ${figure(values.at(-1))}`);
  return (
    <>
      <Plot label={endings.join('; ')} draw={drawMarked} />
      <ChartCursor
        label={`${title}, over time`}
        points={times.length}
        point={point}
        read={(at) => [when(at), ...lines.map((one) => `${one.name}: ${figureAt(one, at)}`)]}
        show={(at) => [
          when(at),
          ...lines.map((one) => (
            <Fragment key={one.name}>
              <Swatch place={one.place} dashed={one.dashed} />
              {lines.length <= MOST_NAMED && <i className="clip">{one.name}</i>}
              {figureAt(one, at)}
            </Fragment>
          )),
        ]}
        onMove={(to) => (selected ? selected.select(times[to]) : setChosen(to))}
        onFocus={setFocused}
      />
    </>
  );
}
