import type { Dataset } from '../market/dataset';
import { COMPANIES, PLAIN_WORDS, stemOf } from './companies';
import { isPlain } from './plain-words';

interface Spelling {
  text: string;
  symbol: string;
  anyCase: boolean;
}

/** The scaffolds' own words, which hold real tickers such as DD and CASH. */
const OURS = 'YYYY-MM-DD|HH:MM|"CASH"|Prices are in USD|JSON|FINISH_SIGNAL';
const LEGAL_FORM =
  /(,? (inc|corp|corporation|co|company|ltd|limited|plc|group|holdings?)\.?)+$|-[A-Z]{1,2}$/i;

const bare = (text: string): string => text.replace(/&amp;|\sand\s|[^\p{L}\p{N}]/giu, '');

function patternOf(text: string): string {
  // A lone letter is no ticker in "T+1", "U.S." or "V-shaped", and "A" and "I" need more than that.
  if (/^[AI]$/i.test(text)) return `(?<=[(:$"])${text}(?=[)"])`;
  if (/^[A-Z]$/i.test(text)) return `(?<![&.'’-])${text}(?![+&-]|\\.\\w)`;
  return text
    .replace(/[\\^$*+?()[\]{}|]/g, '\\$&')
    .replace(/ ?& ?|['’]|[ ./-]+/g, (mark) =>
      mark.includes('&') ? '(?: ?&(?:amp;)? ?| and )' : /['’]/.test(mark) ? "['’]?" : '[ ./-]{0,2}',
    );
}

/** Found inside a word too: feeds run a headline into its text, and Chinese has no spaces. */
function isUnmistakable({ text, anyCase }: Spelling): boolean {
  return (anyCase && bare(text).length >= 8) || /^(BTC|Bitcoin|Netflix)$|\p{Script=Han}/u.test(text);
}

/** A plain word counts only in capitals. */
function tickersOf(symbol: string): Spelling[] {
  const stem = stemOf(symbol);
  if (isPlain(symbol))
    return /[a-z]/i.test(symbol) ? [{ text: symbol.toUpperCase(), symbol, anyCase: false }] : [];
  // With a suffix of one letter, "SEL.L" in any case would be "sell".
  const anyCase = symbol.length - stem.length > 2 || symbol.includes(' ');
  const pair = /^[A-Z]{6}=X$/i.test(symbol) ? [`${stem.slice(0, 3)}/${stem.slice(3)}`] : [];
  return [
    { text: symbol, symbol, anyCase },
    ...[stem, ...pair].map((text) => ({ text, symbol, anyCase: false })),
  ];
}

function spellingsIn({ series }: Dataset, traded: string[]): Spelling[] {
  // The traded come first, and so win a name that two symbols share.
  const own = series.toSorted(
    (a, b) => Number(traded.includes(b.symbol)) - Number(traded.includes(a.symbol)),
  );
  const known = (symbol: string, stem: string): Spelling[] =>
    (COMPANIES.has(stem) ? [stem, ...(COMPANIES.get(stem) ?? [])] : []).map((text) => ({
      text,
      symbol,
      anyCase: text.length > 2 && !PLAIN_WORDS.has(text.toLowerCase()),
    }));
  return [
    // A whole symbol comes before another's stem.
    ...own.flatMap(({ symbol }) => tickersOf(symbol).slice(0, 1)),
    ...own.flatMap(({ symbol, name = '' }) => [
      ...known(symbol, stemOf(symbol)),
      ...tickersOf(symbol).slice(1),
      ...[name, name.replace(LEGAL_FORM, '')]
        // "Universal" alone is no company.
        .filter((_, place) => place < 1 || !COMPANIES.has(symbol))
        .map((text) => ({ text, symbol, anyCase: text.includes(' ') })),
    ]),
    ...[...COMPANIES.keys()].flatMap((stem) =>
      known(stem, stem).filter(({ text, anyCase }) => anyCase || text !== stem),
    ),
  ].filter(({ text }) => bare(text) !== '');
}

/** Finds the tickers and names of a dataset, and those of the table, in free text. */
export class Names {
  readonly #spellings = new Map<string, Spelling[]>();
  readonly #pattern: RegExp;

  static #last?: { key: string; names: Names };

  /** Its pattern is slow to compile, so the last is kept. */
  static of(dataset: Dataset, traded: string[]): Names {
    const key = JSON.stringify([traded, dataset.series.map(({ symbol, name }) => [symbol, name])]);
    if (Names.#last?.key !== key) Names.#last = { key, names: new Names(spellingsIn(dataset, traded)) };
    return Names.#last.names;
  }

  private constructor(all: Spelling[]) {
    for (const spelling of all) {
      const key = bare(spelling.text).toLowerCase();
      this.#spellings.set(key, [...(this.#spellings.get(key) ?? []), spelling]);
    }
    const either = (list: Spelling[]): string =>
      [...new Set(list.map(({ text }) => text))]
        .sort((a, b) => b.length - a.length)
        .map(patternOf)
        .join('|');
    this.#pattern = new RegExp(
      `(${OURS})|(?<![a-z0-9])(?:${either(all)})(?![a-z0-9])|${either(all.filter(isUnmistakable))}`,
      'gi',
    );
  }

  /** In a text with no capitals at all, the symbols that it is `about` count in lower case. */
  replace(text: string, write: (symbol: string, found: string) => string, about: string[] = []): string {
    const caseless = about.length > 0 && text === text.toLowerCase() ? about : [];
    const named = text.replace(this.#pattern, (found, ours) => {
      const written = bare(found);
      const spelling = this.#spellings
        .get(written.toLowerCase())
        ?.find(
          (one) =>
            one.anyCase ||
            caseless.includes(one.symbol) ||
            [bare(one.text), bare(one.text).toUpperCase()].includes(written),
        );
      return spelling && !ours ? write(spelling.symbol, found) : found;
    });
    // Such a text may end a word with the ticker that begins its next sentence.
    return caseless
      .filter((symbol) => /^[A-Z]{3,}$/.test(stemOf(symbol)))
      .reduce((rest, symbol) => {
        const glued = new RegExp(`(?<=[a-z\\d])${stemOf(symbol).toLowerCase()}(?![a-z])`, 'g');
        return rest.replace(glued, (found) => write(symbol, found));
      }, named);
  }
}
