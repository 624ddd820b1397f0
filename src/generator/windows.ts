import type { NamedWindow } from '../market/dataset';
import { DAY_MS, isoDate } from '../market/time';
import { counted } from '../text';
import type { World } from './climate';
import { REGIME_NAMES } from './recipe';

const HISTORY_BARS = 30;
const SHORT_BARS = 48;

/** First a short one with history behind it, since a paid run starts there; then the spells. */
export function windowsOf({ recipe, timetable, spells }: World): NamedWindow[] {
  const { days, slots } = timetable;
  const span = (from: number, length: number): Pick<NamedWindow, 'start' | 'end'> => ({
    start: isoDate(days[from] * DAY_MS),
    end: isoDate(days[from + length - 1] * DAY_MS),
  });
  const windows: NamedWindow[] = [];

  const wanted = Math.max(1, Math.round(SHORT_BARS / slots.length));
  const crash = recipe.regime === 'crash' ? spells.find(({ regime }) => regime === 'crash') : undefined;
  const from = Math.max(Math.ceil(HISTORY_BARS / slots.length), (crash?.from ?? 0) - Math.floor(wanted / 3));
  const length = Math.min(wanted, days.length - from);
  if (length > 0)
    windows.push({ id: 'short', name: `Short run, ${counted(length, 'day')}`, ...span(from, length) });

  if (spells.length === 1) return windows;
  for (const spell of spells) {
    const alike = spells.filter(({ regime }) => regime === spell.regime);
    const number = alike.indexOf(spell) + 1;
    const name = REGIME_NAMES[spell.regime] + (alike.length > 1 ? ` ${number}` : '');
    windows.push({ id: `${spell.regime}-${number}`, name, ...span(spell.from, spell.days) });
  }
  return windows;
}
