import type { Sample, Scorer } from '../../../process/scores';
import { eventsOfType } from '../../../run/events';
import { counted } from '../../../text';
import type { MemoryUse } from './events';

/** Counts by round, which add up to the run's. */
export const scoreMemory: Scorer = (rounds) => {
  if (rounds.length === 0) return {};
  const count = (actions: MemoryUse['action'][], noteOf: (uses: MemoryUse[]) => string): Sample[] =>
    rounds.map(({ step, events }) => {
      const uses = eventsOfType(events, 'memory').filter(({ action }) => actions.includes(action));
      return { step, value: uses.length, note: uses.length > 0 ? noteOf(uses) : undefined };
    });
  return {
    searches: count(
      ['searched'],
      (uses) => `Found ${counted(uses.flatMap(({ found }) => found).length, 'lesson')}.`,
    ),
    additions: count(['added', 'rejected'], (uses) => {
      const rejected = uses.filter(({ action }) => action === 'rejected').length;
      return `${uses.length - rejected} kept, ${counted(rejected, 'duplicate')} rejected.`;
    }),
    stock: count(
      ['added'],
      (uses) => `The memory now holds ${counted(uses[uses.length - 1].stock, 'lesson')}.`,
    ),
  };
};
