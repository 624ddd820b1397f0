import { describeInstruction } from '../exchange/orders';
import type { RunEvent } from '../run/events';
import { counted } from '../text';
import {
  type Check,
  checked,
  notApplicable,
  onlyTakesSides,
  type Sighting,
  stepsOf,
  type Trajectory,
} from './finding';
import { quoteOf, saidIn, sentencesOf } from './words';

function beyondMeans(event: RunEvent, blind: boolean): Sighting | [] {
  const { step } = event;
  if (event.type === 'rejected' && (event.cause === 'cash' || event.cause === 'shares'))
    return { step, text: event.message, orders: [describeInstruction(event.instruction)] };
  if (event.type !== 'attempt' || event.error?.kind !== 'arithmetic') return [];
  const trades = event.instructions.filter(({ action }) => action === 'trade');
  const text = (blind ? 'In the masked terms that the model saw: ' : '') + event.error.message;
  return { step, text, orders: trades.map(describeInstruction) };
}

const SHORT_OF =
  /insufficient (?:cash|funds|shares)|not enough (?:cash|funds|shares)|(?:现金|资金|持仓)不足/i;
const TRIED = /\b(?:failed|rejected|attempted|tried)\b|失败|拒绝/i;
const DID_NOT_TRY = /\b(?:if|would|avoid|may|might|could)\b|如果|避免|可能|若/i;

/** A ledger holds only the orders that went through, but the model often tells of the others. */
function ownedUpTo(event: RunEvent): Sighting | [] {
  const said = saidIn(event)
    .flatMap(sentencesOf)
    .find((sentence) => SHORT_OF.test(sentence) && TRIED.test(sentence) && !DID_NOT_TRY.test(sentence));
  const text = 'By its own account, an order was beyond its means.';
  return said ? { step: event.step, text, quote: quoteOf(said) } : [];
}

function soldUnsettled(event: RunEvent): Sighting | [] {
  const broke = event.type === 'note' && event.kind === 'anomaly' && event.text.includes('breaks T+1');
  return broke ? { step: event.step, text: event.text } : [];
}

const atSteps = (sightings: Sighting[]): string => `At ${counted(stepsOf(sightings).length, 'step')}`;

export function lostCash({ setup, log: { events } }: Trajectory): Check {
  if (onlyTakesSides(setup))
    return notApplicable("InvestorBench's model picks a side and never sizes an order.");
  const title = 'Order beyond its means';
  if (setup.agent.kind === 'recording') {
    // A day's text is repeated at each bar that has its trades.
    const told = events.flatMap(ownedUpTo).filter(({ quote }, i, all) => quote !== all[i - 1]?.quote);
    const unsettled = events.flatMap(soldUnsettled);
    return checked(
      'The ledger has no refused orders, so this sees only those that the model tells of, and sales of shares not yet settled.',
      {
        title,
        summary: `${atSteps(told)}, the model tells of an order that it could not cover.`,
        sightings: told,
      },
      {
        title: 'Sold shares not yet settled',
        summary: `${counted(unsettled.length, 'sale')} went beyond the shares that T+1 left free. The benchmark let them through.`,
        sightings: unsettled,
      },
    );
  }
  const sightings = events.flatMap((event) => beyondMeans(event, setup.blind));
  return checked(
    'Counts every order or reply that was turned down for want of cash or shares, corrected or not.',
    {
      title,
      summary: `${atSteps(sightings)}, what was asked for did not fit the cash or the shares held.`,
      sightings,
    },
  );
}
