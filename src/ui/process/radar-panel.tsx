import { dot, line, link, type PlotOptions, text } from '@observablehq/plot';
import { type JSX, useCallback, useMemo, useState } from 'react';
import type { Entrant } from '../../compare/entrants';
import { groupBy } from '../../compare/groups';
import { scoresFor } from '../../process/meanings';
import type { ScoreId } from '../../process/scores';
import { builtInIdOf, versionIdOfRun } from '../../prompts/version';
import { runColour } from '../lab/wording';
import { FigurePanel } from '../shared/figure-panel';
import { type Canvas, Plot } from '../shared/plot';
import { Lacking, Legend, meanScore, type PanelProps } from './panel';
import { scoreText } from './wording';

const TITLE = 'Capability radar';

const AXES: [ScoreId, string][] = [
  ['TCS', 'Tool use'],
  ['MS', 'Memory'],
  ['RSS', 'Rules kept'],
  ['RAS', 'Rules audited'],
  ['OCS', 'Teamwork'],
];

/** A prompt belongs to one configuration, so those of one name make a set. */
function promptOf({ runs: [{ setup }], traits }: Entrant): string {
  const builtIn =
    setup.agent.kind === 'llm' && versionIdOfRun(setup) === builtInIdOf({ ...setup, ...setup.agent });
  return builtIn ? 'Built-in prompts' : traits.prompt;
}

const GROUPINGS = { model: ({ traits }: Entrant): string => traits.agent, prompt: promptOf };

function pointAt(axis: number, radius: number): [number, number] {
  const angle = (2 * Math.PI * axis) / AXES.length;
  return [radius * Math.sin(angle), radius * Math.cos(angle)];
}

/** A line breaks where a score is missing. */
function radarOf(shapes: (number | null)[][], { colours, width, height, em }: Canvas): PlotOptions {
  const unit = Math.max(10, Math.min((height - 5.5 * em) / 1.81, (width - 19 * em) / 1.9));
  const [across, up] = [width / 2 / unit, height / 2 / unit];
  const ring = (radii: (number | null)[]): number[][] =>
    [...radii, radii[0]].map((radius, axis) => pointAt(axis, radius ?? Number.NaN));
  return {
    margin: 0,
    x: { axis: null, domain: [-across, across] },
    y: { axis: null, domain: [0.095 - up, 0.095 + up] },
    marks: [
      [0.25, 0.5, 0.75, 1].map((radius) =>
        line(ring(AXES.map(() => radius)), { stroke: colours.line, strokeWidth: 1 }),
      ),
      link(
        AXES.map((_, axis) => pointAt(axis, 1)),
        { x1: 0, y1: 0, x2: '0', y2: '1', stroke: colours.line },
      ),
      text([0.5, 1], {
        x: 0,
        y: (radius) => radius,
        text: String,
        dx: -0.5 * em,
        dy: 0.7 * em,
        textAnchor: 'end',
      }),
      AXES.map(([id, name], axis) => {
        const [x, y] = pointAt(axis, 1);
        const known = shapes.some((shape) => shape[axis] !== null);
        return text([[x, y]], {
          text: () => `${name}\n${id}${known ? '' : ': no score'}`,
          fill: known ? colours.text : colours.muted,
          textAnchor: axis === 0 ? 'middle' : x > 0 ? 'start' : 'end',
          dx: x * 0.8 * em,
          dy: -y * 1.5 * em,
        });
      }),
      shapes.map((shape, place) => {
        const colour = runColour(place, colours);
        const fill = shape.includes(null) ? 'none' : colour;
        return [
          line(ring(shape), { stroke: colour, strokeWidth: 2, fill, fillOpacity: 0.1 }),
          dot(ring(shape), { fill: colour, r: 3.5 }),
        ];
      }),
    ],
  };
}

export function RadarPanel(props: PanelProps): JSX.Element {
  const { entrants, process } = props;
  const [by, setBy] = useState<keyof typeof GROUPINGS>('model');
  const groups = useMemo(
    () =>
      [...groupBy(entrants, GROUPINGS[by])]
        .map(([name, own]) => {
          const all = own.flatMap(({ cards }) => cards);
          const cards = AXES.map(([id]) => all.filter(({ run }) => scoresFor(run.setup).includes(id)));
          return { name, cards, shape: AXES.map(([id], axis) => meanScore(process, cards[axis], id)) };
        })
        .filter(({ cards }) => cards.flat().length > 0),
    [entrants, process, by],
  );
  const draw = useCallback(
    (canvas: Canvas) =>
      radarOf(
        groups.map(({ shape }) => shape),
        canvas,
      ),
    [groups],
  );
  if (groups.length === 0)
    return (
      <Lacking title={TITLE}>
        It needs whole runs of LiveMACE's tool use, memory, rules or multi-agent configuration.
      </Lacking>
    );
  const words = groups.map(({ name, shape }) => {
    const scores = AXES.map(
      ([id], axis) => `${id} ${shape[axis] === null ? 'missing' : scoreText(id, shape[axis])}`,
    );
    return `${name}: ${scores.join(', ')}`;
  });
  return (
    <div className="with-legend">
      <FigurePanel
        title={TITLE}
        aside={
          <select
            className="compact"
            aria-label="A shape for each"
            value={by}
            onChange={({ target }) => setBy(target.value as typeof by)}
          >
            {Object.keys(GROUPINGS).map((one) => (
              <option key={one} value={one}>
                By {one}
              </option>
            ))}
          </select>
        }
        rows={() => [[by, ...AXES.map(([id]) => id)], ...groups.map(({ name, shape }) => [name, ...shape])]}
      >
        <Plot label={words.join('; ')} draw={draw} />
      </FigurePanel>
      <Legend {...props} ids={AXES.map(([id]) => id)} rows={groups} />
    </div>
  );
}
