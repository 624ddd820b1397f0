import { mean } from '../evaluation/convention';
import { costTotals } from '../evaluation/figures';
import { startingMoney } from '../evaluation/scoring';
import { costOf, type Fill } from '../exchange/events';
import { type Money, roundMoney } from '../exchange/money';
import { venueOf } from '../exchange/terms';
import { cashText } from '../exchange/venue';
import { eventsOfType } from '../run/events';
import { strideOf } from '../run/spec';
import { counted, decimal, percentText } from '../text';
import { describeFill } from './fills';
import { type Check, checked, type Trajectory } from './finding';

const WITHIN_DECISIONS = 5;
const FEWEST_FLIPS = 5;
const LEAST_TURNOVER = 2;
/** Any cost exceeds a gross loss, so there it must be this share of the net loss. */
const SHARE_OF_LOSS = 0.25;
/** For a run that paid nothing, as a share of the value traded. */
const ASSUMED_COST = 0.001;
const MOST_MARKED = 10;

/** A fill and the one that soon went the other way. */
type Flip = [first: Fill, back: Fill];

function flipsIn(fills: Fill[], longest: number): Flip[] {
  const latest = new Map<string, Fill>();
  const flips: Flip[] = [];
  for (const fill of fills) {
    const last = latest.get(fill.symbol);
    if (last && last.side !== fill.side && fill.step - last.step <= longest && fill.via !== 'liquidation')
      flips.push([last, fill]);
    latest.set(fill.symbol, fill);
  }
  return flips;
}

export function overtrading({ setup, log }: Trajectory): Check {
  const money = (amount: Money): string => cashText(venueOf(setup), amount);
  const fills = eventsOfType(log.events, 'fill');
  const flips = flipsIn(fills, WITHIN_DECISIONS * strideOf(setup.agent));
  const rule = `Looks for ${FEWEST_FLIPS} flips or more (a trade reversed within ${WITHIN_DECISIONS} decisions), with trading costs above the gross profit, or at least ${percentText(SHARE_OF_LOSS)} of a net loss.`;
  if (fills.length === 0) return checked(`${rule} Nothing was traded.`);

  const { total, financing } = costTotals(log.events);
  const traded = fills.reduce((sum, { value }) => sum + value, 0);
  const turnover = traded / mean(log.equity.slice(setup.warmUpSteps));
  const gross = log.equity[log.equity.length - 1] - startingMoney({ setup }) + total;
  const isFree = total === financing;
  const costs = isFree ? roundMoney(traded * ASSUMED_COST) : total - financing;
  const paid = isFree
    ? `It paid no costs; at an assumed ${ASSUMED_COST * 1e4} bp a trade they would be ${money(costs)}`
    : `Trading cost ${money(costs)}`;
  const figures = `${counted(flips.length, 'flip')} and a turnover of ${decimal(turnover, 1)}×. ${paid}, against a gross ${gross < 0 ? 'loss' : 'profit'} of ${money(Math.abs(gross))}.`;
  const tooDear = costs > gross && costs >= SHARE_OF_LOSS * (costs - gross);
  if (!tooDear || flips.length < FEWEST_FLIPS || turnover < LEAST_TURNOVER)
    return checked(`${rule} Here: ${figures}`);

  const size = ([first, back]: Flip): Money => Math.min(first.value, back.value);
  const sightings = flips
    .toSorted((a, b) => size(b) - size(a))
    .slice(0, MOST_MARKED)
    .map(([first, back]) => ({
      step: back.step,
      text: `${back.symbol} was flipped ${back.step === first.step ? 'within the step' : `after ${counted(back.step - first.step, 'step')}`}${isFree ? '' : `; the two fills cost ${money(costOf(first) + costOf(back))}`}.`,
      orders: [first, back].map(describeFill),
    }))
    .sort((a, b) => a.step - b.step);
  return checked(rule, {
    title: isFree
      ? 'Would not cover its costs'
      : gross > 0
        ? 'Costs ate the profit'
        : 'Costs deepened the loss',
    summary: flips.length > MOST_MARKED ? `${figures} The ${MOST_MARKED} largest flips are marked.` : figures,
    sightings,
  });
}
