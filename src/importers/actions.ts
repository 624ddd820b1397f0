import type { CorporateAction, Series } from '../market/dataset';
import { countBefore, DAY_MS, isoDate } from '../market/time';
import { impliedActions } from './adjusted-close';
import { midnightOf } from './bar-times';
import type { Schedule } from './calendar';
import type { Draft } from './merge';
import type { ListedAction } from './read-actions';
import { quoted, type Report, someOf } from './report';
import { fallAt, showsSplit, splitText, usualSplit } from './splits';
import { symbolFinder } from './symbols';

/** Sorts the listed actions by the symbol that they are about. */
export function actionsBySymbol(
  listed: ListedAction[],
  symbols: string[],
  report: Report,
): Map<string, ListedAction[]> {
  const find = symbolFinder(symbols);
  const sorted = new Map(symbols.map((symbol): [string, ListedAction[]] => [symbol, []]));
  for (const action of listed) {
    const symbol = action.symbol === '' && symbols.length === 1 ? symbols[0] : find(action.symbol);
    if (symbol !== undefined) sorted.get(symbol)?.push(action);
    else if (action.from !== 'name')
      report.warn(
        'Left out splits and dividends of symbols with no prices here',
        `${action.place}: ${action.symbol}`,
      );
    else
      throw new Error(
        `${action.place}: ${action.symbol ? `there are no prices for ${quoted(action.symbol)}` : 'nothing says which symbol this is about'}. Add a symbol column, or name the file after one of ${someOf(symbols)}.`,
      );
  }
  return sorted;
}

/** Prices as quoted have four decimals at most, give or take single precision. */
function looksRestated({ close }: Series): boolean {
  const odd = close.filter(
    (price) => Math.abs(price - Number(price.toFixed(price < 1 ? 4 : 3))) > 1e-6 + price * 1e-7,
  );
  return odd.length > close.length / 2;
}

/** The first bar on or after the action's date; undefined if that is not between two bars. */
function barOf(
  { time }: Series,
  { stamp, from, place }: ListedAction,
  schedule: Schedule,
  report: Report,
): number | undefined {
  const isDaily = schedule.calendar.barMs >= DAY_MS;
  const start = midnightOf(stamp.wall) + schedule.dayStart;
  const bar = countBefore(time, start);
  if (bar === 0 || bar === time.length) {
    report.warn(
      'Left out splits and dividends that fall on or before the first bar, or after the last',
      place,
    );
    return undefined;
  }
  if (from !== 'bar' && time[bar] >= start + DAY_MS && (!isDaily || schedule.calendar.barMs === DAY_MS))
    report.warn('Moved splits and dividends on days with no bar to the next bar', place);
  return bar;
}

/** The split as the prices show it, or 1. */
function checkedSplit(series: Series, bar: number, { split, place }: ListedAction, report: Report): number {
  if (split === 1 || showsSplit(series, bar, split)) return split;
  const where = `${place}: ${series.symbol} ${splitText(split)}`;
  if (Math.max(split, 1 / split) >= 1.5 && showsSplit(series, bar, 1 / split)) {
    report.warn('Turned round split ratios that the prices show the other way', where);
    return 1 / split;
  }
  report.warn(
    'Did not apply splits that the prices do not show: they seem already adjusted, and it would make a false profit or loss',
    where,
  );
  return 1;
}

function placeListed(
  draft: Draft,
  listed: ListedAction[],
  schedule: Schedule,
  report: Report,
): Map<number, CorporateAction> {
  const { series } = draft;
  const isRestated = draft.mayBeRestated && listed.length > 0 && looksRestated(series);
  const placed = new Map<number, CorporateAction>();
  const seen = new Map<string, ListedAction>();
  /** The same action may be in a column and in a list; two that differ cannot both be right. */
  const isNew = (action: ListedAction, kind: 'split' | 'dividend'): boolean => {
    const key = `${kind} ${midnightOf(action.stamp.wall)}`;
    const earlier = seen.get(key);
    if (!earlier) seen.set(key, action);
    else if (Math.abs(earlier[kind] / action[kind] - 1) > 1e-3)
      report.fault(
        action.place,
        `the ${kind} of ${action[kind]} conflicts with ${earlier[kind]} on the same day in ${earlier.place}.`,
        'Keep one row, with the total.',
      );
    return !earlier;
  };
  // Splits go first, since a dividend is paid on the shares held after one.
  for (const action of listed.toSorted((a, b) => Number(a.split === 1) - Number(b.split === 1))) {
    const bar = barOf(series, action, schedule, report);
    if (bar === undefined) continue;
    const sum = placed.get(bar) ?? { time: series.time[bar], split: 1, dividend: 0 };
    placed.set(bar, sum);
    if (action.split !== 1 && isNew(action, 'split')) sum.split *= checkedSplit(series, bar, action, report);
    if (action.dividend === 0 || !isNew(action, 'dividend')) continue;
    const price = series.close[bar - 1] / sum.split;
    if (isRestated)
      report.warn(
        'Did not pay dividends that yfinance has already taken out of the prices; export with auto_adjust=False to have them paid',
        action.place,
      );
    else if (sum.dividend + action.dividend < price) sum.dividend += action.dividend;
    else
      report.fault(
        action.place,
        `the dividend of ${action.dividend} is not below ${series.symbol}'s price of ${price}.`,
        'Give cash for each share, in the currency of the prices.',
      );
  }
  return placed;
}

/** Adds what the adjusted close shows and no list gave. */
function placeImplied(
  draft: Draft,
  listed: ListedAction[],
  placed: Map<number, CorporateAction>,
  barMs: number,
  report: Report,
): void {
  const { series, adjClose } = draft;
  if (!adjClose.some((value, bar) => !Number.isNaN(value) && value !== series.close[bar])) return;
  const hasDividends = listed.some(({ dividend }) => dividend > 0);
  const implied = barMs > DAY_MS ? undefined : impliedActions(draft);
  if (!implied)
    report.warn(
      'Used Close and ignored Adj Close, from which no sound splits or dividends can be read',
      series.symbol,
    );
  else if (implied.length === 0)
    report.warn('Used Close; Adj Close shows no split or dividend in this period', series.symbol);
  for (const action of implied ?? []) {
    const bar = countBefore(series.time, action.time);
    const known = placed.get(bar) ?? { time: action.time, split: 1, dividend: 0 };
    if (action.split === 1 ? hasDividends : known.split !== 1) continue;
    placed.set(bar, {
      ...action,
      split: action.split * known.split,
      dividend: action.dividend + known.dividend,
    });
    const what = action.split === 1 ? `dividend ${action.dividend}` : `split ${splitText(action.split)}`;
    report.warn(
      'Used Close for prices, and read these from Adj Close',
      `${series.symbol} ${isoDate(action.time)}, ${what}`,
    );
    report.notes.add(
      'Splits and dividends are read from the adjusted close, so amounts may be a little out.',
    );
  }
}

/** Gives the series its splits and dividends, at most one entry a bar. */
export function applyActions(draft: Draft, listed: ListedAction[], schedule: Schedule, report: Report): void {
  const { series } = draft;
  const { barMs } = schedule.calendar;
  const placed = placeListed(draft, listed, schedule, report);
  placeImplied(draft, listed, placed, barMs, report);
  series.actions = [...placed.values()]
    .filter(({ split, dividend }) => split !== 1 || dividend > 0)
    .sort((a, b) => a.time - b.time);
  for (let bar = 1; bar < series.time.length; bar++) {
    const fall = fallAt(series, bar);
    if ((fall < 1.45 && fall > 0.55) || (placed.get(bar)?.split ?? 1) !== 1) continue;
    const split = usualSplit(fall, 0.04);
    if (split)
      report.warn(
        'Prices jump as if at a split that no file lists; if it is one, import it too, or runs will show a false profit or loss',
        `${series.symbol} ${isoDate(series.time[bar])}, about ${splitText(split)}`,
      );
  }
}
