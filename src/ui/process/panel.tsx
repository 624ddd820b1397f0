// What the Process view's panels share.
import type { JSX, ReactNode } from 'react';
import type { Entrant } from '../../compare/entrants';
import type { Scorecard } from '../../compare/scorecard';
import { scoresFor } from '../../process/meanings';
import { meanAcross } from '../../process/over-time';
import type { ScoreId } from '../../process/scores';
import type { BenchmarkId } from '../../run/spec';
import { Swatch } from '../compare/swatch';
import type { Inquiry } from './process-dialog';
import type { Process } from './use-process';
import { coverageText, gapText, madeNoCall, scoreText } from './wording';

export interface PanelProps {
  /** Those with whole runs that have process scores. */
  entrants: Entrant[];
  process: Process;
  onOpen(inquiry: Inquiry): void;
}

export const benchmarkOf = ({ runs: [run] }: Entrant): BenchmarkId => run.setup.benchmark;

/** Its label without what all of one configuration's entrants share. */
export function nameAmong(entrant: Entrant, rivals: Entrant[]): string {
  const partsOf = ({ label }: Entrant): string[] => label.split(' · ');
  const tells = (part: string): boolean => rivals.some((rival) => !partsOf(rival).includes(part));
  return partsOf(entrant)
    .filter((part, place) => place === 0 || tells(part))
    .join(' · ');
}

/** Of one configuration's entrants. An agent outside the scaffold has only some. */
export function scoresAmong(rivals: Entrant[]): ScoreId[] {
  return rivals
    .map(({ runs }) => scoresFor(runs[0].setup))
    .reduce((most, own) => (own.length > most.length ? own : most));
}

export function meanScore({ readings }: Process, cards: Scorecard[], id: ScoreId): number | null {
  return meanAcross(cards, ({ run }) => readings.get(run.id)?.scores[id]);
}

/** A mean over runs, which opens them. */
export function ScoreButton({
  process,
  onOpen,
  cards,
  id,
  owner,
}: Omit<PanelProps, 'entrants'> & { cards: Scorecard[]; id: ScoreId; owner: string }): JSX.Element {
  const readings = cards.flatMap(({ run }) => process.readings.get(run.id) ?? []);
  const score = madeNoCall(id, readings) ? null : meanScore(process, cards, id);
  const having = readings.filter(({ scores }) => typeof scores[id] === 'number').length;
  const text = score === null ? gapText(id, readings) : scoreText(id, score);
  const coverage = madeNoCall(id, readings) ? undefined : coverageText(id, readings);
  return (
    <button
      type="button"
      className={score === null ? 'text-button small' : 'link-button'}
      aria-label={`${id} of ${owner}: ${text}${coverage ? `, over ${coverage}` : ''}`}
      onClick={() => onOpen({ runs: cards.map(({ run }) => run), score: id })}
    >
      {text}
      {score !== null && having < cards.length && (
        <span className="warn small" title="Only these runs have the score.">
          {' '}
          {having}/{cards.length}
        </span>
      )}
      {coverage && <span className="warn small score-coverage"> {coverage}</span>}
    </button>
  );
}

interface LegendProps extends PanelProps {
  ids: ScoreId[];
  /** In the order of their colours, with the runs behind each score. */
  rows: { name: string; cards: Scorecard[][] }[];
}

/** Under a chart, it names the colours and opens the figures. */
export function Legend({ ids, rows, ...props }: LegendProps): JSX.Element {
  return (
    <div className="process-legend">
      <table className="table">
        <thead>
          <tr>
            <td />
            {ids.map((id) => (
              <th key={id}>{id}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, cards }, place) => (
            <tr key={name}>
              <th scope="row">
                <Swatch place={place} /> {name}
              </th>
              {ids.map((id, at) => (
                <td key={id}>
                  {cards[at].length > 0 ? (
                    <ScoreButton {...props} cards={cards[at]} id={id} owner={name} />
                  ) : (
                    <span className="muted small">no run</span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Lacking({ title, children }: { title: string; children: ReactNode }): JSX.Element {
  return (
    <section className="panel lacking" aria-label={title}>
      <div className="panel-head">
        <h2>{title}</h2>
      </div>
      <p className="muted">{children}</p>
    </section>
  );
}
