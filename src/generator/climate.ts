import { HABITS } from './companies';
import { Dice, wandering } from './dice';
import type { Recipe } from './recipe';
import { CHARACTERS, type Spell } from './spells';
import type { Timetable } from './timetable';

/** What all symbols share, bar by bar. */
export interface Climate {
  /** The standard deviation of a day's return, were the whole day like this bar. */
  volatility: Float64Array;
  /** Against a normal day. */
  volume: Float64Array;
  drift: Float64Array;
  /** The market's shock within the bar, and in the night before it. */
  shock: Float64Array;
  gap: Float64Array;
}

export function climateOf(recipe: Recipe, { slots, times }: Timetable, spells: Spell[]): Climate {
  const { seed, venue, correlation, symbols } = recipe;
  const [volatility, volume, drift, shock, gap] = Array.from(
    { length: 5 },
    () => new Float64Array(times.length),
  );
  const dice = new Dice(seed, 'climate');
  // Volatility clusters twice: over weeks, and over a dozen bars.
  const slow = wandering(dice, 0.2, 0.96);
  const fast = wandering(dice, 0.27, 0.92);
  // How much of one symbol's volatility is left in the mean of them all.
  const undiversified = Math.sqrt(correlation + (1 - correlation) / symbols);

  for (const { regime, from, days } of spells) {
    const character = CHARACTERS[regime];
    const trend = (character.trend * undiversified) / Math.sqrt(days);
    for (let day = from; day < from + days; day++) {
      const today = slow();
      gap[day * slots.length] = dice.shock();
      slots.forEach(({ share }, slot) => {
        const bar = day * slots.length + slot;
        const excitement = today * fast();
        volatility[bar] = HABITS[venue].dailyVolatility * character.volatility * excitement;
        volume[bar] = character.volume * excitement;
        drift[bar] = trend * volatility[bar] * share;
        shock[bar] = dice.shock();
      });
    }
  }
  return { volatility, volume, drift, shock, gap };
}

/** Everything that is settled before any news or price. */
export interface World {
  recipe: Recipe;
  timetable: Timetable;
  spells: Spell[];
  climate: Climate;
}
