import { type JSX, useState } from 'react';
import type { Standing } from '../../compare/leaderboard';
import { METRIC_IDS, METRICS, type MetricId } from '../../compare/metrics';
import { isWhole, leagueOf } from '../../compare/scorecard';
import { MEANINGS } from '../../process/meanings';
import type { Cell } from '../shared/save';
import { type Order, SortHeading, sortedBy } from '../shared/sorting';
import { type BoardProps, BoardRow } from './board-row';

const LEADING = {
  Rank: ({ rank }) => rank,
  Entrant: ({ entrant }) => entrant.label,
  Runs: ({ cards }) => cards.length,
  Composite: ({ composite }) => composite,
} satisfies Record<string, (standing: Standing) => Cell>;
const LUCK = 'Luck percentile';
type Column = keyof typeof LEADING | typeof LUCK | MetricId;

const isMetric = (column: Column): column is MetricId => column in METRICS;

export function csvRows(standings: Standing[], windows: string): Cell[][] {
  const headings = METRIC_IDS.flatMap((metric) => [
    METRICS[metric].name,
    `${METRICS[metric].name}, deviation over seeds`,
  ]);
  return [
    [...Object.keys(LEADING), ...headings, 'Baseline', 'Runs not whole', 'Terms', 'Windows'],
    ...sortedBy(standings, LEADING.Rank, false).map((standing) => {
      const { entrant, figures } = standing;
      return [
        ...Object.values(LEADING).map((cell) => cell(standing)),
        ...METRIC_IDS.flatMap((metric) => [figures?.[metric].mean, figures?.[metric].spread]),
        entrant.baseline ? 'yes' : 'no',
        entrant.runs.filter((run) => !isWhole(run)).length,
        leagueOf(entrant.runs[0]),
        windows,
      ];
    }),
  ];
}

export function BoardTable({ standings, ...board }: BoardProps & { standings: Standing[] }): JSX.Element {
  const [order, setOrder] = useState<Order<Column>>({ column: 'Rank', descending: false });
  // A baseline's zero is no reason for a column.
  // Process scores have a tab of their own.
  const metrics = METRIC_IDS.filter(
    (metric) =>
      !(metric in MEANINGS) &&
      standings.some(
        ({ entrant, figures }) =>
          figures && figures[metric].mean !== null && !(entrant.baseline && !figures[metric].mean),
      ),
  );
  const { column, descending } = order;
  const cellOf = (standing: Standing): Cell => {
    if (column === LUCK) return board.luck?.get(standing.entrant.key)?.percentile;
    return isMetric(column) ? standing.figures?.[column].mean : LEADING[column](standing);
  };
  const columns = [...Object.keys(LEADING), ...(board.luck ? [LUCK] : []), ...metrics] as Column[];
  const rows = sortedBy(
    sortedBy(standings, ({ figures }) => figures?.totalReturn.mean, true),
    cellOf,
    descending,
  );
  return (
    <table className="table ruled">
      <thead>
        <tr>
          {columns.map((one) => (
            <SortHeading
              key={one}
              column={one}
              order={order}
              onOrder={setOrder}
              highFirst={
                isMetric(one) ? METRICS[one].better !== 'lower' : one !== 'Rank' && one !== 'Entrant'
              }
              title={isMetric(one) ? METRICS[one].about : undefined}
            >
              {isMetric(one) ? METRICS[one].name : one}
            </SortHeading>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((standing) => (
          <BoardRow key={standing.entrant.key} standing={standing} metrics={metrics} {...board} />
        ))}
      </tbody>
    </table>
  );
}
