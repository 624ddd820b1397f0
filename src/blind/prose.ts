import type { Document } from '../market/newswire';
import { maskDates, type Swap } from './dates';
import type { Mask } from './mask';
import type { Names } from './names';

const AMOUNT = '[amount]';
const NUMBER = '\\d+(?:,\\d{3})*(?:\\.\\d+)?';
const SIZE = '(?: ?(?:thousand|[mb]illion|trillion)|(?:k|mm?|bn?|t)(?![a-z])|[万亿]+)?';
const MONEY = new RegExp(
  `(?:[$€£¥￥]|\\b(?:usdt?|rmb|cny|eur)) ?(?:${NUMBER}|\\.\\d+)${SIZE}|(?<![a-z\\d])${NUMBER}${SIZE} ?(?:(?:dollars?|usdt?|cents?|yuan|euros?)\\b|[美港]?元|\\$(?!\\d))`,
  'gi',
);
/** A masked date comes first, so that its parts are not taken for figures. */
const FIGURE = new RegExp(
  `\\d{4}-\\d\\d-\\d\\d|(?<![A-Z\\d.,])[$€£¥￥]?(${NUMBER})([kK](?![a-z]))?(?![.,]?\\d| ?%| percent)`,
  'g',
);
/** As in "(NYSE: XYZ)", "Acme Inc. (XYZ)" and "$XYZ". */
const TAGGED =
  /(?:\b(?:NYSE|NASDAQ|Nasdaq|AMEX|OTC|TSX|LSE|ASX|CRYPTO)\w*(?: \w+)? ?: ?|\$|\b[A-Z][\w.&'’]* \((?=[A-Z.]+\)))([A-Z]{1,5}(?:\.[A-Z]{1,2})?)(?![\w])/g;
const NO_TICKER = /^(A|I|AI|CEO|CFO|EPS|ETF|EU|FDA|GDP|IPO|SEC|UK|US|USD)$/;
const LIQUID = /(\{\{[\s\S]*?\}\}|\{%[\s\S]*?%\})/;

const plainly: Swap = (_, masked) => masked;

/** Masks what people wrote: news and prompts. */
export class Prose {
  constructor(
    private readonly mask: Mask,
    private readonly names: Names,
  ) {}

  /** Field by field, so that what an item did to the price stays behind. */
  document({ time, kind, symbols, headline, summary }: Document): Document {
    const { mask } = this;
    const tagged = [...`${headline} ${summary}`.matchAll(TAGGED)].map(([, symbol]) => symbol);
    const strangers = [...symbols, ...tagged].filter(
      (symbol) => !mask.of(symbol) && /^[A-Z][A-Z.]*$/.test(symbol) && !NO_TICKER.test(symbol),
    );
    const stranger = new RegExp(
      `(?<![\\w.])(?:${strangers.join('|').replaceAll('.', '\\.')})(?!\\w|\\.\\w)`,
      'g',
    );
    const masked = (text: string): string => {
      const named = this.#named(text, plainly, symbols);
      const rest = strangers.length > 0 ? named.text.replace(stranger, (one) => mask.alias(one)) : named.text;
      const dated = maskDates(rest.replace(MONEY, AMOUNT), time, mask.shift, plainly);
      // A name that ran on from a figure stands free only now.
      const freed = this.#named(dated, plainly).text;
      return this.#withoutLevels(freed, [...symbols, ...named.symbols], time, plainly);
    };
    return {
      time: mask.time(time),
      kind,
      symbols: symbols.map((symbol) => mask.alias(symbol)).sort(),
      headline: masked(headline),
      summary: summary && masked(summary),
    };
  }

  /** Inside a tag only quoted text changes, so a test for a symbol still works. Sums of money stay. */
  template(source: string, swap = plainly): string {
    const { first, shift, disguises } = this.mask;
    const sentence = (text: string): string => {
      const named = this.#named(text, swap);
      const dated = maskDates(named.text, first, shift, swap);
      // With one symbol, a price needs no name beside it.
      const lone = disguises.length === 1 && /[$€£¥￥]\d/.test(text) ? [disguises[0].symbol] : [];
      return this.#withoutLevels(dated, [...named.symbols, ...lone], first, swap);
    };
    const prose = (text: string): string =>
      text
        .split(/(?<=\n|[.!?] (?=[A-Z])|。)/)
        .map(sentence)
        .join('');
    return source
      .split(LIQUID)
      .map((part, place) => (place % 2 === 0 ? prose(part) : part.replace(/"[^"]*"|'[^']*'/g, prose)))
      .join('');
  }

  #named(text: string, swap: Swap, about?: string[]): { text: string; symbols: string[] } {
    const symbols: string[] = [];
    const write = (symbol: string, found: string): string => {
      symbols.push(symbol);
      return swap(found, this.mask.alias(symbol));
    };
    return { text: this.names.replace(text, write, about), symbols };
  }

  /** Withholds each figure from half to twice the price of one of `symbols` at the time. */
  #withoutLevels(text: string, symbols: string[], time: number, swap: Swap): string {
    const prices = [...new Set(symbols)].flatMap((symbol) => this.mask.priceAt(symbol, time) ?? []);
    return text.replace(FIGURE, (found, digits?: string, thousands?: string) => {
      const figure = Number(digits?.replaceAll(',', '')) * (thousands ? 1000 : 1);
      return prices.some((price) => figure >= price / 2 && figure <= 2 * price) ? swap(found, AMOUNT) : found;
    });
  }
}
