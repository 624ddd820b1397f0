import { Mask } from '../blind/mask';
import { CASES } from '../judge/cases';
import {
  type Judge,
  type JudgeProgress,
  judgeSchema,
  sampleOf,
  type Workload,
  workloadOf,
} from '../judge/judge';
import { caseKey, idOfAnswer, MARKING_VERSION, type Mark, readMarks, requestOf } from '../judge/marking';
import { builtInRubric, type Rubric, type RubricsInput, rubricsSchema } from '../judge/rubrics';
import type { Topic } from '../judge/topics';
import type { Connection } from '../models/connection';
import type { Message, Reply } from '../models/reply';
import { packCall, unpackCall } from '../models/tape';
import { topicsFor } from '../process/meanings';
import { roundsOf } from '../process/scores';
import { eventsOfType } from '../run/events';
import { eventsAt, sliceLog } from '../run/log';
import { parseOrThrow, z } from '../schema';
import { answersOf, changeMarking, removeMarking } from '../storage/markings';
import { readRun } from '../storage/runs';
import { counted } from '../text';
import { datasetOf } from './replay';
import { newlyGiven } from './reviewed-run';
import { type Hearing, sit, unanswered } from './sitting';

interface Question extends Pick<Mark, 'step' | 'place'> {
  topic: Topic;
  rubric: Rubric;
  messages: Message[];
}

type Rubrics = Partial<Record<Topic, Rubric>>;

const idsSchema = z.array(z.string()).min(1, 'name at least one run');
const checkIds = (ids: unknown): string[] => [
  ...new Set(parseOrThrow(idsSchema, ids, 'The runs are not valid')),
];
const checkRubrics = (given: unknown): Rubrics =>
  parseOrThrow(rubricsSchema, given, 'The rubrics are not valid');

/** `sample` cases of each topic that the run has. */
async function questionsOn(
  id: string,
  sample: number,
  rubrics: Rubrics,
): Promise<{ questions: Question[]; cases: number }> {
  const { run, log } = await readRun(id);
  const rounds = roundsOf(sliceLog(log, run.setup.warmUpSteps));
  const questions: Question[] = [];
  let cases = 0;
  for (const topic of topicsFor(run.setup)) {
    const rubric = rubrics[topic] ?? builtInRubric(topic);
    const all = CASES[topic](rounds);
    cases += all.length;
    // Only the audit sets real names beside the agent's words.
    const mask = topic === 'audit' && run.setup.blind ? new Mask(run.setup, await datasetOf(run)) : undefined;
    for (const { step, place, text } of sampleOf(all, sample)) {
      const [first] = eventsOfType(eventsAt(log, step), 'attempt');
      const opening = first ? await newlyGiven(id, first, new Set()) : [];
      const given = opening.findLast(({ role }) => role === 'user')?.content ?? '';
      questions.push({
        topic,
        rubric,
        step,
        place,
        messages: requestOf(topic, rubric, text(given, mask?.disguises)),
      });
    }
  }
  return { questions, cases };
}

/** An unusable answer never replaces a mark. `onKept` is told why it was unusable. */
function hearingOf(
  id: string,
  model: string,
  { topic, rubric, step, place, messages }: Question,
  onKept: (reason: string) => void,
): Hearing {
  const record = (reply: Reply): Promise<void> => {
    const answer = idOfAnswer({ ...packCall({ messages }, {}), reply });
    const mark = { step, place, answer, ...readMarks(topic, reply) };
    const bill = reply.reused ? 0 : reply.dollars;
    return changeMarking(id, { topic, rubric, model }, (earlier) => {
      const { cases = [], dollars = 0 } = earlier ?? {};
      const keeps = !mark.marks && cases.some((other) => other.marks && caseKey(other) === caseKey(mark));
      if (keeps) onKept(mark.reason);
      return {
        version: MARKING_VERSION,
        ...{ topic, rubric, model, at: Date.now() },
        cases: keeps ? cases : [...cases.filter((other) => caseKey(other) !== caseKey(mark)), mark],
        dollars: bill === null || dollars === null ? null : dollars + bill,
      };
    });
  };
  return { messages, record };
}

export const processJudgeDesk = {
  /** With a judge, it leaves out what that judge need not be asked again. */
  async processWorkload(
    ids: string[],
    sample?: number,
    given?: RubricsInput,
    judge?: Judge,
    connection?: Connection,
  ): Promise<Workload> {
    const size = parseOrThrow(judgeSchema.shape.sample, sample, 'The sample size is not valid');
    const rubrics = checkRubrics(given);
    const requests: { runId: string; messages: Message[] }[] = [];
    let cases = 0;
    for (const runId of checkIds(ids)) {
      const own = await questionsOn(runId, size, rubrics);
      requests.push(...own.questions.map(({ messages }) => ({ runId, messages })));
      cases += own.cases;
    }
    const asked = judge ? await unanswered(requests, judge, connection) : requests;
    return {
      ...workloadOf(
        asked.map(({ messages }) => messages),
        cases,
      ),
      sampled: requests.length,
    };
  },

  async judgeProcess(
    ids: string[],
    asked: unknown,
    given: RubricsInput,
    connection: Connection | undefined,
    report: (progress: JudgeProgress) => void,
  ): Promise<JudgeProgress> {
    const judge = parseOrThrow(judgeSchema, asked, 'The judge is not valid');
    const rubrics = checkRubrics(given);
    const unusable: string[] = [];
    const hearings = async (id: string): Promise<Hearing[]> =>
      (await questionsOn(id, judge.sample, rubrics)).questions.map((one) =>
        hearingOf(id, judge.model, one, (reason) => unusable.push(reason)),
      );
    const progress = await sit({ runId: checkIds(ids), judge, connection, report, hearings });
    if (progress.total === 0)
      throw new Error(
        "There is nothing to judge. A judge reads rounds of LiveMACE's tool use, memory and rules.",
      );
    if (unusable.length === 0) return progress;
    const kept = `${counted(unusable.length, 'new answer')} could not be used, so the earlier marks stay. ${unusable[0]}`;
    return { ...progress, message: [progress.message, kept].filter(Boolean).join(' ') };
  },

  async judgeAnswer(id: string, answer: string): Promise<{ messages: Message[]; reply: Reply }> {
    const [found] = await answersOf(id, [answer]);
    if (!found) throw new Error("This answer is not among the run's saved ones.");
    return { messages: unpackCall(found, found.texts).messages, reply: found.reply };
  },

  forgetMarking: removeMarking,
};
