// Dates as people write them.
import { DAY_MS, isoDate } from '../market/time';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const FULL = 'january|february|april|june|july|august|september|october|november|december';
const MONTH = `(?<month>${FULL}|march|may|(?:sept|jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)\\.?)`;
const YEAR = '(?<year>(?:19|20)\\d\\d)';
const DAY = '(?<day>[0-3]?\\d)(?:st|nd|rd|th)?';
const NUMBERED = '(?<month>[01]?\\d)';

/** Not inside a longer word or number. */
const whole = (source: string): RegExp =>
  new RegExp(`(?<![a-z\\d]|\\d[.,])(?:${source})(?![a-z\\d%]|[.,]\\d)`, 'gi');

const WITH_YEAR = [
  new RegExp(`(?<![\\d.])${YEAR}(?<mark>[-/.])${NUMBERED}\\k<mark>(?<day>[0-3]?\\d)(?!\\d)`, 'g'),
  new RegExp(`${YEAR} ?年 ?${NUMBERED} ?月 ?(?<day>[0-3]?\\d) ?[日号]`, 'g'),
  whole(`${MONTH}[ -]?${DAY}(?: ?[-–] ?[0-3]?\\d)?,?[ -]${YEAR}`),
  whole(`${DAY}[ -]?(?:of )?${MONTH},?[ -]?${YEAR}`),
];

/** As in 20200103. It is looked for only in what people wrote, since in a table it may be a volume. */
const RUN_TOGETHER = new RegExp(
  `(?<![\\d$€£¥]|\\d[.,])${YEAR}(?<month>0[1-9]|1[0-2])(?<day>0[1-9]|[12]\\d|3[01])(?!\\d|[.,]\\d)`,
  'g',
);

const WITHOUT_YEAR = [
  new RegExp(`(?<!\\d)${NUMBERED} ?月 ?(?<day>[0-3]?\\d) ?[日号]`, 'g'),
  whole(`${MONTH} ?${DAY}(?: ?[-–] ?[0-3]?\\d)?`),
  // "Up 5 may mean" is no date.
  whole(`${DAY} (?:of )?(?!may [a-z])${MONTH}`),
];

/** Spans that no shift by weeks can restate. */
const SPANS: [RegExp, string][] = [
  [whole(`${DAY}-?${MONTH}-?\\d\\d`), '[date]'],
  [whole('[0-3]?\\d/[0-3]?\\d/(?:19|20)?\\d\\d|[0-3]?\\d\\.[0-3]?\\d\\.(?:19|20)\\d\\d'), '[date]'],
  [whole(`(?:[QH][1-4]|[1-4]Q)(?: ?(?:of )?(?:FY ?)?(?:20|['’])?\\d\\d)?|20\\d\\d ?[QH][1-4]`), '[quarter]'],
  [whole(`(?:first|second|third|fourth|1st|2nd|3rd|4th)[ -]quarter`), '[quarter]'],
  [/第?[一二三四1-4]季[度报]/g, '[quarter]'],
  [whole(`${MONTH},? (?:of )?${YEAR}|(?:19|20)\\d\\d-(?:0\\d|1[0-2])`), '[month]'],
  [/(?:(?:19|20)\d\d ?年 ?)?(?<!\d)(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月份?/g, '[month]'],
  [
    whole(
      `${FULL}|(?<=\\b(?:in|of|on|since|last|next|early|late|mid|until|by|for|through|from|this|each)[ -])(?:march|may)`,
    ),
    '[month]',
  ],
  [/(?:jan|febr)uary|july|(?:septem|octo|novem|decem)ber/gi, '[month]'],
  [/\bMay(?=['’]s)|\bMarch\b|\b(?:Jan|Feb|Apr|Aug|Sept?|Oct|Nov|Dec)\b/g, '[month]'],
  [whole(`[FC]Y ?['’]?(?:20)?\\d\\d[AE]?|(?<![$€£¥])(?:19|20)\\d\\d(?:s|E|[-–/]\\d\\d)?`), '[year]'],
  [
    /(?<= )['’]\d\d\b(?!['’])|(?<=[a-z])20[0-3]\d(?![\d%])|(?<![\d$.,])20[0-3]\d(?=[a-z]{2})|[二一][〇零九][〇零一二三四五六七八九]{2}年/gi,
    '[year]',
  ],
];

type Parts = { year?: string; month: string; day: string };

/** Without a year, it is the nearest such day to `near`. */
function dayOf({ year, month, day }: Parts, near: number): number {
  const number = /^\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  const inYear = (one: number): number => Date.UTC(one, number, Number(day));
  if (year) return inYear(Number(year));
  const now = new Date(near).getUTCFullYear();
  return [now, now - 1, now + 1].map(inYear).find((time) => Math.abs(time - near) <= 184 * DAY_MS) ?? near;
}

/** Writes what stands for a stretch of text. */
export type Swap = (found: string, masked: string) => string;

/** A day moves by the run's `shift`. A month, a quarter or a year is withheld. */
export function maskDates(text: string, near: number, shift: number, swap: Swap): string {
  let masked = text;
  for (const pattern of [...WITH_YEAR, RUN_TOGETHER, ...WITHOUT_YEAR])
    masked = masked.replace(pattern, (found, ...rest) =>
      swap(found, isoDate(dayOf(rest.at(-1), near) + shift)),
    );
  for (const [pattern, mark] of SPANS) masked = masked.replace(pattern, (found) => swap(found, mark));
  return masked;
}

/** Every whole date of our own era, whether or not the run comes near it. */
export function strikeDates(text: string, mark: string): string {
  return /(19|20)\d\d/.test(text)
    ? WITH_YEAR.reduce((rest, pattern) => rest.replace(pattern, mark), text)
    : text;
}
