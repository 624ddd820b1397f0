import { MOST_ZIP_BYTES } from '../../src/importers/benchmarks/archive';
import { messageOf } from '../../src/text';

const LONGEST_MS = 15 * 60_000;

/** Gives up once the host has been silent for `patienceMs`. `onSlow` is told if data is still coming after that long. */
export async function download(url: string, patienceMs: number, onSlow: () => void): Promise<Uint8Array> {
  const stop = new AbortController();
  const giveUp = (reason: string): void => stop.abort(new Error(reason));
  const silence = setTimeout(giveUp, patienceMs, `no answer for ${patienceMs / 1000} s`);
  const deadline = setTimeout(giveUp, LONGEST_MS, `not done after ${LONGEST_MS / 60_000} minutes`);
  let slowAt = Date.now() + patienceMs;
  try {
    const response = await fetch(url, { signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const reader = response.body.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (;;) {
      silence.refresh();
      const { done, value } = await reader.read();
      if (done) return Buffer.concat(chunks);
      chunks.push(value);
      size += value.length;
      if (size > MOST_ZIP_BYTES) throw new Error(`larger than ${MOST_ZIP_BYTES / 1e6} MB`);
      if (Date.now() > slowAt) {
        slowAt = Infinity;
        onSlow();
      }
    }
  } catch (error) {
    // Fetch keeps the reason, such as a refused connection, in the cause.
    const reason = messageOf((error as Error).cause ?? error) || messageOf(error);
    throw new Error(`${url} could not be downloaded (${reason}).`);
  } finally {
    clearTimeout(silence);
    clearTimeout(deadline);
    stop.abort();
  }
}
