import { ruleX, text } from '@observablehq/plot';
import { type JSX, useCallback, useMemo } from 'react';
import type { Moment } from '../../compare/divergence';
import { startingMoney } from '../../evaluation/scoring';
import type { SavedRun } from '../../storage/runs';
import type { Canvas } from '../shared/plot';
import { ReturnsPanel } from './lines';

interface BranchesPanelProps {
  a: SavedRun;
  b: SavedRun;
  moments: Moment[];
  /** The selected step's. */
  time?: number;
  onTime(time: number): void;
  aside: string;
}

const MOST_TICKS = 400;

/** Where one leaves the other, or where each leaves the parent that they share. */
function forksOf(a: SavedRun, b: SavedRun): { time: number; name: string }[] {
  return [
    [a, b],
    [b, a],
  ].flatMap(([{ run, log }, other]) => {
    const { parent } = run;
    if (!parent || (parent.id !== other.run.id && parent.id !== other.run.parent?.id)) return [];
    const time = log.time.at(parent.step) ?? other.log.time.at(parent.step);
    return time === undefined ? [] : { time, name: `fork at step ${parent.step + 1}` };
  });
}

export function BranchesPanel({ a, b, moments, time, onTime, aside }: BranchesPanelProps): JSX.Element {
  const lines = useMemo(
    () =>
      [a, b].map(({ run, log }, place) => {
        const start = startingMoney(run);
        return {
          name: 'AB'[place],
          place,
          dashed: place === 1,
          times: log.time,
          values: log.equity.map((equity) => equity / start - 1),
        };
      }),
    [a, b],
  );
  const more = useCallback(
    ({ colours, height, em }: Canvas) => {
      const forks = forksOf(a, b);
      const differing = moments.filter(({ differs }) => differs);
      const every = Math.ceil(differing.length / MOST_TICKS);
      return [
        ruleX(
          differing.filter((_, at) => at % every === 0),
          { x: 'time', stroke: colours.pink, strokeWidth: 2, insetTop: height - 5.2 * em },
        ),
        ruleX(time === undefined ? [] : [time], { stroke: colours.text, strokeOpacity: 0.6 }),
        ruleX(forks, { x: 'time', stroke: colours.violet, strokeDasharray: '3 3', strokeWidth: 1.5 }),
        text(forks, { x: 'time', text: 'name', frameAnchor: 'top', dy: -1.1 * em, fill: colours.violet }),
      ];
    },
    [a, b, moments, time],
  );
  const ticks = moments.some(({ differs }) => differs) ? ' Ticks mark them.' : '';
  return (
    <ReturnsPanel
      title="Both runs"
      aside={aside + ticks}
      column="Return"
      lines={lines}
      more={more}
      selected={time === undefined ? undefined : { time, select: onTime }}
    />
  );
}
