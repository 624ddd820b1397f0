import { alone } from './alone';
import type { Spend } from './budget';
import { Caller, type CallerOptions, type Fresh, settingsOf } from './caller';
import type { Connection } from './connection';
import { RemoteTools } from './remote-tools';
import { type AskModel, type Call, Pause, type Reply } from './reply';
import { RightOfWay } from './right-of-way';
import { hashText, packCall, packWire, type TapeEntry, type Texts } from './tape';
import type { ToolServer } from './tool-server';

export type { CallProgress } from './caller';

export interface TapeStore {
  /** This run's own answer to a call. */
  recorded(call: Call): Promise<Reply | undefined>;
  /** Any run's answer to an equal call from the same address, with the texts that it names. */
  matching(key: string, endpoint: string): Promise<{ entry: TapeEntry; texts: Texts } | undefined>;
  /** Saves the reply and what it cost in one transaction. */
  append(entry: TapeEntry, texts: Texts, spend: Spend): Promise<void>;
  saveSpend(spend: Spend): Promise<void>;
}

export interface TapedModelOptions extends CallerOptions {
  /** Whatever else must match before one run takes another's reply. */
  scope: unknown;
  store: TapeStore;
  toolServers?: ToolServer[];
  /** On the live clock: names the books that will be fetched after a new reply of the model. */
  nameLook?(): string;
}

/** Whoever answers one kind of call. */
interface Source {
  /** Undefined when this browser does not know it. */
  address: string | undefined;
  /** What shapes the answer besides the messages. */
  terms: unknown;
  ask(): Promise<Fresh>;
}

const addressOf = (connection?: Connection): string | undefined =>
  connection && `${connection.provider} ${connection.baseUrl}`;

/** What a call's reply is saved under. It adds the call's texts to `texts`. */
function filingOf(
  scope: unknown,
  { address, terms }: Omit<Source, 'ask'>,
  call: Call,
  texts: Texts,
): Omit<TapeEntry, 'reply' | 'wire'> {
  const endpoint = address ? hashText(address) : '';
  const asked = packCall(call, texts);
  const repeat = call.repeat ? [call.repeat] : [];
  const key = hashText(JSON.stringify([scope, terms, call.time, ...Object.values(asked), ...repeat]));
  return { step: call.step, index: call.index, key, endpoint, ...asked };
}

/** Where `tapedModel` would look for a saved reply to this chat. */
export function chatFilingOf(
  { scope, agent, connection }: Pick<TapedModelOptions, 'scope' | 'agent' | 'connection'>,
  call: Call,
): Pick<TapeEntry, 'key' | 'endpoint'> {
  return filingOf(scope, { address: addressOf(connection), terms: settingsOf(agent) }, call, {});
}

/** Answers from the tape where it can, and else from outside, saving the reply before it is used. */
export function tapedModel(options: TapedModelOptions): AskModel {
  const { connection, store } = options;
  const caller = new Caller(options);
  const remoteTools = new RemoteTools(options.toolServers ?? [], options.stop);
  const way = new RightOfWay();

  async function askServer(call: Call, { server, tool }: NonNullable<Call['remote']>): Promise<Fresh> {
    if (options.pause.aborted) throw new Pause();
    options.onProgress({ ...call, text: '', reasoning: '' });
    return remoteTools.call(server, tool, call.messages[0]?.content ?? '');
  }

  function sourceOf(call: Call): Source {
    const { embed, remote } = call;
    if (remote) {
      const address = remoteTools.find(remote.server)?.url;
      return { address, terms: ['remote', remote.tool], ask: () => askServer(call, remote) };
    }
    const address = addressOf(connection);
    if (embed)
      return { address, terms: ['embed', embed.model, embed.against], ask: () => caller.embed(call, embed) };
    return { address, terms: caller.settings, ask: () => caller.chat(call) };
  }

  return async (call) => {
    const recorded = await store.recorded(call);
    if (recorded) return recorded;

    const { ask, ...source } = sourceOf(call);
    const texts: Texts = {};
    const place = filingOf(options.scope, source, call, texts);
    const { key, endpoint } = place;
    return alone(key + endpoint, options.pause, async () => {
      // Only replies from the same address count, so no imported file can answer for a model.
      const earlier = endpoint && (await store.matching(key, endpoint));
      if (earlier) {
        const reply = { ...earlier.entry.reply, reused: true };
        await store.append({ ...place, wire: earlier.entry.wire, reply }, earlier.texts, caller.spend);
        return reply;
      }

      way.give();
      const { reply: fresh, wire } = await ask();
      const look = call.embed || call.remote ? undefined : options.nameLook?.();
      const reply = look === undefined ? fresh : { ...fresh, look };
      await store.append({ ...place, wire: packWire(wire, texts), reply }, texts, caller.spend);
      await way.take();
      return reply;
    });
  };
}
