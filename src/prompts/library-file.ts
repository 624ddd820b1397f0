import { BENCHMARKS } from '../benchmarks/catalogue';
import type { Prompts } from '../run/spec';
import { parseOrThrow, z } from '../schema';
import { nextNumber, type PromptVersion, promptVersionSchema, versionIdOf, versionLabel } from './version';

const FORMAT = 'tapebench-prompts';
const VERSION = 1;
const DAMAGED = 'The prompt file is damaged';

export function writeLibraryFile(versions: PromptVersion[]): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, versions }, null, 2);
}

const partsOf = (prompts: Prompts): string =>
  Object.entries(prompts)
    .map(([role, { system }]) => (system === undefined ? `${role} (user only)` : role))
    .sort()
    .join(', ');

/** Undefined when the prompts are those that the scaffold needs. */
export function misfitOf({
  scaffold,
  prompts,
}: Pick<PromptVersion, 'scaffold' | 'prompts'>): string | undefined {
  const [{ roles }] = Object.values(BENCHMARKS)
    .map((benchmark) => benchmark.scaffold)
    .filter(({ id }) => id === scaffold);
  const needed = partsOf(
    Object.fromEntries(Object.entries(roles).map(([role, { prompt }]) => [role, prompt])),
  );
  return partsOf(prompts) === needed ? undefined : `has the roles ${partsOf(prompts)}, but needs ${needed}`;
}

/** Ids are worked out afresh, so a file may be edited by hand. */
export function readLibraryFile(text: string): PromptVersion[] {
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    if (text.includes(FORMAT)) throw new Error(`${DAMAGED}: it is cut short or is no longer valid JSON.`);
    json = null;
  }
  if (json?.format === 'tapebench-run')
    throw new Error('This is a run file. Import it under Runs, and its prompts will join the library.');
  if (json?.format !== FORMAT) throw new Error('This is not a Tapebench prompt file.');
  if (Number(json.version) > VERSION)
    throw new Error(
      `This prompt file has format version ${json.version}, from a newer Tapebench. This one reads up to version ${VERSION}.`,
    );
  const schema = z.object({ versions: z.array(promptVersionSchema.omit({ id: true })).max(5000) });
  return parseOrThrow(schema, json, DAMAGED).versions.map((version) => {
    const misfit = misfitOf(version);
    if (misfit) throw new Error(`${DAMAGED}: ${versionLabel(version)} ${misfit}.`);
    return { ...version, id: versionIdOf(version.scaffold, version.prompts) };
  });
}

/** Those that the library lacks. One whose number is taken goes to the end of its name's history. */
export function newcomers(library: readonly PromptVersion[], incoming: PromptVersion[]): PromptVersion[] {
  const all = [...library];
  for (const version of incoming.toSorted((a, b) => a.number - b.number)) {
    if (all.some(({ id }) => id === version.id)) continue;
    const { scaffold, name, number } = version;
    const taken = all.some(
      (other) => other.scaffold === scaffold && versionLabel(other) === versionLabel(version),
    );
    all.push({ ...version, number: taken ? nextNumber(all, scaffold, name) : number });
  }
  return all.slice(library.length);
}
