import { randomWeights } from '../agents/scripted/random-weights';
import type { Dataset } from '../market/dataset';
import { onRoundsOnly } from '../run/live-rounds';
import { type Setup, stepTimes } from '../run/spec';
import { Crowd } from './crowd';

/** Traders times symbols times steps: about a minute's work. */
const MOST_WORK = 1e9;
const MOST_TRADERS = 100_000;
/** More accounts would outgrow the processor's cache. */
const TRADERS_AT_ONCE = 500;

/** Each trader's final equity in currency, as its own run of `random-weights` would end. */
export function playRandomCrowd(setup: Setup, dataset: Dataset, traders: number): number[] {
  const steps = stepTimes(dataset.times, setup).length - setup.warmUpSteps;
  const most = Math.min(MOST_TRADERS, Math.floor(MOST_WORK / steps / setup.symbols.length));
  if (!Number.isInteger(traders) || traders < 1 || traders > most)
    throw new Error(`A crowd in this market has from 1 to ${most} traders, not ${traders}.`);
  const agents = Array.from({ length: traders }, (_, trader) => {
    const agent = randomWeights(setup.seed, trader);
    return dataset.live ? onRoundsOnly(agent, false) : agent;
  });
  const equities: number[] = [];
  for (let first = 0; first < traders; first += TRADERS_AT_ONCE) {
    const crowd = new Crowd(setup, dataset, agents.slice(first, first + TRADERS_AT_ONCE));
    for (let step = 0; step < steps; step++) crowd.step();
    for (const { equity, broker } of crowd.members) equities.push(equity / broker.terms.venue.moneyScale);
  }
  return equities;
}
