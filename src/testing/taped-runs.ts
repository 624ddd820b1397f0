import { tapedModel } from '../models/taped-model';
import { engine } from '../service/engine';
import { db } from '../storage/database';
import { tapeOf } from '../storage/runs';
import { marketOf } from './markets';

/** A stored run with no steps, and the door through which its agent would ask. */
export async function tapedRun(connection, { price = null, cap = null, ...options } = {}) {
  await db.datasets.put(marketOf({ X: [10, 11, 12, 13] }));
  const agent = { kind: 'llm', connection: connection.id, model: options.model ?? 'm', price };
  const run = await engine.create({ dataset: 'test', agent }, connection);
  const stop = new AbortController();
  const progress = [];
  const model = tapedModel({
    agent: { ...run.setup.agent, price },
    scope: run.id,
    connection,
    store: tapeOf(run.id),
    spend: { ...run.spend, cap },
    pause: stop.signal,
    stop: stop.signal,
    onProgress: (call) => progress.push(call),
    ...options,
  });
  let index = 0;
  return {
    id: run.id,
    progress,
    stop: () => stop.abort(),
    spend: async () => (await engine.getRun(run.id)).spend,
    ask: (call) => model({ step: 0, time: 0, index: index++, role: 'trader', messages: [], ...call }),
  };
}
