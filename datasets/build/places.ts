import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SOURCES, type SourceId } from '../../src/benchmarks/sources';

export const SOURCE_IDS = Object.keys(SOURCES) as SourceId[];

/** Where archives are looked for, and what is made from them is kept. */
export interface Places {
  /** The project's folder. */
  root: string;
  cache: string;
  /** The one folder to take archives from, or "none". */
  only?: string;
  /** Stands in for GitHub. */
  host?: string;
  /** How long a download may stay silent. */
  patienceMs: number;
}

export function placesOf(root: string, env: Record<string, string | undefined> = process.env): Places {
  const seconds = Number(env.TAPEBENCH_UPSTREAM_WAIT || 3);
  if (!(seconds > 0 && seconds <= 3600))
    throw new Error(
      `TAPEBENCH_UPSTREAM_WAIT is "${env.TAPEBENCH_UPSTREAM_WAIT}". Give a number of seconds, up to 3600.`,
    );
  return {
    root,
    cache: join(root, '.cache'),
    only: env.TAPEBENCH_UPSTREAM || undefined,
    host: env.TAPEBENCH_UPSTREAM_HOST?.replace(/\/+$/, '') || undefined,
    patienceMs: seconds * 1000,
  };
}

export function downloadPath(id: SourceId, { cache }: Places): string {
  return join(cache, 'archives', `${id}-${SOURCES[id].commit}.zip`);
}

/** An archive that is on this machine already. */
export function findArchive(id: SourceId, places: Places): string | undefined {
  const { root, only } = places;
  if (only === 'none') return undefined;
  const paths = only
    ? [resolve(root, only, `${id}.zip`)]
    : [resolve(root, '../shared/upstream', `${id}.zip`), downloadPath(id, places)];
  return paths.find((path) => existsSync(path));
}
