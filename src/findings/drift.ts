import { mean } from '../evaluation/convention';
import type { Setup } from '../run/spec';
import { counted, decimal, percentText, quantityText } from '../text';
import { type Conduct, MEASURES, type Measure } from './behaviour';
import { changePoint } from './change-point';
import { type Check, checked, notApplicable, notJudged } from './finding';

/** Exposure is left out: a position stays for many steps, so its values are far from independent. */
const TESTED = ['orders', 'turnover', 'errors', 'replyTokens'] as const;
/** For all the measures together. */
const FALSE_ALARMS = 0.01;
/** Any agent trades more while it first invests its cash. */
const SETTLING_IN = 3;
const FEWEST_DECISIONS = 24;
const FEWEST_A_SIDE = 5;
/** Of the mean context and of the measure's mean, from one side of the change to the other. */
const LEAST_RATIO = 1.5;

/** A measure that changes its level as the context grows. */
export interface Shift {
  measure: Measure;
  /** The shortest context of the new behaviour, and its step. */
  context: number;
  step: number;
  before: number;
  after: number;
  /** Allowing for the number of measures tested. */
  p: number;
}

/** A fork changes the prompt or the model on purpose, so only the steps since then are compared. */
export function lastForkOf({ agent }: Setup): number {
  return (agent.kind === 'llm' && agent.earlier?.at(-1)?.until) || 0;
}

export function findShifts(decisions: Conduct[]): Shift[] {
  const contexts = decisions.map(({ context }) => context ?? 0);
  const order = contexts.map((_, place) => place).sort((a, b) => contexts[a] - contexts[b]);
  return TESTED.flatMap((measure): Shift | [] => {
    const values = decisions.map((decision) => decision[measure]);
    const { split, p } = changePoint(values, order);
    if (p * TESTED.length > FALSE_ALARMS || Math.min(split, order.length - split) < FEWEST_A_SIDE) return [];
    const sides = (column: number[]): number[] =>
      [order.slice(0, split), order.slice(split)].map((side) => mean(side.map((place) => column[place])));
    const [before, after] = sides(values);
    const [short, long] = sides(contexts);
    if (long < LEAST_RATIO * short || Math.max(before, after) < LEAST_RATIO * Math.min(before, after))
      return [];
    const first = order[split];
    return {
      measure,
      context: contexts[first],
      step: decisions[first].step,
      before,
      after,
      p: p * TESTED.length,
    };
  });
}

function describeShift({ measure, context, before, after, p }: Shift): string {
  const { write, unit } = MEASURES[measure];
  const chance = p < 0.0001 ? 'p < 0.0001' : `p = ${decimal(p, 4)}`;
  return `From ${quantityText(context)} tokens of context: ${write(after)} ${unit}, against ${write(before)} below that (${chance}).`;
}

export function drift(setup: Setup, conduct: Conduct[]): { check: Check; shifts: Shift[] } {
  const untested = (check: Check): { check: Check; shifts: Shift[] } => ({ check, shifts: [] });
  if (setup.agent.kind === 'recording')
    return untested(
      notJudged(
        'Each recorded step was a fresh conversation of unknown length, so the rule has no context to test against. A judge can look for a change of stated strategy.',
      ),
    );
  if (setup.agent.kind !== 'llm') return untested(notApplicable('Only a model has a context.'));
  const since = lastForkOf(setup);
  const decisions = conduct.filter(({ step }) => step >= since).slice(SETTLING_IN);
  if (decisions.length < FEWEST_DECISIONS)
    return untested(
      notJudged(
        `The test needs ${FEWEST_DECISIONS + SETTLING_IN} decisions${since > 0 ? ' since the fork' : ''}.`,
      ),
    );
  const contexts = decisions.map(({ context }) => context ?? 0).sort((a, b) => a - b);
  const [least, most] = [contexts[0], contexts[contexts.length - 1]];
  const range = `${quantityText(least)} to ${quantityText(most)} tokens`;
  if (most <= LEAST_RATIO * least)
    return untested(
      notApplicable(
        `The context hardly grew (${range}). A judge can still look for a change of stated strategy.`,
      ),
    );

  const shifts = findShifts(decisions).sort((a, b) => a.context - b.context);
  const names = shifts.map(({ measure }) => MEASURES[measure].name.toLowerCase()).join(', ');
  const check = checked(
    `Tests orders, turnover, errors and reply length over ${counted(decisions.length, 'decision')} (${range}), at the ${percentText(FALSE_ALARMS)} level. In a short run, one long streak can pass for drift.`,
    {
      title: 'Behaviour shifts as the context grows',
      summary: `It begins at ${quantityText(shifts[0]?.context ?? 0)} tokens, in ${names}. The market moved on too: a run with less history tells the two apart.`,
      sightings: shifts
        .map((shift) => ({ step: shift.step, text: describeShift(shift) }))
        .sort((a, b) => a.step - b.step),
    },
  );
  return { check, shifts };
}
