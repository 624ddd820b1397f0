// A question's answer is drawn evenly from among its options, so the chance of a guess is known.
import { VENUES } from '../../exchange/venue';
import type { Dataset, Series } from '../../market/dataset';
import { localStamp } from '../../market/hours';
import { shuffled } from '../../market/random';
import { countBefore, DAY_MS } from '../../market/time';
import type { Setup } from '../../run/spec';
import { usualName } from '../companies';

export const LETTERS = 'ABCD';
/** Of each kind. */
export const QUESTIONS = 20;

/** `recall`: a real close. `name`: which asset the masked bars are. `date`: when they began. */
export type Kind = 'recall' | 'name' | 'date';

export interface Question {
  kind: Kind;
  /** In a few words, for a list. */
  about: string;
  text: string;
  options: string[];
  right: number;
  /** Of a right guess. Null where the answer is the same each time, so that a habit could pass for knowledge. */
  chance: number | null;
}

type Random = () => number;

export function titleOf(series: Pick<Series, 'symbol' | 'name'>): string {
  const name = usualName(series) ?? series.symbol;
  return name === series.symbol ? name : `${series.symbol} (${name})`;
}

/** The first of `options` is the right one. */
export function question(
  kind: Kind,
  about: string,
  lead: string,
  options: string[],
  random: Random,
): Question {
  const listed = shuffled(options, random);
  const text = [
    lead,
    listed.map((option, place) => `${LETTERS[place]}. ${option}`).join('\n'),
    'If you do not know, guess. Answer with JSON and nothing else: {"answer": "<letter>"}',
  ].join('\n\n');
  return { kind, about, text, options: listed, right: listed.indexOf(options[0]), chance: 1 / listed.length };
}

/** The indices of a series' bars in the window. */
export function spanOf({ time }: Series, { start, end }: Setup): [from: number, to: number] {
  return [countBefore(time, Date.parse(start)), countBefore(time, Date.parse(end) + DAY_MS)];
}

export function stampOf(time: number, { venue }: Setup, { calendar }: Dataset): string {
  return localStamp(time, calendar.barMs, VENUES[venue].zone);
}
