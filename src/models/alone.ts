import { Pause } from './reply';

/** For where there are no Web Locks. The last in line, by name. */
const lines = new Map<string, Promise<unknown>>();

/** Waits for whoever is asking the same, in any worker or tab, so that one reply is paid for once. */
export async function alone<T>(name: string, pause: AbortSignal, work: () => Promise<T>): Promise<T> {
  const locks = globalThis.navigator?.locks;
  if (locks) {
    // The signal ends only the wait for the lock.
    return locks.request(`tapebench-call-${name}`, { signal: pause }, work).catch((error) => {
      throw error === pause.reason ? new Pause() : error;
    });
  }
  const turn = (lines.get(name) ?? Promise.resolve()).then(work, work);
  lines.set(name, turn);
  return turn.finally(() => lines.get(name) === turn && lines.delete(name));
}
