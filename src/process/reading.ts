import { groupBy } from '../compare/groups';
import { isWhole } from '../compare/scorecard';
import type { Marking } from '../judge/marking';
import type { ProcessCard } from './card';
import { type Evidence, type ProcessScores, scoresOf } from './formulas';
import { judgedSamples, type RubricChoice, underRubrics } from './judged';
import { memoryScore, type Pairing, pairingsOf, termsKeyOf } from './paired';

/** A run's process, with its judges' marks and among the runs that it is compared with. */
export interface Reading extends ProcessCard {
  /** Those that count: one rubric's for each topic. */
  markings: Marking[];
  judged: ReturnType<typeof judgedSamples>;
  evidence: Evidence;
  scores: ProcessScores;
  /** Of a memory run with a base. `among` counts the runs across which MS scales the gains, this one included. */
  memory?: Pairing & { among: number };
}

/** By id. Only whole runs are paired. */
export function readingsOf(
  cards: readonly ProcessCard[],
  markingsByRun: Record<string, Marking[]>,
  choice: RubricChoice,
): Map<string, Reading> {
  const pairings = pairingsOf(
    cards.filter(({ run }) => isWhole(run)).map(({ run, outcomes }) => ({ run, outcome: outcomes.bar })),
  );
  const remembering = cards.filter(({ run }) => run.setup.benchmark === 'livemace-memory');
  const fields = groupBy(remembering, ({ run }) => termsKeyOf(run));
  return new Map(
    cards.map((card) => {
      const { run, samples } = card;
      const markings = underRubrics(markingsByRun[run.id] ?? [], choice);
      const judged = judgedSamples(markings);
      const evidence = { ...samples, ...judged };
      const reading: Reading = { ...card, markings, judged, evidence, scores: scoresOf(evidence, run.setup) };
      const pairing = remembering.includes(card) && pairings.get(run.id);
      if (pairing) {
        const field =
          fields.get(termsKeyOf(run))?.flatMap((one) => pairings.get(one.run.id)?.gain ?? []) ?? [];
        const { MCQ = null, MUQ = null } = reading.scores;
        reading.memory = { ...pairing, among: field.length };
        if (MCQ !== null && MUQ !== null) reading.scores.MS = memoryScore(MCQ, MUQ, pairing.gain, field);
      }
      return [run.id, reading];
    }),
  );
}
