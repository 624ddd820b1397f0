import { groupsOf } from '../compare/groups';
import { mean } from '../evaluation/convention';
import type { Mark } from '../judge/marking';
import { type Evidence, scoreOf } from './formulas';
import { MEANINGS } from './meanings';
import type { Reading } from './reading';
import type { Sample, ScoreId } from './scores';

type PartSample = Sample & { id: ScoreId; judge?: string; mark?: Mark };

interface RoundBehind {
  step: number;
  /** The formula over this round alone. Null where a part is missing, and for MS. */
  value: number | null;
  /** Each is one judge's answer with the parts that it marks, or one part from the log. */
  sources: PartSample[][];
}

/** The rounds behind a combined score, the worst first, and then those that lack a part. */
export function roundsBehind({ evidence }: Pick<Reading, 'evidence'>, id: ScoreId): RoundBehind[] {
  const { parts = [] } = MEANINGS[id];
  const all = parts.flatMap((part) => evidence[part]?.map((one): PartSample => ({ ...one, id: part })) ?? []);
  const rounds = groupsOf(all, ({ step }) => String(step)).map((own) => {
    const alone: Evidence = Object.fromEntries(
      parts.map((part) => [part, own.filter((one) => one.id === part)]),
    );
    return {
      step: own[0].step,
      value: scoreOf(alone, id),
      sources: groupsOf(own, ({ id: part, judge, mark }) =>
        mark ? [judge, MEANINGS[part].topic, mark.place].join() : part,
      ),
      level: mean(own.map(({ value }) => value)),
    };
  });
  return rounds.sort((a, b) => (a.value ?? 2) - (b.value ?? 2) || a.level - b.level || a.step - b.step);
}
