import type { JSX } from 'react';
import { seedOf, windowOf } from '../../compare/averages';
import type { Standing } from '../../compare/leaderboard';
import { conventionOf } from '../../evaluation/scoring';
import { counted } from '../../text';

function seedsOf({ cards }: Standing): string {
  return [...new Set(cards.map((card) => `${windowOf(card)}/${seedOf(card)}`))].sort().join();
}

/** How to read the board, and whatever makes it less than even. */
export function BoardNotes({ standings, leftOut }: { standings: Standing[]; leftOut: number }): JSX.Element {
  const ranked = standings.filter(({ figures }) => figures);
  const figures = ranked.flatMap((standing) => Object.values(standing.figures ?? {}));
  const warnings = [
    ranked.length === 0 && 'No run has reached its last step yet.',
    leftOut > 0 && `Left out, since not everybody has finished there: ${counted(leftOut, 'window')}.`,
    new Set(ranked.map(seedsOf)).size > 1 && 'The entrants have not all had the same seeds.',
    figures.some(({ mean, undefinedIn }) => mean !== null && undefinedIn > 0) &&
      '* leaves out runs where it is undefined.',
  ];
  return (
    <p className="muted small compare-note">
      <span className="warn">{warnings.filter(Boolean).join(' ')}</span> Figures are means a run
      {figures.some(({ spread }) => spread) && ', ± the deviation over seeds'}.{' '}
      {conventionOf(standings[0].entrant.runs[0])?.logReturn && 'Returns in the table are log returns. '}
      The rank is StockBench's composite of return, drawdown and Sortino, among these rows. A lead may be
      luck: see the verdict.
    </p>
  );
}
