import { Dice } from './dice';
import { REGIMES, type Recipe, type Regime } from './recipe';

interface Character {
  /** Over a whole spell, in standard deviations of the market's return, so that it shows at any length. */
  trend: number;
  volatility: number;
  volume: number;
  /** How long it lasts in a mixed market, against the others. */
  length: number;
}

export const CHARACTERS: Record<Regime, Character> = {
  bull: { trend: 3.3, volatility: 0.75, volume: 1, length: 1.6 },
  bear: { trend: -3.3, volatility: 1.1, volume: 1.1, length: 0.8 },
  sideways: { trend: 0, volatility: 0.8, volume: 0.85, length: 1 },
  crash: { trend: -3.8, volatility: 2, volume: 2.5, length: 0.3 },
  thin: { trend: 0, volatility: 1.2, volume: 0.02, length: 0.7 },
};

/** Trading days under one regime, counted from the first. */
export interface Spell {
  regime: Regime;
  from: number;
  days: number;
}

const USUAL_DAYS = 60;
const LONGEST_CRASH = 20;

/** Rounds of all five in a seeded order. Later rounds add bull markets, or long sets would dwindle away. */
function mixedOrder(dice: Dice, count: number): Regime[] {
  let order = dice.shuffled(REGIMES);
  while (order.length < count) {
    const longer = [...order, ...dice.shuffled<Regime>([...REGIMES, 'bull', 'bull'])];
    if (longer.every((regime, index) => regime !== longer[index - 1])) order = longer;
  }
  return order.slice(0, count);
}

function mixed({ seed, days }: Recipe): [Regime, number][] {
  const dice = new Dice(seed, 'spells');
  const order = mixedOrder(dice, Math.min(days, Math.max(REGIMES.length, Math.round(days / USUAL_DAYS))));
  const weights = order.map((regime) => CHARACTERS[regime].length * dice.between(0.75, 1.25));
  let weightLeft = weights.reduce((sum, weight) => sum + weight);
  let spare = days - order.length;
  return order.map((regime, index) => {
    const extra = Math.round((spare * weights[index]) / weightLeft);
    spare -= extra;
    weightLeft -= weights[index];
    return [regime, 1 + extra];
  });
}

/** A crash is short and comes out of a calm, on a day that the seed picks. */
function crash({ seed, days }: Recipe): [Regime, number][] {
  const falling = Math.min(Math.ceil(days / 3), LONGEST_CRASH);
  const before = Math.round((days - falling) * new Dice(seed, 'spells').between(0.4, 0.7));
  return [
    ['sideways', before],
    ['crash', falling],
    ['sideways', days - falling - before],
  ];
}

export function spellsOf(recipe: Recipe): Spell[] {
  const { regime, days } = recipe;
  const plan: [Regime, number][] =
    regime === 'mixed' ? mixed(recipe) : regime === 'crash' ? crash(recipe) : [[regime, days]];
  const spells: Spell[] = [];
  let from = 0;
  for (const [name, length] of plan) {
    if (length > 0) spells.push({ regime: name, from, days: length });
    from += length;
  }
  return spells;
}
