// How an axis changes the set-up that an experiment starts from.
import type { Scaffold } from '../benchmarks/benchmark';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { type BenchmarkId, specSchema } from '../run/spec';

/** Some fields of a run spec. */
export type Patch = Record<string, unknown>;

const isRecord = (value: unknown): value is Patch =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Objects are merged field by field, but a price and a cost preset each stand alone. */
export function merged(under: Patch, over: Patch): Patch {
  const fields = Object.entries(over).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const old = name === 'costs' && typeof under.costs === 'string' ? { preset: under.costs } : under[name];
    const whole = name === 'price' || (name === 'costs' && isRecord(value) && 'preset' in value);
    return [[name, isRecord(old) && isRecord(value) && !whole ? merged(old, value) : value]];
  });
  return { ...under, ...Object.fromEntries(fields) };
}

/** `agent.temperature` and 0.7 make `{ agent: { temperature: 0.7 } }`. */
export function patchAt(path: string, value: unknown): Patch {
  return path.split('.').reduceRight((inner, name) => ({ [name]: inner }), value) as Patch;
}

function without(fields: Patch, names: string[]): Patch {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}

const TERMS = ['rules', 'costs'];
const MARKET = ['symbols', 'window', 'start', 'end', 'venue', ...TERMS];

/** What a change of each field puts back to its default, since the old values would not fit. */
const BROUGHT_BY: Record<string, string[]> = {
  benchmark: ['dataset', 'cash', 'realistic', 'rulebook', ...MARKET],
  dataset: MARKET,
  venue: TERMS,
  realistic: TERMS,
};
const AGENT_BROUGHT_BY: Record<string, string[]> = {
  connection: ['price'],
  model: ['price'],
  preset: ['prompt', 'prompts'],
};
const OF_SCAFFOLD = 'prompt prompts preset history options toolServers temperature maxOutputTokens'.split(
  ' ',
);

function cleared(base: Patch, patch: Patch, table: Record<string, string[]>): Patch {
  const changed = Object.keys(table).filter((name) => name in patch && patch[name] !== base[name]);
  return without(
    base,
    changed.flatMap((name) => table[name]),
  );
}

export const scaffoldOf = ({ benchmark = 'sandbox' }: Patch): Scaffold | undefined =>
  BENCHMARKS[benchmark as BenchmarkId]?.scaffold;

const AGENT_FIELDS = new Map<unknown, string[]>(
  specSchema.shape.agent.options.map(({ shape }) => [shape.kind.value, Object.keys(shape)]),
);

/** A field of another kind of agent has no effect. One that no agent has is left for the spec's check to refuse. */
function ownFields(agent: Patch): Patch {
  const own = AGENT_FIELDS.get(agent.kind) ?? [];
  const foreign = [...AGENT_FIELDS.values()].flat().filter((name) => !own.includes(name));
  // Code writes its own requests.
  if (agent.code !== undefined) foreign.push('prompt', 'prompts', 'preset');
  return own.length > 0 ? without(agent, foreign) : agent;
}

export function applyPatch(given: Patch, patch: Patch): Patch {
  const base: Patch = { benchmark: 'sandbox', ...given };
  const market = cleared(base, patch, BROUGHT_BY);
  const spec = merged('window' in patch ? without(market, ['start', 'end']) : market, patch);
  const scaffold = scaffoldOf(spec);
  const [before, change] = [base.agent, patch.agent].map((agent) => (isRecord(agent) ? agent : {}));
  const kept = without(before, scaffold?.id === scaffoldOf(base)?.id ? [] : OF_SCAFFOLD);
  // `prompt` would otherwise lose to the set-up's own `prompts`.
  const [main] = Object.keys(scaffold?.roles ?? {});
  const short = 'prompt' in change && main ? patchAt(`prompts.${main}.system`, change.prompt) : {};
  const agent = [short, change].reduce(merged, cleared(kept, change, AGENT_BROUGHT_BY));
  return { ...spec, agent: ownFields(agent) };
}
