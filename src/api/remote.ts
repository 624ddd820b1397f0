import { type Remote, wrap } from 'comlink';

/** A worker's methods. The worker starts at the first call. */
export function remote<T>(start: () => Worker): Remote<T> {
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  let methods: Remote<Record<string, (...args: unknown[]) => unknown>> | undefined;

  function connect(): NonNullable<typeof methods> {
    const worker = start();
    // A worker that cannot load says so only here; its calls would wait for ever.
    worker.addEventListener('error', (event) => {
      if (event instanceof ErrorEvent) return;
      failure = new Error('The engine could not be loaded. Check the network and reload the page.');
      for (const reject of waiting) reject(failure);
    });
    return wrap(worker);
  }

  const call = (method: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      methods ??= connect();
      waiting.add(reject);
      methods[method](...args)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });

  return new Proxy({} as Remote<T>, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        call(method, args),
  });
}
