import { dodgeY, dot, ruleX, ruleY, text } from '@observablehq/plot';
import { type JSX, useCallback, useMemo } from 'react';
import type { Entrant } from '../../lessons/crowd';
import { MOST_DRAWS, MOST_IN_CROWD, type SceneOf } from '../../lessons/scene';
import type { OutcomeOf } from '../../service/lessons';
import { counted } from '../../text';
import { returnFrame } from '../lab/axes';
import { FigurePanel } from '../shared/figure-panel';
import { returnText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';
import { type ControlProps, CountSliders, upTo } from './count-sliders';
import { ReturnLines } from './return-lines';

type Crowd = OutcomeOf<'crowd'>;

/** With returns along the bottom as well as up the side. */
function frameOf(canvas: Canvas): ReturnType<typeof returnFrame> {
  const frame = returnFrame(canvas);
  return { ...frame, x: { ...frame.y, grid: false, ticks: canvas.width / canvas.em / 7 } };
}

/** The first period beside the strategy, or the second beside the first's champion. */
function Swarm({
  outcome: { crowd, summary, line },
  period,
}: {
  outcome: Crowd;
  period: keyof Entrant;
}): JSX.Element {
  const { median, best, worst } = summary[period];
  const [name, mark] =
    period === 'first' ? [line.name, summary.first.strategy] : ['The champion', summary.champion.second];
  const caption = `${name} ${returnText(mark)}`;
  const draw = useCallback(
    (canvas: Canvas) => {
      const { colours, em, width, height } = canvas;
      // The crowd takes about a fifth of the frame, however large it is.
      const r = Math.min(1.1 * em, Math.sqrt(((width - 4 * em) * (height - 6 * em)) / crowd.length / 24));
      const side =
        mark > median ? ({ textAnchor: 'end', dx: -8 } as const) : ({ textAnchor: 'start', dx: 8 } as const);
      return {
        ...frameOf(canvas),
        marginLeft: 2.4 * em,
        y: undefined,
        marks: [
          dot(
            crowd,
            dodgeY('middle', {
              x: period,
              r,
              stroke: colours.muted,
              fill: (one: Entrant) => (one[period] > mark ? colours.accent : colours.panel),
            }),
          ),
          ruleX([mark], { stroke: colours.warn, strokeWidth: 3 }),
          text([caption], {
            x: [mark],
            frameAnchor: 'top',
            ...side,
            fill: colours.warn,
            fontWeight: 600,
          }),
        ],
      };
    },
    [crowd, period, mark, median, caption],
  );
  return (
    <FigurePanel
      title={`${counted(crowd.length, 'random trader')}${period === 'first' ? '' : ', second period'}`}
      aside="Filled ones did better"
      rows={() => [['Trader', 'Net return'], ...crowd.map((one, place) => [place + 1, one[period]])]}
    >
      <Plot label={`From ${returnText(worst)} to ${returnText(best)}. ${caption}`} draw={draw} />
    </FigurePanel>
  );
}

function Rematch({ outcome: { crowd, summary } }: { outcome: Crowd }): JSX.Element {
  const draw = useCallback(
    (canvas: Canvas) => {
      const { colours, em } = canvas;
      const frame = frameOf(canvas);
      const bar = { stroke: colours.muted, strokeDasharray: '4 4' };
      return {
        ...frame,
        marginTop: 2.6 * em,
        marginBottom: 3.6 * em,
        x: { ...frame.x, label: 'First period' },
        y: { ...frame.y, label: 'Second period' },
        marks: [
          ruleX([summary.first.bar], bar),
          ruleY([summary.second.bar], bar),
          dot(crowd, {
            x: 'first',
            y: 'second',
            r: em / 2.6,
            stroke: colours.muted,
            fill: ({ first }: Entrant) => (first >= summary.first.bar ? colours.accent : colours.panel),
          }),
          text(['won both'], { frameAnchor: 'top-right', fill: colours.text, fontWeight: 600 }),
        ],
      };
    },
    [crowd, summary],
  );
  const { again, count } = summary.winners;
  return (
    <FigurePanel
      title="First period against second"
      aside="Filled ones won the first"
      rows={() => [['First period', 'Second period'], ...crowd.map(({ first, second }) => [first, second])]}
    >
      <Plot label={`${again} of the first period's ${count} winners won the second`} draw={draw} />
    </FigurePanel>
  );
}

export function CrowdPanels({ outcome, names }: { outcome: Crowd; names: string[] }): JSX.Element {
  const lines = useMemo(() => [outcome.line], [outcome]);
  return (
    <>
      {names.includes('strategy') && <ReturnLines title="Return so far" lines={lines} />}
      {names.includes('crowd') && <Swarm outcome={outcome} period="first" />}
      {names.includes('champion') && <Swarm outcome={outcome} period="second" />}
      {names.includes('rematch') && <Rematch outcome={outcome} />}
    </>
  );
}

const COUNTS = {
  size: {
    label: 'Crowd',
    stops: [8, 12, 20, 40, 60, 80, 100, 140, MOST_IN_CROWD],
    text: (size: number) => counted(size, 'trader'),
  },
  draw: { label: 'Another crowd', stops: upTo(1, MOST_DRAWS), text: (draw: number) => `draw ${draw}` },
};

export function CrowdControls(props: ControlProps<SceneOf<'crowd'>>): JSX.Element {
  return <CountSliders counts={COUNTS} {...props} />;
}
