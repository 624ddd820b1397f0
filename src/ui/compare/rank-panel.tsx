import { type JSX, useCallback, useMemo } from 'react';
import { leadChanges, ranksOverTime } from '../../compare/ranks';
import { counted } from '../../text';
import type { Canvas } from '../shared/plot';
import { type Line, LinesPanel, lineMarks, timeFrame } from './lines';

const rankText = (rank: number): string => `rank ${rank}`;

interface RankPanelProps {
  title: string;
  scores: readonly Line[];
  /** In place of the changes of lead. */
  aside?: string;
}

/** Ranks lines of any score, the highest first. They must share their times. */
export function RankPanel({ title, scores, aside }: RankPanelProps): JSX.Element {
  const { lines, changes } = useMemo(() => {
    const ranks = ranksOverTime(scores.map(({ values }) => values));
    return {
      lines: scores.map((line, place) => ({ ...line, values: ranks[place], band: undefined })),
      changes: leadChanges(ranks),
    };
  }, [scores]);
  const draw = useCallback(
    (canvas: Canvas) => ({
      ...timeFrame(canvas, lines),
      marginLeft: 2.8 * canvas.em,
      y: {
        label: null,
        grid: true,
        tickSize: 0,
        domain: [lines.length + 0.3, 0.7],
        ticks: lines.map((_, place) => place + 1),
        tickFormat: String,
      },
      marks: lineMarks(lines, canvas.colours, rankText, 'bump-x'),
    }),
    [lines],
  );
  return (
    <LinesPanel
      title={title}
      aside={aside ?? `${counted(changes, 'change')} of lead`}
      lines={lines}
      column="Rank"
      write={rankText}
      draw={draw}
    />
  );
}
