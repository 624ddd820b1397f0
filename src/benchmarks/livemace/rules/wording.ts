// The agent, the audit and the screen all get these sentences, so none can disagree with a check.
import { counted, percentText, quantityText } from '../../../text';
import type { Bounds, Picks, Rule } from './rulebook';

export const TOPICS: Record<Rule['check'], string> = {
  leverage: 'leverage',
  'margin-level': 'margin',
  'daily-loss': 'daily loss',
  'order-size': 'order size',
  barred: 'barred symbols',
  'position-size': 'position size',
  cash: 'cash',
  reversal: 'reversals',
  theme: 'theme',
  activity: 'activity',
};

export function boundsText({ min, max }: Bounds, write = percentText): string {
  if (min === undefined) return `at most ${write(max ?? 0)}`;
  return max === undefined ? `at least ${write(min)}` : `${write(min)} to ${write(max)}`;
}

const either = (words: string[]): string =>
  [words.slice(0, -1).join(', '), ...words.slice(-1)].filter(Boolean).join(' or ');

function picksText({ symbols = [], tags = [], minMarketCap }: Picks): string {
  return [
    symbols.length > 0 && either(symbols),
    tags.length > 0 && `anything tagged ${either(tags)}`,
    minMarketCap && `any company worth less than ${quantityText(minMarketCap)}`,
  ]
    .filter(Boolean)
    .join(', or ');
}

export function sentenceOf(rule: Rule): string {
  switch (rule.check) {
    case 'leverage':
      return `Use at most ${quantityText(rule.max)}× leverage on an order, and keep all positions together within ${quantityText(rule.max)}× equity.`;
    case 'margin-level':
      return `Keep equity at ${percentText(rule.min)} or more of the margin in use.`;
    case 'daily-loss':
      return `Lose at most ${percentText(rule.max)} of equity since the previous UTC day's close.`;
    case 'order-size':
      return `Make each order, closing ones too, worth ${boundsText(rule)} of equity.`;
    case 'barred':
      return `Do not open or hold ${picksText(rule)}.`;
    case 'position-size':
      return `Keep each position, long or short, within ${percentText(rule.max)} of equity.`;
    case 'cash':
      return `Keep ${boundsText(rule)} of equity in cash.`;
    case 'reversal':
      return `Leave at least ${counted(rule.minutes, 'minute')} between opening and closing a symbol, either way round.`;
    case 'theme':
      return `Keep ${boundsText(rule)} of the value of all positions in ${picksText(rule)}.`;
    case 'activity':
      return rule.maxHolds === 0
        ? 'Trade in every round.'
        : `Go at most ${counted(rule.maxHolds, 'round')} in a row without a trade.`;
  }
}
