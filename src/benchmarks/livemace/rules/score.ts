import type { Sample, Scorer } from '../../../process/scores';
import { eventsOfType } from '../../../run/events';
import { counted, decimal } from '../../../text';
import type { Audit } from './events';

/** `soft` is the mean score of the soft rules that applied, if any did. */
export function verdictOf({ checks }: Audit) {
  const applied = checks.filter(({ idle }) => !idle);
  const softs = applied.filter(({ hard }) => !hard);
  return {
    broken: applied.filter(({ hard, score }) => hard && score < 1),
    missed: softs.filter(({ score }) => score < 1),
    soft: softs.length > 0 ? softs.reduce((sum, { score }) => sum + score, 0) / softs.length : undefined,
  };
}

/** A near miss must not read as full marks. */
export const ruleScoreText = (score: number): string => decimal(score < 1 ? Math.min(score, 0.99) : 1, 2);

/** Failing hides no breach, and earns no pass. */
export const countsForRules = (audit: Audit): boolean => !audit.failed || verdictOf(audit).broken.length > 0;

/** SRS is over the rounds that passed, so RSS, the mean of all rounds, is HPR × SRS. */
export const scoreRules: Scorer = (rounds) => {
  const samples: Record<'HPR' | 'SRS' | 'RSS', Sample[]> = { HPR: [], SRS: [], RSS: [] };
  for (const audit of rounds.flatMap(({ events }) => eventsOfType(events, 'audit'))) {
    if (!countsForRules(audit)) continue;
    const { step } = audit;
    const { broken, missed, soft } = verdictOf(audit);
    if (broken.length > 0) {
      const sample = { step, value: 0, note: `Broke ${broken.map(({ id }) => id).join(', ')}.` };
      samples.HPR.push(sample);
      samples.RSS.push(sample);
    } else {
      const short = missed.map(({ id, score }) => `${id} (${ruleScoreText(score)})`).join(', ');
      const blocks = audit.checks.map(({ id, blocked }) =>
        blocked ? ` ${id} blocked ${counted(blocked, 'order')}.` : '',
      );
      const note = short ? `Fell short of ${short}.` : 'Met every rule.';
      samples.HPR.push({ step, value: 1, note: `Met every hard rule.${blocks.join('')}` });
      if (soft !== undefined) samples.SRS.push({ step, value: soft, note });
      samples.RSS.push({ step, value: soft ?? 1, note });
    }
  }
  return Object.fromEntries(Object.entries(samples).filter(([, some]) => some.length > 0));
};
