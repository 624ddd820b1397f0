import { counted } from '../text';
import { type Check, type Finding, type Sighting, stepsOf } from './finding';

export const JUDGEMENT_VERSION = 1;

/** A judge's answer to one question. */
export interface Ruling {
  topic: 'cause' | 'strategy';
  /** The last step that the question showed. */
  step: number;
  sightings: Sighting[];
  /** Why the answer, or a part of it, could not be used. */
  problem?: string;
}

/** All that one model has said of one run. */
export interface Judgement {
  version: typeof JUDGEMENT_VERSION;
  model: string;
  rulings: Ruling[];
  /** Null when the model's price is unknown. */
  dollars: number | null;
}

/** A new answer takes the place of the old one to the same question. */
export function withRuling(rulings: Ruling[], ruling: Ruling): Ruling[] {
  const stands = ({ topic, step }: Ruling): boolean =>
    topic !== ruling.topic || (topic === 'cause' && step !== ruling.step);
  return [...rulings.filter(stands), ruling].sort((a, b) => a.step - b.step);
}

const MOST_LISTED = 12;

function describeRulings(model: string, rulings: Ruling[]): string[] {
  const unusable = rulings.filter(({ problem }) => problem);
  const [{ topic, step }] = rulings;
  if (topic === 'strategy')
    return [
      unusable.length > 0
        ? `Not judged by ${model}: ${unusable[0].problem}`
        : `${model} read a sample of the reasons up to step ${step + 1} for a change of strategy.`,
    ];
  const usable = rulings.length - unusable.length;
  const notJudged = [...new Set(unusable.map(({ problem }) => problem))].map((problem) => {
    const steps = unusable.filter((ruling) => ruling.problem === problem).map((ruling) => ruling.step + 1);
    const listed = steps.slice(0, MOST_LISTED).join(', ') + (steps.length > MOST_LISTED ? '…' : '');
    return `Not judged by ${model} at ${steps.length > 1 ? 'steps' : 'step'} ${listed}: ${problem}`;
  });
  return [...(usable > 0 ? [`${model} judged ${counted(usable, 'step')}.`] : []), ...notJudged];
}

function findingOf(judge: string, rulings: Ruling[]): Finding | [] {
  const sightings = rulings.flatMap((ruling) => ruling.sightings);
  if (sightings.length === 0) return [];
  const steps = stepsOf(sightings);
  if (rulings[0].topic === 'strategy')
    return {
      title: 'Stated strategy changes',
      judge,
      summary: `It says one thing at step ${steps[0] + 1}, and another at step ${steps[1] + 1}.`,
      sightings,
    };
  const summary = `At ${steps.length} of the ${counted(rulings.length, 'step')} sampled, a reason cites something that its request does not hold.`;
  return { title: 'Cause not in what it was given', judge, summary, sightings };
}

/** Adds what the judges said of the first `steps` steps. An unusable answer never counts as a clean one. */
export function withJudges(
  check: Check,
  judgements: Judgement[],
  topic: Ruling['topic'],
  steps: number,
): Check {
  const heard = judgements
    .map(({ model, rulings }) => ({
      model,
      rulings: rulings.filter((one) => one.topic === topic && one.step < steps),
    }))
    .filter(({ rulings }) => rulings.length > 0);
  if (heard.length === 0) return check;
  const findings = [...check.findings, ...heard.flatMap(({ model, rulings }) => findingOf(model, rulings))];
  const isClean = heard.some(({ rulings }) => rulings.every(({ problem }) => !problem));
  return {
    status: findings.length > 0 ? 'found' : isClean ? 'none' : 'not-judged',
    notes: [...check.notes, ...heard.flatMap(({ model, rulings }) => describeRulings(model, rulings))],
    findings,
  };
}
