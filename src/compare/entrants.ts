import { holdsRebalanced } from '../benchmarks/catalogue';
import type { RunRecord } from '../run/record';
import { canonical } from '../share/same';
import { groupBy, groupsOf } from './groups';
import type { Scorecard } from './scorecard';
import { LEADING, type Traits, traitName, traitsOf } from './traits';
import { windowKeyOf } from './windows';

/** The runs whose set-ups differ only in window, seed and repeat. */
export interface Entrant {
  key: string;
  label: string;
  traits: Traits;
  baseline: boolean;
  /** All of them, whole or not. */
  runs: RunRecord[];
  /** Those that count: whole, and no copy of another. */
  cards: Scorecard[];
}

export function isPassive({ baseline, runs }: Entrant): boolean {
  const [{ setup }] = runs;
  return baseline && setup.agent.kind === (holdsRebalanced(setup) ? 'rebalance' : 'buy-and-hold');
}

/** Its leading traits that differ from anybody's, then as many more as it takes to leave no double. */
function labelOf(own: Traits, all: Traits[]): string {
  let doubles = all.filter((other) => other !== own);
  const parts: string[] = [];
  for (const [path, value] of Object.entries(own)) {
    const leads = LEADING.includes(path);
    const differs = (other: Traits): boolean => other[path] !== value;
    const shown = leads
      ? path === 'agent' || all.some(differs)
      : doubles.some((other) => path in other && differs(other));
    if (!shown) continue;
    parts.push(leads ? value : `${traitName(path)} ${value}`);
    doubles = doubles.filter((other) => !differs(other));
  }
  return parts.join(' · ');
}

/** A set-up that is run again takes its replies from the tape, so it is no second observation. */
function withoutCopies(cards: Scorecard[]): Scorecard[] {
  return groupsOf(cards, ({ run }) =>
    [windowKeyOf(run), run.setup.seed, run.setup.repeat, run.equity].join(),
  ).map(([first]) => first);
}

/** In the order of their first runs. */
export function entrantsOf(
  runs: readonly RunRecord[],
  cards: readonly Scorecard[],
  { nameOfVersion = (id: string): string => id, baseline = false } = {},
): Entrant[] {
  const cardOf = new Map(cards.map((card) => [card.run.id, card]));
  const described = traitsOf(runs).map((traits, place) => ({ traits, run: runs[place] }));
  const entrants = [...groupBy(described, ({ traits }) => canonical(traits))].map(([key, members]) => {
    const [{ traits }] = members;
    return {
      key: `${baseline}${key}`,
      traits: traits.prompt ? { ...traits, prompt: nameOfVersion(traits.prompt) } : traits,
      baseline,
      runs: members.map(({ run }) => run),
      cards: withoutCopies(members.flatMap(({ run }) => cardOf.get(run.id) ?? [])),
    };
  });
  const all = entrants.map(({ traits }) => traits);
  return entrants.map((entrant) => ({ ...entrant, label: labelOf(entrant.traits, all) }));
}

/** Every setting that both have and that differs. A cost preset stands for its parts. */
export function differencesOf(
  { traits: a }: Entrant,
  { traits: b }: Entrant,
): { name: string; a: string; b: string }[] {
  return Object.keys({ ...a, ...b })
    .filter((path) => a[path] !== b[path] && (path === 'fork' || (path in a && path in b)))
    .filter((path) => path !== 'kind' && !(path.startsWith('costs.') && a.costs !== b.costs))
    .map((path) => ({ name: traitName(path), a: a[path] ?? 'none', b: b[path] ?? 'none' }));
}
