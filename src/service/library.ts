import { BENCHMARKS } from '../benchmarks/catalogue';
import { type CacheBreaker, cacheBreakers } from '../prompts/cache';
import { newcomers, readLibraryFile, writeLibraryFile } from '../prompts/library-file';
import {
  type Filing,
  nextNumber,
  type PromptVersion,
  promptVersionSchema,
  versionIdsOfRun,
  versionLabel,
} from '../prompts/version';
import type { BenchmarkId } from '../run/spec';
import { parseOrThrow } from '../schema';
import { db } from '../storage/database';
import { fileVersion } from '../storage/prompts';
import { counted } from '../text';

const labelSchema = promptVersionSchema.pick({ name: true, note: true });
type Label = Pick<PromptVersion, 'name' | 'note'>;

async function getVersion(id: string): Promise<PromptVersion> {
  const version = await db.promptVersions.get(id);
  if (!version) throw new Error(`There is no prompt version "${id}" in this browser.`);
  return version;
}

/** The names of its runs follow, since the old label may come to stand for other texts. */
async function move(version: PromptVersion, to: Pick<PromptVersion, 'name' | 'number'>): Promise<void> {
  await db.promptVersions.update(version.id, to);
  const renamed = (part: string): string => (part === versionLabel(version) ? versionLabel(to) : part);
  for (const { id, name } of await db.runs
    .filter(({ setup }) => versionIdsOfRun(setup).includes(version.id))
    .toArray())
    await db.runs.update(id, {
      name: name
        .split(/( · |: |, )/)
        .map(renamed)
        .join('')
        .slice(0, 200),
    });
}

export const libraryDesk = {
  promptVersions: (): Promise<PromptVersion[]> => db.promptVersions.toArray(),

  cacheBreakers: (text: string, benchmark: BenchmarkId, shuffled: boolean): CacheBreaker[] =>
    cacheBreakers(text, Object.keys(BENCHMARKS[benchmark].scaffold.variables), shuffled),

  saveVersion(filing: Omit<Filing, 'createdAt'>): Promise<PromptVersion> {
    const label = parseOrThrow(labelSchema.partial(), filing, 'Bad version');
    return fileVersion({ ...filing, ...label, createdAt: Date.now() });
  },

  /** Under another name it joins the end of that name's history, alone or with all of its own. */
  relabelVersion(id: string, label: Label, wholeHistory: boolean): Promise<void> {
    const { name, note } = parseOrThrow(labelSchema, label, 'Bad version');
    return db.transaction('rw', db.promptVersions, db.runs, async () => {
      const version = await getVersion(id);
      await db.promptVersions.update(id, { note });
      if (name === version.name) return;
      const library = await db.promptVersions.toArray();
      const next = nextNumber(library, version.scaffold, name);
      const history = library.filter(
        (other) => other.scaffold === version.scaffold && other.name === version.name,
      );
      for (const moved of wholeHistory ? history : [version])
        await move(moved, { name, number: wholeHistory ? next - 1 + moved.number : next });
    });
  },

  async removeVersion(id: string): Promise<void> {
    const version = await getVersion(id);
    const users = await db.runs.filter(({ setup }) => versionIdsOfRun(setup).includes(id)).count();
    if (users > 0)
      throw new Error(
        `${versionLabel(version)} is kept for as long as the ${counted(users, 'run')} made with it.`,
      );
    await db.promptVersions.delete(id);
  },

  /** All of them, unless `ids` names some. */
  async exportPrompts(ids?: string[]): Promise<Blob> {
    const versions = ids ? await Promise.all(ids.map(getVersion)) : await db.promptVersions.toArray();
    const ordered = versions.toSorted((a, b) => a.name.localeCompare(b.name) || a.number - b.number);
    return new Blob([writeLibraryFile(ordered)], { type: 'application/json' });
  },

  /** Overwrites nothing. `known` counts the versions that were here already. */
  async importPrompts(file: Blob): Promise<{ added: PromptVersion[]; known: number }> {
    if (!(file instanceof Blob)) throw new Error('Prompts are imported from a File or a Blob.');
    const incoming = readLibraryFile(await file.text());
    return db.transaction('rw', db.promptVersions, async () => {
      const added = newcomers(await db.promptVersions.toArray(), incoming);
      await db.promptVersions.bulkAdd(added);
      return { added, known: incoming.length - added.length };
    });
  },
};
