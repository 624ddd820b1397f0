import { type JSX, useState } from 'react';
import { windowOf } from '../../compare/averages';
import type { Standing } from '../../compare/leaderboard';
import { METRIC_IDS, METRICS, type MetricId } from '../../compare/metrics';
import { isWhole, leagueOf } from '../../compare/scorecard';
import type { RunWindow } from '../../compare/windows';
import { counted } from '../../text';
import { Badge } from '../shared/callout';
import { NO_FIGURE, ratioText, toneOf } from '../shared/format';
import { hrefOf } from '../shared/route';
import type { Cell } from '../shared/save';
import { type Order, SortHeading, sortedBy } from '../shared/sorting';
import { Swatch } from './lines';
import { amountText, metricText, notWholeText } from './wording';

const LEADING = {
  Rank: ({ rank }) => rank,
  Entrant: ({ entrant }) => entrant.label,
  Runs: ({ cards }) => cards.length,
  Composite: ({ composite }) => composite,
} satisfies Record<string, (standing: Standing) => Cell>;
type Column = keyof typeof LEADING | MetricId;

const isMetric = (column: Column): column is MetricId => column in METRICS;

/** The others' spreads are in their tooltips and the CSV. */
const WITH_SPREAD: MetricId[] = ['totalReturn', 'maxDrawdown', 'sortino'];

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

function FigureCell({
  metric,
  figure,
}: {
  metric: MetricId;
  figure: NonNullable<Standing['figures']>[MetricId];
}): JSX.Element {
  const { mean, spread, undefinedIn } = figure;
  const notes = [
    spread !== null && `± ${amountText(metric, spread)} over seeds.`,
    undefinedIn > 0 && `Undefined or unknown in ${counted(undefinedIn, 'run')}.`,
  ];
  return (
    <td title={notes.filter(Boolean).join(' ')}>
      <span className={metric === 'totalReturn' ? toneOf(mean ?? 0) : undefined}>
        {metricText(metric, mean)}
      </span>
      {mean !== null && undefinedIn > 0 && <span className="warn">*</span>}
      {spread !== null && WITH_SPREAD.includes(metric) && (
        <span className="muted small"> ±{amountText(metric, spread)}</span>
      )}
    </td>
  );
}

interface BoardTableProps {
  standings: Standing[];
  windows: RunWindow[];
  /** The key of the entrant that each colour draws. */
  slots: (string | undefined)[];
  onToggle(key: string): void;
}

export function BoardTable({ standings, windows, slots, onToggle }: BoardTableProps): JSX.Element {
  const [order, setOrder] = useState<Order<Column>>({ column: 'Rank', descending: false });
  const metrics = METRIC_IDS.filter((metric) =>
    standings.some(
      ({ entrant, figures }) =>
        figures && figures[metric].mean !== null && !(entrant.baseline && !figures[metric].mean),
    ),
  );
  const { column, descending } = order;
  const rows = sortedBy(
    sortedBy(standings, ({ figures }) => figures?.totalReturn.mean, true),
    isMetric(column) ? ({ figures }) => figures?.[column].mean : LEADING[column],
    descending,
  );
  const row = ({ entrant, cards, figures, composite, rank }: Standing): JSX.Element => {
    const { key, label, baseline, runs } = entrant;
    const place = slots.indexOf(key);
    const notWhole = notWholeText(runs);
    const copies = runs.filter(isWhole).length - entrant.cards.length;
    return (
      <tr key={key}>
        <td title={figures && rank === null ? 'With no Sortino ratio there is no composite.' : undefined}>
          {rank ?? NO_FIGURE}
        </td>
        <th>
          <span className="row">
            <input
              type="checkbox"
              aria-label={`Draw ${label}`}
              checked={place >= 0}
              disabled={!figures || (place < 0 && !slots.includes(undefined))}
              onChange={() => onToggle(key)}
            />
            {place >= 0 ? <Swatch place={place} dashed={baseline} /> : <span className="swatch" />}
            <span className={baseline ? 'clip muted' : 'clip'} title={label}>
              {!baseline && runs.length === 1 ? (
                <a href={hrefOf({ screen: 'workbench', runId: runs[0].id })}>{label}</a>
              ) : (
                label
              )}
            </span>
            {baseline && <Badge>baseline</Badge>}
            {notWhole && <Badge tone="warn">{notWhole}</Badge>}
            {copies > 0 && !baseline && (
              <Badge title="The same set-up with the same result counts once.">
                {counted(copies, 'duplicate')}
              </Badge>
            )}
          </span>
        </th>
        <td>{cards.length}</td>
        {figures ? (
          <>
            <td>{ratioText(composite)}</td>
            {metrics.map((metric) => (
              <FigureCell key={metric} metric={metric} figure={figures[metric]} />
            ))}
          </>
        ) : (
          <td colSpan={metrics.length + 1} className="muted words">
            Not ranked:{' '}
            {windows.length > 1
              ? `it has finished ${new Set(cards.map(windowOf)).size} of these windows`
              : 'it has no whole run in this window'}
            .
          </td>
        )}
      </tr>
    );
  };
  return (
    <table className="table ruled">
      <thead>
        <tr>
          {[...(Object.keys(LEADING) as Column[]), ...metrics].map((one) => (
            <SortHeading
              key={one}
              column={one}
              order={order}
              onOrder={setOrder}
              highFirst={
                isMetric(one) ? METRICS[one].better !== 'lower' : one === 'Composite' || one === 'Runs'
              }
              title={isMetric(one) ? METRICS[one].about : undefined}
            >
              {isMetric(one) ? METRICS[one].name : one}
            </SortHeading>
          ))}
        </tr>
      </thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  );
}
