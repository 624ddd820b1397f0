import { conductOf } from '../findings/behaviour';
import { lastForkOf } from '../findings/drift';
import { JUDGEMENT_VERSION, type Judgement, type Ruling, withRuling } from '../findings/judgement';
import {
  causeQuestion,
  FEWEST_FOR_STRATEGY,
  MOST_FOR_STRATEGY,
  type Question,
  statementsIn,
  strategyQuestion,
} from '../findings/questions';
import { type Review, reviewOf } from '../findings/review';
import { type JudgeProgress, judgeSchema, sampleOf, type Workload, workloadOf } from '../judge/judge';
import type { Connection } from '../models/connection';
import { eventsOfType } from '../run/events';
import { eventsAt, sliceLog } from '../run/log';
import { parseOrThrow, z } from '../schema';
import { judgementsOf, removeJudgement, saveJudgement } from '../storage/judgements';
import { newlyGiven, reviewedRun } from './reviewed-run';
import { type Hearing, sit, stopSitting } from './sitting';

async function questionsOn(id: string, sample: number): Promise<{ questions: Question[]; cases: number }> {
  const run = await reviewedRun(id);
  const statements = statementsIn(run.log);
  const questions: Question[] = [];
  const since = Math.max(lastForkOf(run.setup), run.setup.warmUpSteps);
  const own = statements.filter(({ step }) => step >= since);
  const size = Math.min(Math.max(sample, FEWEST_FOR_STRATEGY), MOST_FOR_STRATEGY);
  if (own.length >= FEWEST_FOR_STRATEGY)
    questions.push(strategyQuestion(sampleOf(own, size), conductOf(run)));
  // A recording lacks what its model was given.
  for (const statement of run.setup.agent.kind === 'llm' ? sampleOf(statements, sample) : []) {
    const known = new Set<string>();
    const given: string[] = [];
    for (const attempt of eventsOfType(eventsAt(run.log, statement.step), 'attempt'))
      given.push(...(await newlyGiven(id, attempt, known)).map(({ content }) => content));
    questions.push(causeQuestion(statement, given));
  }
  return { questions, cases: statements.length };
}

async function hearingsOn(id: string, model: string, sample: number): Promise<Hearing[]> {
  const { questions } = await questionsOn(id, sample);
  if (questions.length === 0) throw new Error('This run has too few words of a model for a judge to read.');
  const earlier = (await judgementsOf(id)).find((one) => one.model === model);
  let judgement: Judgement = earlier ?? { version: JUDGEMENT_VERSION, model, rulings: [], dollars: 0 };
  const keep = (ruling: Ruling, bill: number | null): Promise<void> => {
    const dollars = bill === null || judgement.dollars === null ? null : judgement.dollars + bill;
    judgement = { ...judgement, dollars, rulings: withRuling(judgement.rulings, ruling) };
    return saveJudgement(id, judgement);
  };
  const hearings: Hearing[] = [];
  for (const question of questions) {
    if ('ruling' in question) await keep(question.ruling, 0);
    else
      hearings.push({
        messages: question.messages,
        record: (reply) => keep(question.read(reply), reply.reused ? 0 : reply.dollars),
      });
  }
  return hearings;
}

export const findingsDesk = {
  /** Of the first `steps` steps, or of all so far. */
  async findings(id: string, steps?: number): Promise<Review> {
    parseOrThrow(z.int().min(0).optional(), steps, 'The number of steps is not valid');
    const { setup, log, causes } = await reviewedRun(id);
    return reviewOf({ setup, log: sliceLog(log, 0, steps) }, causes, await judgementsOf(id));
  },

  async judgeWorkload(id: string, sample?: number): Promise<Workload> {
    const size = parseOrThrow(judgeSchema.shape.sample, sample, 'The sample size is not valid');
    const { questions, cases } = await questionsOn(id, size);
    return workloadOf(
      questions.flatMap((question) => ('messages' in question ? [question.messages] : [])),
      cases,
    );
  },

  async judgeFindings(
    id: string,
    asked: unknown,
    connection: Connection | undefined,
    report: (progress: JudgeProgress) => void,
  ): Promise<JudgeProgress> {
    const judge = parseOrThrow(judgeSchema, asked, 'The judge is not valid');
    return sit({
      runId: id,
      judge,
      connection,
      report,
      hearings: () => hearingsOn(id, judge.model, judge.sample),
    });
  },

  stopJudge: stopSitting,
  forgetJudge: removeJudgement,
};
