import { type Remote, wrap } from 'comlink';
import type { Engine } from '../service/engine';

const worker = new Worker(new URL('../../workers/engine.worker.ts', import.meta.url), { type: 'module' });
const remote = wrap<Record<string, (...args: unknown[]) => unknown>>(worker);

const waiting = new Set<(error: Error) => void>();
let failure: Error | undefined;

// A worker that cannot load says so only here; its calls would wait for ever.
worker.addEventListener('error', (event) => {
  if (event instanceof ErrorEvent) return;
  failure = new Error('The engine could not be loaded. Check the network and reload the page.');
  for (const reject of waiting) reject(failure);
});

function call(method: string, args: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    if (failure) throw failure;
    waiting.add(reject);
    remote[method](...args)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}

/** The engine, in its worker. */
export const engine = new Proxy({} as Remote<Engine>, {
  get:
    (_, method: string) =>
    (...args: unknown[]) =>
      call(method, args),
});
