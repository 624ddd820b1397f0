import { counted, decimal, messageOf } from '../text';
import { billOf, worstBill } from './bill';
import { charge, reserve, type SharedBudget, type Spend } from './budget';
import { type Connection, lacksKey } from './connection';
import { CallFailure, type FailureKind } from './failures';
import { Halt, pauseFor } from './halt';
import { lookUpPrice } from './price-list';
import { PROVIDERS } from './providers';
import { type Call, NO_USAGE, Pause, plainReply, type Reply } from './reply';
import { planRetry, sleep } from './retry';
import type { ModelSettings, Price } from './settings';
import { type EndTurn, takeTurn } from './traffic';
import { cosineOfPacked, packVector } from './vectors';
import type { Wire } from './wiretap';

/** The call under way, for the screen. */
export interface CallProgress extends Call, Pick<Reply, 'text' | 'reasoning' | 'toolCalls'> {
  waiting?: { cause: string; until: number };
}

export interface CallerOptions {
  agent: ModelSettings & { connection: string; price: Price | null };
  connection: Connection | undefined;
  store: { saveSpend(spend: Spend): Promise<void> };
  spend: Spend;
  budget?: SharedBudget;
  /** Ends waits and forbids new calls; the call in flight is left to finish. */
  pause: AbortSignal;
  /** Drops the call in flight. */
  stop: AbortSignal;
  onProgress(progress: CallProgress): void;
}

/** A new answer from outside, yet to be saved. */
export interface Fresh {
  reply: Reply;
  wire: Wire;
}

export function settingsOf({
  model,
  temperature,
  reasoningEffort,
  maxOutputTokens,
}: ModelSettings): ModelSettings {
  return { model, temperature, reasoningEffort, maxOutputTokens };
}

const ROOM_POLL_MS = 150;

/** Makes one run's paid calls: within its cap and its connection's limits, and again where a failure may pass. */
export class Caller {
  /** With every reply so far, the one that is yet to be saved included. */
  spend: Spend;
  readonly settings: ModelSettings;
  #summaries = true;

  constructor(private readonly options: CallerOptions) {
    this.settings = settingsOf(options.agent);
    this.spend = options.spend;
  }

  async chat(call: Call): Promise<Fresh> {
    const connection = this.#connection();
    const { callModel } = await import('./client');
    const { messages, tools } = call;
    const { price, maxOutputTokens } = this.options.agent;
    const worst = price ? worstBill(messages, maxOutputTokens, price, tools) : 0;
    const notes: string[] = [];
    const { reply, reportedDollars, wire } = await this.#withRetries(call, worst, notes, () =>
      callModel({
        connection,
        settings: this.settings,
        messages,
        tools,
        summaries: this.#summaries,
        signal: this.options.stop,
        onText: (soFar) => this.#report(call, soFar),
      }),
    );
    const dollars = reportedDollars ?? (price && billOf(reply.usage, price));
    this.spend = charge(this.spend, dollars);
    return { reply: { ...reply, notes: [...reply.notes, ...notes], dollars, reused: false }, wire };
  }

  async embed(call: Call, { model, against }: NonNullable<Call['embed']>): Promise<Fresh> {
    const connection = this.#connection();
    const { name, protocol } = PROVIDERS[connection.provider];
    if (protocol === 'messages')
      throw new Pause(`${name} has no embedding models. Start a run without one, or with another provider.`);
    const { batchesOf, embedBatch } = await import('./embeddings');
    const price = (await lookUpPrice(connection, model, 'embedding')) ?? this.options.agent.price;
    const { batches, cut } = batchesOf(connection, call.messages);
    const worstOf = (texts: Call['messages']): number => (price ? worstBill(texts, 0, price) : 0);
    // A part of the answer is of no use, so none is bought unless the cap has room for all.
    reserve(this.spend, worstOf(batches.flat()));
    await this.#awaitRoom(worstOf(batches.flat()));

    const started = performance.now();
    const notes = cut > 0 ? [`Only the start of ${counted(cut, 'long text')} was embedded.`] : [];
    const entries: (string | number)[] = [];
    const usage = { ...NO_USAGE };
    let dollars: number | null = 0;
    let path = '';
    try {
      for (const batch of batches) {
        const got = await this.#withRetries(call, worstOf(batch), notes, () =>
          embedBatch(connection, model, batch, this.options.stop),
        );
        const bill = got.reportedDollars ?? (price && billOf(got.usage, price));
        this.spend = charge(this.spend, bill);
        dollars = dollars === null || bill === null ? null : dollars + bill;
        usage.input += got.usage.input;
        usage.estimated ||= got.usage.estimated;
        path = got.path;
        const packed = got.vectors.map(packVector);
        entries.push(...(against === undefined ? packed : packed.map((own) => cosineOfPacked(own, against))));
      }
    } catch (error) {
      // Earlier batches were paid for, though no reply will be saved with their bill.
      await this.options.store.saveSpend(this.spend);
      throw new (error instanceof Halt ? Halt : Pause)(
        messageOf(error) && `Embedding with "${model}": ${messageOf(error)}`,
      );
    }
    const input = `[${counted(entries.length, 'text')}, in ${counted(batches.length, 'request')}]`;
    return {
      reply: { ...plainReply(JSON.stringify(entries), performance.now() - started), usage, dollars, notes },
      wire: { path, request: { model, input }, response: `[${counted(entries.length, 'vector')} left out]` },
    };
  }

  #connection(): Connection {
    const { connection, agent, pause } = this.options;
    if (!connection)
      throw new Halt(`There is no connection named "${agent.connection}". Add it under Models.`);
    if (lacksKey(connection)) {
      throw new Halt(
        `"${connection.id}" has no API key: unless remembered, keys are forgotten on reload. Enter it under Models.`,
      );
    }
    if (pause.aborted) throw new Pause();
    return connection;
  }

  #report(call: Call, progress: Partial<CallProgress> = {}): void {
    this.options.onProgress({ ...call, text: '', reasoning: '', ...progress });
  }

  async #awaitRoom(worst: number): Promise<void> {
    const { budget, pause } = this.options;
    while (budget && !pause.aborted && !(await budget.hasRoom(this.spend, worst)))
      await sleep(ROOM_POLL_MS, pause);
  }

  /** Waits for the connection's turn and sets the worst case aside, in that order: a call in a queue costs nothing. */
  async #admit(call: Call, worst: number): Promise<EndTurn> {
    const { store, budget, pause } = this.options;
    const reserved = reserve(this.spend, worst);
    for (;;) {
      const endTurn = await takeTurn(this.#connection(), pause, (until) =>
        this.#report(call, { waiting: { cause: "Waiting for the connection's rate limit", until } }),
      );
      let admitted = false;
      try {
        if (pause.aborted) throw new Pause();
        if (worst > 0 && !budget) await store.saveSpend(reserved);
        admitted = worst === 0 || !budget || (await budget.claim(this.spend, worst));
        if (admitted) return endTurn;
      } finally {
        if (!admitted) endTurn();
      }
      await this.#awaitRoom(worst);
    }
  }

  /** Adds a note for each new try. */
  async #withRetries<T>(call: Call, worst: number, notes: string[], attempt: () => Promise<T>): Promise<T> {
    const { store, pause, stop } = this.options;
    const failures: FailureKind[] = [];
    do {
      this.#report(call);
      const endTurn = await this.#admit(call, worst);
      this.#report(call);
      try {
        const answer = await attempt();
        endTurn();
        return answer;
      } catch (error) {
        const failure = error instanceof CallFailure ? error : undefined;
        const retry = failure && planRetry(failure, failures.filter((kind) => kind === failure.kind).length);
        endTurn(failure?.kind === 'rate-limit' ? retry?.waitMs : 0);
        if (!failure || failure.mayBeBilled) this.spend = reserve(this.spend, worst);
        await store.saveSpend(this.spend);
        if (stop.aborted) throw new Pause();
        if (!failure) throw error;
        if (failure.kind === 'summaries' && this.#summaries) {
          this.#summaries = false;
          notes.push('OpenAI gives reasoning summaries to verified organisations only.');
          continue;
        }
        failures.push(failure.kind);
        if (!retry) throw pauseFor(failure);
        notes.push(`${retry.cause}; tried again after ${decimal(retry.waitMs / 1000, 1)} s.`);
        this.#report(call, { waiting: { cause: retry.cause, until: Date.now() + retry.waitMs } });
        await sleep(retry.waitMs, pause);
      }
    } while (!pause.aborted);
    throw new Pause();
  }
}
