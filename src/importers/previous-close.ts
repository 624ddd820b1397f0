import type { CorporateAction } from '../market/dataset';
import { DAY_MS, isoDate } from '../market/time';
import { precisionOf } from './adjusted-close';
import type { Draft } from './merge';
import type { Choices } from './options';
import { nextOpenDay } from './periods';
import type { Report } from './report';
import { splitText } from './splits';

/** The smallest usual bonus issue, one share for ten, takes 9.1% off the price. */
const LARGEST_YIELD = 0.085;
const SMALLEST_CONSOLIDATION = 1.2;
/** From the last close before China's longest holiday to the first after it. */
const LONGEST_BREAK = 11 * DAY_MS;

/**
 * On an ex-rights day, Chinese exchanges lower the previous close by what a holder is given. Adds the part of
 * that which `placed` does not explain. Cash or shares, it is worth the same, so its size decides which it is.
 */
export function placeExRights(
  { series, preClose }: Draft,
  placed: Map<number, CorporateAction>,
  choices: Choices,
  report: Report,
): void {
  const { symbol, time, close } = series;
  if (!preClose.some((price) => price > 0)) return;
  const rounding = 1.5 * precisionOf(close);
  const knownAt = (bar: number): CorporateAction =>
    placed.get(bar) ?? { time: time[bar], split: 1, dividend: 0 };
  const expectedAt = (bar: number): number => close[bar - 1] / knownAt(bar).split - knownAt(bar).dividend;
  const bars = [...time.keys()].filter(
    (bar) => preClose[bar] > 0 && Math.abs(expectedAt(bar) - preClose[bar]) > rounding,
  );
  if (bars.length > Math.max(2, time.length / 10)) {
    report.warn(
      'Ignored a previous close that differs from the close before too often to mark ex-rights days',
      symbol,
    );
    return;
  }
  for (const bar of bars) {
    const known = knownAt(bar);
    const where = `${symbol} ${isoDate(time[bar])}`;
    const expected = expectedAt(bar);
    const drop = expected - preClose[bar];
    // After a row that is missing, the previous close is simply that row's.
    const mayLackRows =
      nextOpenDay(time[bar - 1] + DAY_MS, choices.venue) < time[bar] &&
      (report.faultCount > 0 || time[bar] - time[bar - 1] > LONGEST_BREAK);
    const isCash = drop > 0 && drop < LARGEST_YIELD * expected;
    const isShares =
      choices.splits !== 'ignore' && (drop > 0 || preClose[bar] > SMALLEST_CONSOLIDATION * expected);
    if (mayLackRows || !(isCash || isShares)) {
      report.warn(
        'The previous close differs from the close before; if that is a split or dividend, import it too, or runs will show a false profit or loss',
        where,
      );
      continue;
    }
    const action = isCash
      ? { ...known, dividend: Number((known.dividend + drop).toFixed(8)) }
      : { ...known, split: close[bar - 1] / (preClose[bar] + known.dividend) };
    placed.set(bar, action);
    report.warn(
      'Read ex-rights days from the previous close (pre_close), so that a holder takes no false loss',
      `${where}, ${isCash ? `dividend ${action.dividend}` : `split ${splitText(action.split)}`}`,
    );
    report.notes.add(
      'Some splits and dividends are read from the previous close, which gives their value but not their kind.',
    );
  }
}
