import { findJson } from '../agents/llm/find-json';
import { readJson } from '../agents/llm/read-answer';

/** By pattern, since a reply that comes back for correction is often broken JSON. */
const SYMBOL_FIELD =
  /\b(?:(?:symbol|ticker|stock|asset)s?|stocks_need_fundamental)["']?\s*:\s*(\[[^\]]*|"[^"]*|'[^']*)/gi;
const KEYED_BY_SYMBOL = ['decisions', 'reasoning'];
const TICKER = /(?<!\w)(?:[A-Z]{1,6}|\d{6}|\d{4,5}(?=\.[A-Z]))(?:[-./=][A-Z]{1,4})?(?!\w)/g;
const NO_GUESS = /^(BUY|SELL|HOLD|CLOSE|LIMIT|STOP|LONG|SHORT|CASH|JSON|NONE|N\/A|A|I)$/;

function keysIn(text: string): string[] {
  if (!KEYED_BY_SYMBOL.some((field) => text.includes(field))) return [];
  return [...findJson(text)].flatMap(({ start, end }) => {
    const reply = Object(readJson(text.slice(start, end)));
    return KEYED_BY_SYMBOL.flatMap((field) =>
      typeof reply[field] === 'object' ? Object.keys(reply[field] ?? {}) : [],
    );
  });
}

/** What a model gave as a symbol in a reply or a tool call, aliases aside. */
export function guessesIn(text: string): string[] {
  const given = [...[...text.matchAll(SYMBOL_FIELD)].map(([, value]) => value), ...keysIn(text)];
  return (given.join(' ').match(TICKER) ?? []).filter((word) => !NO_GUESS.test(word));
}
