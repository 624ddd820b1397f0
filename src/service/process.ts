import { isWhole } from '../compare/scorecard';
import type { Marking } from '../judge/marking';
import { rubricLabel } from '../judge/rubrics';
import { type ProcessCard, processCardOf } from '../process/card';
import type { ProcessScores } from '../process/formulas';
import { type Agreement, agreementOf, chooseRubrics } from '../process/judged';
import { termsKeyOf } from '../process/paired';
import { type Reading, readingsOf } from '../process/reading';
import type { ScoreId } from '../process/scores';
import { markingsOf } from '../storage/markings';
import { getRun, listRuns, readRun } from '../storage/runs';

/** With a memory run, the base and memory runs of this browser that its MS is worked out from. */
async function withMemoryPeers(id: string): Promise<string[]> {
  const own = await getRun(id);
  if (own.setup.benchmark !== 'livemace-memory' || !isWhole(own)) return [id];
  const peers = (await listRuns()).filter(
    (run) =>
      ['livemace-base', 'livemace-memory'].includes(run.setup.benchmark) &&
      termsKeyOf(run) === termsKeyOf(own),
  );
  return peers.filter(isWhole).map((run) => run.id);
}

async function processCards(ids: string[]): Promise<ProcessCard[]> {
  const cards: ProcessCard[] = [];
  for (const id of ids) {
    const { run, log } = await readRun(id);
    cards.push(processCardOf(run, log));
  }
  return cards;
}

/** A run's process, as scripts see it. */
export interface ProcessReport {
  scores: ProcessScores;
  /** Whose marks the judged scores are made of. Each topic has the rubric that was last used on the run. */
  judges: (Pick<Marking, 'topic' | 'model' | 'dollars'> & {
    rubric: string;
    cases: number;
    unusable: number;
  })[];
  agreement: Partial<Record<ScoreId, Agreement>>;
}

async function processReport(id: string): Promise<ProcessReport> {
  const all = await markingsOf(id);
  const cards = await processCards(all.length > 0 ? await withMemoryPeers(id) : [id]);
  const { scores, markings, judged } = readingsOf(cards, { [id]: all }, chooseRubrics(all)).get(
    id,
  ) as Reading;
  return {
    scores,
    judges: markings.map(({ topic, model, dollars, rubric, cases }) => ({
      ...{ topic, model, dollars, rubric: rubricLabel(rubric), cases: cases.length },
      unusable: cases.filter(({ marks }) => !marks).length,
    })),
    agreement: Object.fromEntries(
      Object.entries(judged)
        .map(([score, own]) => [score, agreementOf(own)])
        .filter(([, agreement]) => agreement),
    ),
  };
}

export const processDesk = {
  processCards,
  processReport,
  withMemoryPeers,

  async markings(ids: string[]): Promise<Record<string, Marking[]>> {
    return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, await markingsOf(id)])));
  },
};
