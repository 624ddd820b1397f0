import { VENUES } from '../exchange/venue';
import type { NewsItem } from '../market/dataset';
import type { World } from './climate';
import { type Company, QUARTER_DAYS } from './companies';
import { Dice, exp } from './dice';
import { type StoryKind, writeUp } from './headlines';
import type { Recipe } from './recipe';

/** An item, and what it does to the market. */
export interface Release {
  item: NewsItem;
  bar: number;
  /** The log return that it causes in all. */
  move: number;
  /** The quantity that a block adds to its bar's volume. */
  traded: number;
}

/** The share of a move in the bar of its publication, and in each bar after. */
export const REACTION = [0.4, 0.2, 0.16, 0.12, 0.08, 0.04];

/** Items a day, for each symbol and for the whole market, on daily bars. */
const DAILY_RATES: Record<Recipe['news'], number> = { none: 0, light: 0.03, normal: 0.08, heavy: 0.2 };
const SIGNAL_SHARE = 0.5;
/** In daily standard deviations, on daily bars. */
const USUAL_MOVE = 2.3;
/** How often the summary is a true guide to whether an item matters. */
const TRUE_HINTS = 0.72;

/** Two significant figures, and at least one lot of any venue. */
function roundLot(quantity: number): number {
  let unit = 100;
  while (quantity >= unit * 100) unit *= 10;
  return Math.ceil(quantity / unit) * unit;
}

function release(world: World, dice: Dice, kind: StoryKind, bar: number, company?: Company): Release {
  const { recipe, timetable, climate } = world;
  const { slots, opens } = timetable;
  const { unit } = VENUES[recipe.venue];
  const good = dice.chance(0.5);
  // A move must have room to play out, or its stated effect would be untrue.
  const matters = dice.chance(SIGNAL_SHARE) && bar + REACTION.length <= opens.length;
  // News splits between the market and its members as other variance does, which keeps the correlation.
  const reach = company
    ? company.volatility * Math.sqrt(1 - recipe.correlation)
    : Math.sqrt(Math.max(recipe.correlation, 0.02));
  // Shorter bars get more items a day, each of them smaller.
  const size = (USUAL_MOVE * reach * climate.volatility[bar]) / Math.sqrt(Math.sqrt(slots.length));
  const move = matters ? (good ? size : -size) * dice.between(0.5, 1.5) : 0;
  const normalBar = ((company?.dailyVolume ?? 0) * climate.volume[bar]) / slots.length;
  const traded = kind === 'block' ? roundLot(normalBar * dice.between(0.4, 1.2)) : 0;
  const words = writeUp(dice, {
    kind,
    good,
    weighty: dice.chance(TRUE_HINTS) === matters,
    isCoin: unit === 'coin',
    name: company?.name ?? '',
    size: `${String(traded).replace(/\B(?=(\d{3})+$)/g, ',')} ${unit}s`,
  });
  // Strictly after the open, so the opening quote knows nothing of it and the next step is the first to.
  const second = 1 + dice.below(slots[bar % slots.length].minutes * 60 - 1);
  const item = {
    time: opens[bar] + second * 1000,
    kind,
    symbols: company ? [company.symbol] : [],
    ...words,
    effect: Math.round((exp(move) - 1) * 1e6) / 1e6,
  };
  return { item, bar, move, traded };
}

/** The news of one company, or with none given, of the whole market. */
export function releasesOf(world: World, company?: Company): Release[] {
  const { seed, news } = world.recipe;
  if (news === 'none') return [];
  const { slots, days } = world.timetable;
  const dice = new Dice(seed, 'news', company?.symbol);
  const chance = DAILY_RATES[news] / Math.sqrt(slots.length);
  const releases: Release[] = [];
  for (let day = 0; day < days.length; day++) {
    const first = day * slots.length;
    if (day % QUARTER_DAYS === company?.reportDay)
      releases.push(release(world, dice, 'earnings', first + dice.below(slots.length), company));
    for (let bar = first; bar < first + slots.length; bar++) {
      if (!dice.chance(chance)) continue;
      const kind = !company ? 'macro' : dice.chance(0.25) ? 'block' : 'news';
      releases.push(release(world, dice, kind, bar, company));
    }
  }
  return releases;
}
