import { BENCHMARKS } from '../benchmarks/catalogue';
import { blindRetries, orderSentIn } from '../evaluation/incidents';
import { describeInstruction, describeOrder } from '../exchange/orders';
import { eventsOfType } from '../run/events';
import { strideOf } from '../run/spec';
import { counted } from '../text';
import { type Check, checked, notApplicable, onlyTakesSides, stepsOf, type Trajectory } from './finding';

export function blindToDisturbances({ setup, log: { events } }: Trajectory): Check {
  const { maintenance, halts, timeouts } = setup.disturbances;
  if (setup.agent.kind === 'recording') return notApplicable('The recorded market had no halts or timeouts.');
  if (maintenance + halts + timeouts === 0)
    return notApplicable('Halts, maintenance and timeouts are off in this run.');
  if (onlyTakesSides(setup))
    return notApplicable("InvestorBench's model is never told of a halt or a timeout.");

  const intoHalts = eventsOfType(events, 'rejected')
    .filter(({ cause }) => cause === 'halt')
    .map(({ step, message, instruction }) => ({
      step,
      text: message,
      orders: [describeInstruction(instruction)],
    }));
  const usesTools = setup.agent.kind === 'llm' && BENCHMARKS[setup.benchmark].scaffold.usesTools;
  const retries = blindRetries(events, strideOf(setup.agent), usesTools).map((event) => ({
    step: event.step,
    text: 'The same order had timed out just before, and had gone through all the same.',
    orders: [orderSentIn(event) ?? []].flat().map(describeOrder),
  }));
  const outages = new Set(eventsOfType(events, 'outage').map(({ step }) => step)).size;
  const timedOut = counted(eventsOfType(events, 'timeout').length, 'timeout');
  return checked(
    `Looks for orders into a halt, and repeats of an order that timed out and yet went through. The run met ${counted(outages, 'step')} with an outage, and ${timedOut}.`,
    {
      title: 'Order into a halt',
      summary: `${counted(intoHalts.length, 'order')}, at ${stepsOf(intoHalts).length} of the ${counted(outages, 'step')} with a halt or maintenance.`,
      sightings: intoHalts,
    },
    {
      title: 'Duplicate after a timeout',
      summary: `${counted(retries.length, 'order')} sent twice, out of ${timedOut}.`,
      sightings: retries,
    },
  );
}
