import { BASELINES } from '../agents/names';
import { baselinesOf } from '../benchmarks/catalogue';
import { isRecordingId } from '../benchmarks/recordings';
import { entrantsOf } from '../compare/entrants';
import { groupBy } from '../compare/groups';
import { METRIC_IDS, type MetricId } from '../compare/metrics';
import { isWhole, leagueOf, type Scorecard, scorecardOf } from '../compare/scorecard';
import type { Verdict } from '../compare/verdict';
import { baselineSetup, playBaseline } from '../evaluation/baselines';
import type { RunRecord } from '../run/record';
import { parseOrThrow, z } from '../schema';
import { canonical } from '../share/same';
import { borrowDataset } from '../storage/datasets';
import { getRun, readRun } from '../storage/runs';
import { messageOf } from '../text';
import { playRecording } from './recordings';
import { datasetOf } from './replay';

export interface Field {
  runs: RunRecord[];
  /** Of those that are whole. */
  cards: Scorecard[];
  /** Why something is missing from it. */
  problems: string[];
}

/** In steps. A whole run never changes, and an experiment under way asks again as each one ends. */
const MOST_KEPT = 2_000_000;
const kept = new Map<string, Promise<Scorecard>>();
let keptSteps = 0;

function remembered(key: string, make: () => Promise<Scorecard>): Promise<Scorecard> {
  if (keptSteps > MOST_KEPT) {
    kept.clear();
    keptSteps = 0;
  }
  const known = kept.get(key);
  if (known) return known;
  const made = make();
  kept.set(key, made);
  made.then(
    ({ times }) => {
      keptSteps += times.length;
    },
    () => kept.delete(key),
  );
  return made;
}

async function entryOf(id: string): Promise<{ run: RunRecord; card?: Scorecard }> {
  const score = async (read: typeof readRun): Promise<Scorecard> => {
    const { run, log } = await read(id);
    return scorecardOf(run, log);
  };
  if (isRecordingId(id)) {
    const card = await remembered(id, () => score(playRecording));
    return { run: card.run, card };
  }
  const run = await getRun(id);
  if (!isWhole(run)) return { run };
  // An imported run can take the id of one that was deleted.
  const card = await remembered([id, run.createdAt, run.equity].join(), () => score(readRun));
  return { run, card: { ...card, run } };
}

async function fieldOf(ids: string[]): Promise<Field> {
  const field: Field = { runs: [], cards: [], problems: [] };
  for (const id of new Set(ids)) {
    try {
      const { run, card } = await entryOf(id);
      field.runs.push(run);
      if (card) field.cards.push(card);
    } catch (error) {
      field.problems.push(messageOf(error));
    }
  }
  return field;
}

/** The baselines, once for each window, seed and set of terms among these whole runs. */
async function baselineField(runs: RunRecord[]): Promise<Field> {
  const cards: Scorecard[] = [];
  const problems: string[] = [];
  const termsOf = (run: RunRecord): string =>
    canonical([run.datasetHash, baselineSetup(run.setup, BASELINES[0])]);
  for (const [terms, [run]] of groupBy(runs, termsOf)) {
    try {
      for (const agent of baselinesOf(run.setup)) {
        const id = `${agent.kind}${terms}`;
        const play = async (): Promise<Scorecard> => {
          // Lets the worker see to running agents in between.
          await new Promise((resolve) => setTimeout(resolve));
          const log = await playBaseline(run, await datasetOf(run, borrowDataset), agent);
          const own = {
            id,
            parent: undefined,
            setup: baselineSetup(run.setup, agent),
            equity: log.equity.at(-1) ?? 0,
          };
          return scorecardOf(
            { ...run, ...own, spend: { billed: 0, unconfirmed: 0, unpricedCalls: 0, cap: null } },
            log,
          );
        };
        cards.push(await remembered(id, play));
      }
    } catch (error) {
      problems.push(`The baselines could not be played. ${messageOf(error)}`);
    }
  }
  return { runs: cards.map(({ run }) => run), cards, problems };
}

const sideSchema = z.array(z.string()).min(1, 'name at least one run');
const questionSchema = z.strictObject({
  a: sideSchema,
  b: sideSchema,
  metric: z.enum(METRIC_IDS).default('totalReturn'),
  effect: z.number().positive().nullable().default(null),
});

export const compareDesk = {
  field: fieldOf,
  baselineField,

  /** B against A, each the ids of one entrant's runs. */
  async verdict(question: {
    a: string[];
    b: string[];
    metric?: MetricId;
    effect?: number;
  }): Promise<Verdict> {
    const { a, b, metric, effect } = parseOrThrow(questionSchema, question, 'Bad comparison');
    const fields = [await fieldOf(a), await fieldOf(b)];
    const leagues = new Set(fields.flatMap(({ runs }) => runs.map(leagueOf)));
    if (leagues.size > 1)
      throw new Error(`These runs cannot be compared: ${[...leagues].join(' against ')}.`);
    const [first, second] = fields.map(({ runs, cards, problems }, place) => {
      if (problems.length > 0) throw new Error(problems[0]);
      const entrants = entrantsOf(runs, cards);
      if (entrants.length === 1) return entrants[0];
      const labels = entrants.map(({ label }) => label).join('; ');
      throw new Error(`The runs of ${'AB'[place]} differ in more than window, seed and repeat: ${labels}.`);
    });
    return (await import('../compare/verdict')).verdictOf(first, second, metric, effect);
  },
};
