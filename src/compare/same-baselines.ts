import { canonical } from '../share/same';
import { seedOf, windowOf } from './averages';
import type { Entrant } from './entrants';
import { groupsOf } from './groups';

/** LiveMACE's configurations share a market, so a baseline that fares alike in several is one row. */
export function withoutSameBaselines(baselines: readonly Entrant[]): Entrant[] {
  const likeness = ({ key, traits, runs, cards }: Entrant): string => {
    if (!runs[0].setup.benchmark.startsWith('livemace-')) return key;
    const results = cards.map((card) =>
      canonical([windowOf(card), seedOf(card), { ...card.scores, RSS: null }, card.returns]),
    );
    return canonical([{ ...traits, benchmark: '' }, results.sort()]);
  };
  return groupsOf(baselines, likeness).map(([first, ...rest]) => {
    if (rest.length === 0) return first;
    const label = first.label.replace(first.traits.benchmark, `LiveMACE, ${rest.length + 1} configurations`);
    return { ...first, label };
  });
}
