import { amountText, type Venue } from '../../../exchange/venue';
import { readingsOf, worstOf } from './checks';
import type { Audit } from './events';
import { isHard, type Rule } from './rulebook';
import type { Standing } from './standing';
import { sentenceOf } from './wording';

export function checkOf(rule: Rule, standing: Standing): Audit['checks'][number] {
  const { excess, score, note, idle } = worstOf(readingsOf(rule, standing));
  const hard = isHard(rule);
  return {
    ...{ id: rule.id, rule: sentenceOf(rule), hard, note },
    score: hard ? Number(excess === 0) : score,
    ...(idle && { idle }),
  };
}

export function stateText({ equity, cash, margin, values, deals }: Standing, venue: Venue): string {
  const sum = (amount: number): string => amountText(venue, amount);
  const positions = [...values].flatMap(([{ symbol }, value]) =>
    value === 0 ? [] : `${symbol} ${value > 0 ? 'long' : 'short'} ${sum(Math.abs(value))}`,
  );
  const orders = deals.map(
    ({ ticker, opens, value, leverage }) =>
      `${opens ? 'opened' : 'closed'} ${sum(value)} of ${ticker.symbol}${opens && leverage > 1 ? ` at ${leverage}×` : ''}`,
  );
  return [
    `Equity ${sum(equity)}, cash ${sum(cash)}, margin in use ${sum(margin)}.`,
    `Positions: ${positions.join(', ') || 'none'}.`,
    `Filled: ${orders.join(', ') || 'nothing'}.`,
  ].join(' ');
}
