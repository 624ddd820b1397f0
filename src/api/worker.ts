import { type Remote, transfer } from 'comlink';
import type { Engine } from '../service/engine';
import { remote } from './remote';

const start = (): Worker =>
  new Worker(new URL('../../workers/engine.worker.ts', import.meta.url), { type: 'module' });

/** The engine, in its worker. */
export const engine = remote<Engine>(start);

/** The engine in one more worker, whose calls count against the same rate limits. */
export function anotherEngine(): Remote<Engine> {
  const other = remote<Engine>(start);
  const { port1, port2 } = new MessageChannel();
  // A worker that cannot load says so again at its first real call.
  Promise.all([
    engine.shareTraffic(transfer(port1, [port1])),
    other.joinTraffic(transfer(port2, [port2])),
  ]).catch(() => {});
  return other;
}
