/** Browsers offer locks on https and localhost only. Without them, each tab guards just its own runs. */
const heldHere = new Set<string>();

/** A tab that has just closed or reloaded takes a moment to let go. */
const RELEASE_MS = 1500;

const PREFIX = 'tapebench-run-';

/** The ids that some tab or worker is driving. Undefined where there are no locks to ask. */
export async function lockedIds(): Promise<Set<string> | undefined> {
  const { held } = (await globalThis.navigator?.locks?.query()) ?? {};
  return held && new Set(held.map(({ name = '' }) => name.replace(PREFIX, '')));
}

/** Does the work as the run's only driver, or calls `ifBusy`. The lock ends with the tab that holds it. */
export async function withRunLock<T>(id: string, work: () => Promise<T>, ifBusy: () => T): Promise<T> {
  if (heldHere.has(id)) return ifBusy();
  heldHere.add(id);
  try {
    const locks = globalThis.navigator?.locks;
    if (!locks) return await work();
    let granted = false;
    const held = locks.request(PREFIX + id, { signal: AbortSignal.timeout(RELEASE_MS) }, () => {
      granted = true;
      return work();
    });
    return await held.catch((error) => (granted ? Promise.reject(error) : ifBusy()));
  } finally {
    heldHere.delete(id);
  }
}
