import { proxy, type Remote } from 'comlink';
import type { Luck } from '../luck/luck';
import type { RunSpec } from '../run/spec';
import type { LuckDesk } from '../service/luck';
import { remote } from './remote';
import { orInEngine } from './storage';

let worker: Worker | undefined;
let desk: Remote<LuckDesk> | undefined;
let queue: Promise<unknown> = Promise.resolve();

function start(): Worker {
  worker = new Worker(new URL('../../workers/luck.worker.ts', import.meta.url), { type: 'module' });
  return worker;
}

/** Ending the worker is the only way to stop it at once. The next job starts another. */
function work<T>(job: (desk: Remote<LuckDesk>) => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = (): void => {
      worker?.terminate();
      desk = undefined;
      reject(signal?.reason);
    };
    signal?.addEventListener('abort', cancel);
    desk ??= orInEngine<LuckDesk>('luck', remote(start));
    job(desk)
      .finally(() => signal?.removeEventListener('abort', cancel))
      .then(resolve, reject);
  });
}

function inTurn<T>(job: (desk: Remote<LuckDesk>) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const turn = queue.then(() => work(job, signal));
  queue = turn.catch(() => {});
  return turn;
}

/** The final equity of each of that many `random-weights` traders. */
export function playCrowd(market: Omit<RunSpec, 'agent'> = {}, traders = 1000): Promise<number[]> {
  return inTurn((desk) => desk.crowd(market, traders));
}

/** A run's place among random traders, over the steps that it has played. Runs take their turn. */
export function findLuck(
  id: string,
  signal?: AbortSignal,
  onProgress: (share: number) => unknown = () => {},
): Promise<Luck> {
  return inTurn<Luck>((desk) => desk.luck(id, proxy(onProgress)), signal);
}
