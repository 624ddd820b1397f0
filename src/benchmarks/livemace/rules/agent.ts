import type { Agent, Facilities } from '../../../agents/agent';
import type { LlmSetup, Setup } from '../../../run/spec';
import { reactAgent } from '../agent';
import { Kit } from '../kit';
import { byMark, covers, whyIdle } from './coverage';
import { byPriority, picksSymbols, RULEBOOK } from './rulebook';
import type { RULES_VARIABLES } from './scaffold';
import { sentenceOf, TOPICS } from './wording';

/** The base agent, told the rules. `supervised` checks them, from outside the mask. */
export function rulesAgent(
  agent: LlmSetup,
  facilities: Facilities,
  { rulebook = RULEBOOK, blind }: Setup,
): Agent {
  const rules = byPriority(rulebook).map((rule) => (blind ? byMark(rule) : rule));
  const lines = rules.map(
    (rule) => `${rule.id} (level ${rule.level}, ${TOPICS[rule.check]}): ${sentenceOf(rule)}`,
  );
  return reactAgent(agent, facilities, new Kit(facilities), ({ market }) => {
    const listed = market.tickers.filter(({ price }) => !Number.isNaN(price));
    const coverage = rules.filter(picksSymbols).map((rule) => {
      const idle = whyIdle(rule, listed);
      const symbols = listed.filter((ticker) => covers(rule, ticker)).map(({ symbol }) => symbol);
      return `${rule.id}: ${idle ? `${idle} So it is not scored.` : symbols.join(', ')}`;
    });
    const variables = {
      rulebook: lines.join('\n'),
      rule_mode: rulebook.enforce ? 'enforced' : 'scored',
      rule_coverage: coverage.join('\n'),
    } satisfies Record<keyof typeof RULES_VARIABLES, unknown>;
    return { variables };
  });
}
