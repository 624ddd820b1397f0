import { decimal } from '../text';
import { billOf, worstBill } from './bill';
import { charge, reserve, type Spend } from './budget';
import type { Answer, Request } from './client';
import { type Connection, lacksKey } from './connection';
import { CallFailure, type FailureKind } from './failures';
import { type AskModel, type Call, Pause, type Reply } from './reply';
import { planRetry, sleep } from './retry';
import type { ModelSettings, Price } from './settings';
import { hashText, packCall, packWire, type TapeEntry, type Texts } from './tape';

export interface TapeStore {
  /** This run's own answer to a call. */
  recorded(call: Call): Promise<Reply | undefined>;
  /** Any run's answer to an equal call from the same address, with the texts that it names. */
  matching(key: string, endpoint: string): Promise<{ entry: TapeEntry; texts: Texts } | undefined>;
  /** Saves the reply and what it cost in one transaction. */
  append(entry: TapeEntry, texts: Texts, spend: Spend): Promise<void>;
  saveSpend(spend: Spend): Promise<void>;
}

/** The call under way, for the screen. */
export interface CallProgress extends Call, Pick<Reply, 'text' | 'reasoning' | 'toolCalls'> {
  waiting?: { cause: string; until: number };
}

export interface TapedModelOptions {
  agent: ModelSettings & { connection: string; price: Price | null };
  /** Whatever else must match before one run takes another's reply. */
  scope: unknown;
  connection: Connection | undefined;
  store: TapeStore;
  spend: Spend;
  /** Ends waits and forbids new calls; the call in flight is left to finish. */
  pause: AbortSignal;
  /** Drops the call in flight. */
  stop: AbortSignal;
  onProgress(progress: CallProgress): void;
}

/** Answers from the tape where it can, and else from the model, saving the reply before it is used. */
export function tapedModel(options: TapedModelOptions): AskModel {
  const { agent, connection, store, pause, stop } = options;
  const { model, temperature, reasoningEffort, maxOutputTokens, price } = agent;
  const settings = { model, temperature, reasoningEffort, maxOutputTokens };
  const endpoint = connection && hashText(`${connection.provider} ${connection.baseUrl}`);
  let spend = options.spend;
  let summaries = true;

  async function callOnce(request: Request): Promise<Answer> {
    const { callModel } = await import('./client');
    const reserved = reserve(
      spend,
      price ? worstBill(request.messages, maxOutputTokens, price, request.tools) : 0,
    );
    if (reserved.unconfirmed > spend.unconfirmed) await store.saveSpend(reserved);
    try {
      return await callModel(request);
    } catch (error) {
      if (error instanceof CallFailure && !error.mayBeBilled) await store.saveSpend(spend);
      else spend = reserved;
      throw error;
    }
  }

  async function callWithRetries(call: Call): Promise<Answer> {
    if (!connection)
      throw new Pause(`There is no connection named "${agent.connection}". Add it under Models.`);
    if (lacksKey(connection)) {
      throw new Pause(
        `"${connection.id}" has no API key: unless remembered, keys are forgotten on reload. Enter it under Models.`,
      );
    }
    const notes: string[] = [];
    const report = (progress: Partial<CallProgress>): void =>
      options.onProgress({ ...call, text: '', reasoning: '', ...progress });
    const failures: FailureKind[] = [];
    for (;;) {
      if (pause.aborted) throw new Pause();
      report({});
      try {
        const answer = await callOnce({
          connection,
          settings,
          messages: call.messages,
          tools: call.tools,
          summaries,
          signal: stop,
          onText: report,
        });
        answer.reply.notes.push(...notes);
        return answer;
      } catch (error) {
        if (stop.aborted) throw new Pause();
        if (!(error instanceof CallFailure)) throw error;
        if (error.kind === 'summaries' && summaries) {
          summaries = false;
          notes.push('OpenAI gives reasoning summaries to verified organisations only.');
          continue;
        }
        const retry = planRetry(error, failures.filter((kind) => kind === error.kind).length);
        failures.push(error.kind);
        if (!retry) throw new Pause(error.message);
        notes.push(`${retry.cause}; tried again after ${decimal(retry.waitMs / 1000, 1)} s.`);
        report({ waiting: { cause: retry.cause, until: Date.now() + retry.waitMs } });
        await sleep(retry.waitMs, pause);
      }
    }
  }

  return async (call) => {
    const recorded = await store.recorded(call);
    if (recorded) return recorded;

    const texts: Texts = {};
    const asked = packCall(call, texts);
    const key = hashText(JSON.stringify([options.scope, settings, call.time, ...Object.values(asked)]));
    const place = { step: call.step, index: call.index, key, ...asked };
    // Only replies from the same address count, so no imported file can answer for a model.
    const earlier = endpoint && (await store.matching(key, endpoint));
    if (earlier) {
      const reply = { ...earlier.entry.reply, reused: true };
      await store.append({ ...place, endpoint, wire: earlier.entry.wire, reply }, earlier.texts, spend);
      return reply;
    }

    const answer = await callWithRetries(call);
    const dollars = answer.reportedDollars ?? (price && billOf(answer.reply.usage, price));
    const reply = { ...answer.reply, dollars, reused: false };
    spend = charge(spend, dollars);
    await store.append(
      { ...place, endpoint: endpoint ?? '', wire: packWire(answer.wire, texts), reply },
      texts,
      spend,
    );
    return reply;
  };
}
