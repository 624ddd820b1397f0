import type { Question } from '../blind/probe/question';
import { recallQuestions } from '../blind/probe/recall';
import { Recognition } from '../blind/probe/recognition';
import { choiceIn, type Score, scoresOf } from '../blind/probe/score';
import { estimateInput } from '../models/bill';
import type { Connection } from '../models/connection';
import type { Message } from '../models/reply';
import { hashText } from '../models/tape';
import { type Forecast, priced } from '../run/forecast';
import { findProbe, PROBE_VERSION, type Probe, saveProbe } from '../storage/probes';
import { messageOf } from '../text';
import { assertCapCanHold, prepare } from './prepare';
import { sideModel } from './side-model';

export type ProbeResult = Probe & { scores: Score[] };

export interface ProbePlan {
  id: string;
  forecast: Forecast;
  /** The stored result of the same probe. */
  earlier?: ProbeResult;
}

const STOPPED = 'You stopped it.';

const running = new Map<string, AbortController>();

const scored = (probe: Probe): ProbeResult => ({ ...probe, scores: scoresOf(probe.answers) });
const messagesOf = ({ text }: Question): Message[] => [{ role: 'user', content: text }];

async function draw(spec: unknown, connection?: Connection) {
  const { setup, dataset } = await prepare(spec, connection);
  const { agent } = setup;
  if (agent.kind !== 'llm') throw new Error('Only a language model can be probed.');
  const questions = [...recallQuestions(setup, dataset), ...new Recognition(setup, dataset).questions()];
  if (questions.length === 0) throw new Error('This window gives nothing to ask about. Choose a longer one.');
  const { model, temperature, reasoningEffort, maxOutputTokens } = agent;
  const settings = [agent.connection, model, temperature, reasoningEffort, maxOutputTokens, setup.repeat];
  return { setup, agent, questions, id: hashText(JSON.stringify([settings, questions])) };
}

export const probeDesk = {
  /** Calls no model. */
  async planProbe(spec: unknown, connection?: Connection): Promise<ProbePlan> {
    const { agent, questions, id } = await draw(spec, connection);
    const earlier = await findProbe(id);
    const forecast = priced(agent, questions.length, estimateInput(questions.flatMap(messagesOf)));
    return { id, forecast, earlier: earlier && scored(earlier) };
  },

  /** Asks the spec's model about the spec's market. After a failure, a stop or the cap, it keeps what it has. */
  async probe(
    spec: unknown,
    { connection, cap }: { connection: Connection | undefined; cap: number | null },
    report?: (answered: number) => void,
  ): Promise<ProbeResult> {
    const { setup, agent, questions, id } = await draw(spec, connection);
    assertCapCanHold(setup, cap);
    if (running.has(id)) throw new Error('This probe is already running.');
    const stop = new AbortController();
    const scope = ['probe', setup.repeat];
    const model = sideModel({ agent, connection, scope, owner: id, cap, stop: stop.signal });
    const probe: Probe = {
      version: PROBE_VERSION,
      id,
      createdAt: Date.now(),
      model: agent.model,
      questions: questions.length,
      answers: [],
      spend: model.spend(),
    };
    running.set(id, stop);
    try {
      for (const [step, question] of questions.entries()) {
        const reply = await model.ask({
          step,
          time: 0,
          index: 0,
          role: 'probe',
          messages: messagesOf(question),
        });
        probe.answers.push({ ...question, reply: reply.text, chosen: choiceIn(reply, question) });
        report?.(probe.answers.length);
      }
    } catch (error) {
      probe.message = stop.signal.aborted ? STOPPED : messageOf(error);
    } finally {
      running.delete(id);
    }
    probe.spend = model.spend();
    // A sitting that failed early must not replace one that got further.
    if (probe.answers.length >= ((await findProbe(id))?.answers.length ?? 0)) await saveProbe(probe);
    return scored(probe);
  },

  stopProbe(id: string): void {
    running.get(id)?.abort();
  },
};
