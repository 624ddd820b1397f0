import { archiveUrl, SOURCES, type SourceId } from '../../benchmarks/sources';
import { describeIssues, type z } from '../../schema';
import { type ZipEntry, zipEntries } from './zip';

/** The files that each converter reads, under the repository's root. The rest is never unpacked. */
const NEEDED: Record<SourceId, RegExp> = {
  stockbench:
    /storage\/(?:parquet\/\w+\/day\/[\d-]+\.parquet|cache\/(?:news_by_day\/\w+\/[\d-]+|stock_indicators\/\w+_[\d-]+|corporate_actions\/\w+\.dividends)\.json)/,
  'ai-trader':
    /data\/(?:(?:A_stock\/|crypto\/crypto_)?merged(?:_hourly)?\.jsonl|(?:Adaily_prices_QQQ|A_stock\/index_daily_sse_50|crypto\/CD5_crypto_index)\.json|agent_data\w*\/[^/]+\/(?:position\/position|log\/[^/]+\/log)\.jsonl)/,
  investorbench: /data\/(?:msft|jnj|uvv|hon|nflx|btc|eth)\.json/,
};

/** A zip of the user's own prices may well hold one `data/btc.json`. */
const FEWEST_FILES = 3;
/** The largest real archive needs 19 MB. */
const MOST_BYTES = 100_000_000;
/** A whole repository, which is held in memory. */
export const MOST_ZIP_BYTES = 1_500_000_000;

const decoder = new TextDecoder();

/** A benchmark's repository, as a zip. Paths are relative to its root, and every error names the file. */
export class Archive {
  /** Told the fraction of the needed files that has been read. */
  onProgress: (fraction: number) => void = () => {};
  readonly #entries: Map<string, ZipEntry>;
  #filesRead = 0;
  #bytesRead = 0;

  constructor(
    readonly name: string,
    readonly source: SourceId,
    private readonly needed: string[],
    entries: ZipEntry[],
    root: string,
  ) {
    const inside = entries.filter((entry) => entry.name.startsWith(root));
    this.#entries = new Map(inside.map((entry) => [entry.name.slice(root.length), entry]));
  }

  fault(path: string, problem: string): Error {
    return new Error(
      `${this.name}: ${path} ${problem}. The published archive is ${archiveUrl(SOURCES[this.source])}`,
    );
  }

  /** The needed files whose paths start so, in order of name. */
  list(prefix: string): string[] {
    return this.needed.filter((path) => path.startsWith(prefix));
  }

  bytes(path: string): Uint8Array {
    const entry = this.#entries.get(path);
    if (!entry) throw this.fault(path, 'is missing');
    this.#bytesRead += entry.size;
    if (this.#bytesRead > MOST_BYTES)
      throw this.fault(path, `is too large: the data may unpack to ${MOST_BYTES / 1e6} MB in all`);
    if (++this.#filesRead % Math.ceil(this.needed.length / 50) === 0)
      this.onProgress(Math.min(1, this.#filesRead / this.needed.length));
    try {
      return entry.read();
    } catch {
      throw this.fault(path, 'cannot be unpacked: it is damaged, or locked with a password');
    }
  }

  json<T>(path: string, schema: z.ZodType<T>): T {
    return this.#parse(path, decoder.decode(this.bytes(path)), schema);
  }

  /** Each value with the number of its line, from 1. */
  jsonLines<T>(path: string, schema: z.ZodType<T>): (T & { line: number })[] {
    return decoder
      .decode(this.bytes(path))
      .split('\n')
      .flatMap((text, index) =>
        text.trim() ? [{ ...this.#parse(`${path}, line ${index + 1},`, text, schema), line: index + 1 }] : [],
      );
  }

  check<T>(place: string, value: unknown, schema: z.ZodType<T>): T {
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw this.fault(place, `is not as expected (${describeIssues(parsed.error)})`);
    return parsed.data;
  }

  /** The repository's own licence, in full. */
  licenceText(): string | undefined {
    return this.#entries.has('LICENSE') ? decoder.decode(this.bytes('LICENSE')) : undefined;
  }

  #parse<T>(place: string, text: string, schema: z.ZodType<T>): T {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      throw this.fault(place, 'is not valid JSON');
    }
    return this.check(place, value, schema);
  }
}

/** Recognises a benchmark's archive by its contents, whatever it and its top folder are called. */
export function openArchive(name: string, bytes: Uint8Array): Archive | undefined {
  const entries = zipEntries(bytes) ?? [];
  for (const source of Object.keys(NEEDED) as SourceId[]) {
    const pattern = new RegExp(`^((?:[^/]+/)*?)(${NEEDED[source].source})$`);
    const found = entries.map((entry) => pattern.exec(entry.name)).filter((match) => match !== null);
    if (found.length < FEWEST_FILES) continue;
    // A repository may keep copies deeper down, such as for its web page.
    const root = found.map((match) => match[1]).reduce((a, b) => (b.length < a.length ? b : a));
    const needed = new Set(found.filter((match) => match[1] === root).map((match) => match[2]));
    return new Archive(name, source, [...needed].sort(), entries, root);
  }
  return undefined;
}
