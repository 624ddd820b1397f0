import { groupsOf } from '../compare/groups';
import { mean } from '../evaluation/convention';
import type { Setup } from '../run/spec';
import { MEANINGS, needsJudge, scoresFor } from './meanings';
import type { Sample, ScoreId } from './scores';

export type Evidence = Partial<Record<ScoreId, (Sample & { judge?: string })[]>>;
export type ProcessScores = Partial<Record<ScoreId, number | null>>;

/** Each takes its parts in the order in which `MEANINGS` lists them. */
const FORMULAS: Partial<Record<ScoreId, (parts: number[]) => number>> = {
  TCS: ([TR, IE, IC, EF, RQ, VCR, HFR]) => 0.55 * mean([TR, IE, IC, EF]) + 0.2 * RQ + 0.15 * VCR + 0.1 * HFR,
  RAS: ([RC, CH]) => (RC + CH) / 20,
};

/** Over the steps up to `last`. Null without a sample, and for MS, which one run alone does not have. */
export function scoreOf(evidence: Evidence, id: ScoreId, last = Infinity): number | null {
  const { parts, count } = MEANINGS[id];
  if (parts) {
    const known = parts.flatMap((part) => scoreOf(evidence, part, last) ?? []);
    return known.length === parts.length ? (FORMULAS[id]?.(known) ?? null) : null;
  }
  const samples = evidence[id]?.filter(({ step }) => step <= last);
  if (count && samples) return samples.reduce((sum, { value }) => sum + value, 0);
  if (!samples?.length) return null;
  // A judge who read more cases weighs no more.
  return mean(groupsOf(samples, ({ judge }) => judge).map((own) => mean(own.map(({ value }) => value))));
}

/** A judged score is null until it is judged. An objective one with no round is absent. */
export function scoresOf(evidence: Evidence, setup: Setup): ProcessScores {
  const all = scoresFor(setup).map((id) => [id, scoreOf(evidence, id)] as const);
  return Object.fromEntries(all.filter(([id, score]) => score !== null || needsJudge(id)));
}
