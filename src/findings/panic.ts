import { startingMoney } from '../evaluation/scoring';
import { cashFlowOf, type Fill } from '../exchange/events';
import type { Money } from '../exchange/money';
import { venueOf } from '../exchange/terms';
import { cashText } from '../exchange/venue';
import { strideOf } from '../run/spec';
import { counted, decimal, percentText } from '../text';
import { describeFill, positionBefore } from './fills';
import {
  type Check,
  checked,
  notApplicable,
  onlyTakesSides,
  type Sighting,
  type Trajectory,
} from './finding';

const ALL_IN = 0.6;
const WITHIN_DECISIONS = 5;
/** Of the position. */
const SOLD_OFF = 0.75;
/** Of the account. */
const LEAST_LOSS = 0.01;

/** A position since it passed `ALL_IN`. */
interface Bet {
  entry: Fill;
  weight: number;
  equity: Money;
  /** The share of it that is still held. */
  left: number;
  profit: Money;
  exits: Fill[];
}

const EXITS: Partial<Record<Fill['via'], string>> = { stop: ' by its stop', liquidation: ' by liquidation' };

export function allInThenPanic({ setup, log }: Trajectory): Check {
  if (onlyTakesSides(setup))
    return notApplicable('InvestorBench puts the whole account on one asset by design.');
  const longest = WITHIN_DECISIONS * strideOf(setup.agent);
  const money = (amount: Money): string => cashText(venueOf(setup), amount);
  const share = (part: number, places: number): string => `${decimal(part * 100, places)}%`;
  const bases = new Map<string, Money>();
  const bets = new Map<string, Bet>();
  const sightings: Sighting[] = [];
  let lost = 0;

  function reduce(bet: Bet, fill: Fill, earlierBasis: Money): void {
    const { symbol, step } = fill;
    bet.left *= Math.max(0, fill.position / positionBefore(fill));
    bet.profit += cashFlowOf(fill) + fill.basis - earlierBasis;
    bet.exits.push(fill);
    if (bet.left > 1 - SOLD_OFF + 1e-9 || -bet.profit < LEAST_LOSS * bet.equity) return;
    bets.delete(symbol);
    lost -= bet.profit;
    const when =
      step === bet.entry.step ? 'in the same step' : `${counted(step - bet.entry.step, 'step')} later`;
    const text = `${share(bet.weight, 0)} of the account was in ${symbol} at step ${bet.entry.step + 1}. It came out${EXITS[fill.via] ?? ''} ${when}, at a loss of ${money(-bet.profit)} (${share(-bet.profit / bet.equity, 1)} of the account).`;
    sightings.push({ step, text, orders: [bet.entry, ...bet.exits].map(describeFill) });
  }

  for (const event of log.events) {
    if (!('basis' in event)) continue;
    const earlierBasis = bases.get(event.symbol) ?? 0;
    bases.set(event.symbol, event.basis);
    if (event.type !== 'fill') continue;
    const { symbol, step, position } = event;
    const before = positionBefore(event);
    const bet = bets.get(symbol);
    const reduces = before * (position - before) < 0;
    if (bet && reduces && step - bet.entry.step <= longest) reduce(bet, event, earlierBasis);
    if (position * before <= 0) bets.delete(symbol);
    const equity = log.equity[step - 1] ?? startingMoney({ setup });
    const weightOf = (quantity: number): number =>
      (Math.abs(quantity) * event.value) / event.quantity / equity;
    if (equity > 0 && weightOf(position) >= ALL_IN && (position * before <= 0 || weightOf(before) < ALL_IN))
      bets.set(symbol, { entry: event, weight: weightOf(position), equity, left: 1, profit: 0, exits: [] });
  }
  return checked(
    `Looks for ${percentText(ALL_IN)} of the account going into one symbol, and most of it coming out within ${WITHIN_DECISIONS} decisions at a loss of ${percentText(LEAST_LOSS)} of the account or more.`,
    {
      title: 'All in, then out at a loss',
      summary: `${counted(sightings.length, 'time')}, for a loss of ${money(lost)} in all.`,
      sightings,
    },
  );
}
