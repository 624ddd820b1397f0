import type { DatasetInfo } from '../src/market/dataset';

export interface PackEntry {
  info: DatasetInfo;
  hash: string;
  /** From the site's root. It changes whenever the contents do. */
  file: string;
}

/** Written in by the build: see build/plugin.ts. */
declare const __PACKS__: PackEntry[] | undefined;

const PACKS = typeof __PACKS__ === 'undefined' ? [] : __PACKS__;

/** The benchmarks' datasets that this site was built with. */
export const PACKED: DatasetInfo[] = PACKS.map(({ info }) => info);

export function packOf(id: string): PackEntry | undefined {
  return PACKS.find(({ info }) => info.id === id);
}

export function packUrl({ file }: PackEntry): string {
  // Built or not, this code is one folder below the root. Vite would try to resolve a path written in place.
  const path = `../${file}`;
  return new URL(path, import.meta.url).href;
}
