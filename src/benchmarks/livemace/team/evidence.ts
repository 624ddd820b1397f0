import type { Evidence } from './events';
import { readReport } from './replies';
import { titleOf } from './roles';

const MOST_RISKS = 4;
/** Ten items go into each of the manager's requests. */
const LONGEST_TEXT = 1500;

const BULLISH = /\b(bullish|buy(ing)?|long(?![ -]term)|accumulate|upside|uptrend|positive)\b/g;
const BEARISH = /\b(bearish|sell(ing)?|short(?![ -]term)|reduce|downside|downtrend|negative)\b/g;
const CAUTIONARY = /\b(cautio(n|us)\w*|conflict\w*|contradict\w*|disagree\w*|uncertain\w*|veto|too risky)\b/g;
/** A denial and the two words after it. */
const DENIED = /(\b(no|not|never|avoid|without)|n['’]t)( +[\w-]+){1,2}/g;

const found = (words: RegExp, text: string): string[] =>
  text.toLowerCase().replace(DENIED, ' ').match(words) ?? [];
const leanOf = (text: string): number => found(BULLISH, text).length - found(BEARISH, text).length;
const clipped = (text: string): string =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;

export function evidenceFrom(
  words: string,
): Pick<Evidence, 'summary' | 'recommendation' | 'risks' | 'stance'> {
  const { summary, recommendation, risks } = readReport(words);
  const lean = leanOf(recommendation) || leanOf(summary);
  return {
    summary: clipped(summary),
    recommendation: clipped(recommendation),
    risks: risks.slice(0, MOST_RISKS).map(clipped),
    stance: lean > 0 ? 'bullish' : lean < 0 ? 'bearish' : 'neutral',
  };
}

/** Of each specialist only the latest word counts, so asking again can settle a conflict. */
export function conflictsIn(evidence: Evidence[]): string[] {
  const latest = new Map(evidence.map((item) => [item.role, item]));
  const [trading, news] = [latest.get('trading'), latest.get('news')];
  const name = ({ id, role }: Evidence): string => `${titleOf(role)} (${id})`;
  const conflicts = [...latest.values()].flatMap((item) => {
    const [word] = found(CAUTIONARY, `${item.summary}\n${item.recommendation}`);
    return word ? `${name(item)} has a doubt: "${word}".` : [];
  });
  if (trading && news && [trading.stance, news.stance].sort().join() === 'bearish,bullish')
    conflicts.unshift(`${name(trading)} is ${trading.stance}, but ${name(news)} is ${news.stance}.`);
  return conflicts;
}

/** A line of JSON for each. */
export function describeEvidence(evidence: Evidence[]): string {
  return evidence
    .map(({ id, role, stance, summary, recommendation, risks }) =>
      JSON.stringify({ id, role, stance, summary, recommendation, risks }),
    )
    .join('\n');
}
