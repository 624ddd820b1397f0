import type { World } from './climate';
import { type Company, HABITS } from './companies';
import { Dice, wandering } from './dice';
import { REACTION, type Release } from './news';

/** One symbol's log returns, before ticks, limits and dividends. */
export interface Path {
  /** From the last close to the open. */
  gap: Float64Array;
  /** From the open to the close. */
  move: Float64Array;
  /** The standard deviation of `move`, news aside. */
  spread: Float64Array;
}

/** A sideways price is pulled back to where it began, about this many times over in a spell. */
const PULLS = 8;
const HARDEST_PULL = 0.1;

export function pathOf(world: World, company: Company, releases: Release[]): Path {
  const { recipe, timetable, climate, spells } = world;
  const { slots, times } = timetable;
  const [gap, move, spread] = Array.from({ length: 3 }, () => new Float64Array(times.length));
  const dice = new Dice(recipe.seed, 'path', company.symbol);
  const ownVolatility = wandering(dice, 0.2, 0.92);
  const shared = Math.sqrt(recipe.correlation);
  const own = Math.sqrt(1 - recipe.correlation);
  const { overnight } = HABITS[recipe.venue];

  for (const { regime, from, days } of spells) {
    const pull = regime === 'sideways' ? Math.min(PULLS / (days * slots.length), HARDEST_PULL) : 0;
    let strayed = 0;
    for (let bar = from * slots.length; bar < (from + days) * slots.length; bar++) {
      const slot = bar % slots.length;
      const daily = climate.volatility[bar] * company.volatility;
      const alone = own * ownVolatility();
      if (slot === 0)
        gap[bar] = daily * Math.sqrt(overnight) * (shared * climate.gap[bar] + alone * dice.shock());
      spread[bar] = daily * Math.sqrt((1 - overnight) * slots[slot].share);
      const shock = spread[bar] * (shared * climate.shock[bar] + alone * dice.shock());
      move[bar] = climate.drift[bar] * company.volatility - pull * strayed + shock;
      strayed += gap[bar] + move[bar];
    }
  }

  // Added last, so that nothing above answers it and an item's effect is all that it causes.
  for (const release of releases) {
    if (release.move === 0) continue;
    for (const [later, share] of REACTION.entries()) move[release.bar + later] += release.move * share;
  }
  return { gap, move, spread };
}
