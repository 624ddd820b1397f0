import type { Fill } from '../../../exchange/events';
import { levelsFor, takenFromLevels } from '../../../exchange/sweep';
import { counted } from '../../../text';

export function describeFillPath(fill: Fill): string {
  if (fill.via === 'resting') return 'while it waited, as the price traded through';
  if (!fill.book) return fill.via === 'recorded' ? 'as recorded' : 'at the quote';
  const shares = takenFromLevels(levelsFor(fill.book, fill.side), fill.book.taken, fill.quantity);
  const levels = shares.filter((size) => size > 0).length;
  return levels === 0 ? 'past the book' : `over ${counted(levels, 'level')}`;
}
