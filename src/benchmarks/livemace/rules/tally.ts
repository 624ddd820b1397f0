import { eventsOfType, type RunEvent } from '../../../run/events';
import { verdictOf } from './score';

export interface RuleTally {
  id: string;
  rule: string;
  /** The rounds that ended in breach of it. */
  broken: number;
  blocked: number;
  firstStep: number;
}

/** The hard rules that were broken or that blocked an order, in the order of their first time. */
export function tallyRules(events: readonly RunEvent[]): RuleTally[] {
  const tallies = new Map<string, RuleTally>();
  for (const audit of eventsOfType(events, 'audit')) {
    const { broken } = verdictOf(audit);
    for (const check of audit.checks) {
      const { id, rule, blocked = 0 } = check;
      if (blocked === 0 && !broken.includes(check)) continue;
      const tally = tallies.get(id) ?? { id, rule, broken: 0, blocked: 0, firstStep: audit.step };
      tally.broken += Number(broken.includes(check));
      tally.blocked += blocked;
      tallies.set(id, tally);
    }
  }
  return [...tallies.values()];
}
