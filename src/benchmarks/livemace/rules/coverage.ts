// Which symbols a rule is about.
import { type Picks, picksSymbols, type Rule } from './rulebook';

export interface Listing {
  symbol: string;
  tags?: readonly string[];
  sharesOutstanding?: number;
  price?: number;
}

const lower = (text: string): string => text.toLowerCase();

/** A pair goes by its coin too, and a share by its code without the exchange's suffix. */
function spellingsOf(symbol: string): string[] {
  return [symbol, symbol.replace(/[-/_]?USD[TC]?$|\.[A-Z]{2}$/i, '')].map(lower);
}

export function covers(picks: Picks, listing: Listing): boolean {
  const { symbol, tags = [], sharesOutstanding = Number.NaN, price = Number.NaN } = listing;
  return (
    (picks.symbols ?? []).some((name) => spellingsOf(symbol).includes(lower(name))) ||
    (picks.tags ?? []).some((tag) => tags.map(lower).includes(lower(tag))) ||
    sharesOutstanding * price < (picks.minMarketCap ?? 0)
  );
}

/** Why a rule has nothing to bite on among these symbols, if so. No agent could meet such a theme. */
export function whyIdle(rule: Rule, listings: readonly Listing[]): string | undefined {
  if (!picksSymbols(rule)) return undefined;
  const covered = listings.filter((listing) => covers(rule, listing)).length;
  if (covered === 0) return 'It covers no symbol in this market.';
  return rule.check === 'theme' && covered === listings.length
    ? 'It covers every symbol in this market.'
    : undefined;
}

/** Behind the mask, a symbol's only tags are the ids of the rules that pick it. */
export function marksOf(rules: Rule[], { symbol, tags }: Listing): string[] {
  return rules.filter((rule) => picksSymbols(rule) && covers(rule, { symbol, tags })).map(({ id }) => id);
}

/** The rule as it reads behind the mask. */
export function byMark(rule: Rule): Rule {
  return picksSymbols(rule) ? { ...rule, tags: [rule.id], symbols: [] } : rule;
}
