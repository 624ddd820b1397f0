import { line, ruleY } from '@observablehq/plot';
import { type JSX, useCallback } from 'react';
import { isoDate } from '../../market/time';
import type { Line } from '../../service/lessons';
import { returnFrame } from '../lab/axes';
import { runColour } from '../lab/wording';
import { FigurePanel } from '../shared/figure-panel';
import { returnText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';
import { useLook } from '../shared/presentation';

/** Each line has its own dashes as well as its own colour. */
const DASHES = ['none', '7 4', '2 3', '10 3 2 3'];

const captionOf = ({ name, returns }: Line): string => `${name} ${returnText(returns[returns.length - 1])}`;

interface ReturnLinesProps {
  title: string;
  lines: Line[];
  stepped?: boolean;
}

export function ReturnLines({ title, lines, stepped }: ReturnLinesProps): JSX.Element {
  const { colours } = useLook();
  const draw = useCallback(
    (canvas: Canvas) => ({
      ...returnFrame(canvas),
      marginBottom: 3.2 * canvas.em,
      x: { type: 'utc', label: null, tickSize: 0, ticks: canvas.width / canvas.em / 8 } as const,
      marks: [
        ruleY([0], { stroke: canvas.colours.muted, strokeOpacity: 0.5 }),
        lines.map(({ times, returns }, place) =>
          line(returns, {
            x: times,
            y: returns,
            curve: stepped ? 'step-after' : 'linear',
            stroke: runColour(place, canvas.colours),
            strokeDasharray: DASHES[place],
            strokeWidth: canvas.em / 6,
          }),
        ),
      ],
    }),
    [lines, stepped],
  );
  return (
    <FigurePanel
      title={title}
      rows={() => [
        ['Line', 'Date', 'Return'],
        ...lines.flatMap(({ name, times, returns }) =>
          times.map((time, at) => [name, isoDate(time), returns[at]]),
        ),
      ]}
    >
      <div className="keyed">
        <p className="key">
          {[...lines.entries()].map(([place, one]) => (
            <span key={place} className="row">
              <svg width="26" height="4" aria-hidden="true">
                <path
                  d="M0 2h26"
                  stroke={runColour(place, colours)}
                  strokeWidth="3"
                  strokeDasharray={DASHES[place]}
                />
              </svg>
              {captionOf(one)}
            </span>
          ))}
        </p>
        <div className="figure-body">
          <Plot label={lines.map(captionOf).join('; ')} draw={draw} />
        </div>
      </div>
    </FigurePanel>
  );
}
