import type { JSX } from 'react';
import { windowOf } from '../../compare/averages';
import { failuresOf, mostlyFailed } from '../../compare/failures';
import type { Standing } from '../../compare/leaderboard';
import type { MetricId } from '../../compare/metrics';
import { isWhole } from '../../compare/scorecard';
import type { RunWindow } from '../../compare/windows';
import { counted, decimal } from '../../text';
import { CutoffBadge } from '../contamination/cutoff-badge';
import { Badge } from '../shared/callout';
import { NO_FIGURE, ratioText, toneOf } from '../shared/format';
import { hrefOf } from '../shared/route';
import { Swatch } from './swatch';
import type { LuckColumn } from './use-luck-column';
import { amountText, isFraction, metricText, notWholeText } from './wording';

/** The others' spreads are in their tooltips and the CSV. */
const WITH_SPREAD: MetricId[] = ['totalReturn', 'maxDrawdown'];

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
        <span className="muted small"> ±{decimal(spread * (isFraction(metric) ? 100 : 1), 2)}</span>
      )}
    </td>
  );
}

/** Over the span of all the real days that it is ranked on. */
function SeenDates({ cards }: Pick<Standing, 'cards'>): JSX.Element | null {
  const agent = cards.at(0)?.run.setup.agent;
  if (!agent || !('model' in agent)) return null;
  const real = cards.filter(({ run }) => !run.generatedMarket);
  const days = real.flatMap(({ run: { setup } }) => [setup.start, setup.end]).sort();
  const [start, end] = [days[0], days.at(-1)];
  if (!end) return null;
  const connection = agent.kind === 'llm' ? agent.connection : '';
  return <CutoffBadge model={agent.model} connection={connection} window={{ start, end }} origin="real" />;
}

export interface BoardProps {
  windows: RunWindow[];
  /** The key of the entrant that each colour draws. */
  slots: (string | undefined)[];
  onToggle(key: string): void;
  luck?: LuckColumn;
}

export function BoardRow({
  standing,
  metrics,
  windows,
  slots,
  onToggle,
  luck,
}: BoardProps & { standing: Standing; metrics: MetricId[] }): JSX.Element {
  const { entrant, cards, figures, composite, rank } = standing;
  const { key, label, baseline, runs } = entrant;
  const place = slots.indexOf(key);
  const notWhole = notWholeText(runs);
  const copies = runs.filter(isWhole).length - entrant.cards.length;
  return (
    <tr>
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
          <span className="entrant">
            <span className={baseline ? 'muted' : undefined}>
              {!baseline && runs.length === 1 ? (
                <a href={hrefOf({ screen: 'workbench', runId: runs[0].id })}>{label}</a>
              ) : (
                label
              )}
            </span>
            {baseline && <Badge>baseline</Badge>}
            <SeenDates cards={cards} />
            {mostlyFailed(failuresOf(cards)) && <Badge tone="down">mostly failed</Badge>}
            {notWhole && <Badge tone="warn">{notWhole}</Badge>}
            {copies > 0 && !baseline && (
              <Badge title="The same set-up with the same result counts once.">
                {counted(copies, 'duplicate')}
              </Badge>
            )}
          </span>
        </span>
      </th>
      <td>{cards.length}</td>
      {figures ? (
        <>
          <td>{ratioText(composite)}</td>
          {luck && <td title={luck.get(key)?.title}>{luck.get(key)?.text}</td>}
          {metrics.map((metric) => (
            <FigureCell key={metric} metric={metric} figure={figures[metric]} />
          ))}
        </>
      ) : (
        <td colSpan={metrics.length + (luck ? 2 : 1)} className="muted words">
          Not ranked:{' '}
          {windows.length > 1
            ? `it has finished ${new Set(cards.map(windowOf)).size} of these windows`
            : 'it has no whole run in this window'}
          .
        </td>
      )}
    </tr>
  );
}
