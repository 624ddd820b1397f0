// From the judges' marks to scores.
import { groupBy, groupsOf } from '../compare/groups';
import { mean } from '../evaluation/convention';
import { krippendorffAlpha } from '../judge/agreement';
import { caseKey, type Mark, type Marking } from '../judge/marking';
import { type Rubric, rubricId } from '../judge/rubrics';
import { TOPIC_IDS, TOPICS, type Topic } from '../judge/topics';
import { MEANINGS } from './meanings';
import type { JudgedId, Sample, ScoreId } from './scores';

export interface JudgedSample extends Sample {
  judge: string;
  mark: Mark;
}

/** The id of the rubric whose marks count. */
export type RubricChoice = Partial<Record<Topic, string>>;

/** The last used first. */
export function rubricsIn(markings: readonly Marking[], topic: Topic): Rubric[] {
  const own = markings.filter((marking) => marking.topic === topic).sort((a, b) => b.at - a.at);
  return groupsOf(own, ({ rubric }) => rubric.text).map(([{ rubric }]) => rubric);
}

/** One rubric for each topic: the one wanted if it was used, and else the last used. */
export function chooseRubrics(markings: readonly Marking[], wanted: RubricChoice = {}): RubricChoice {
  return Object.fromEntries(
    TOPIC_IDS.map((topic) => {
      const ids = rubricsIn(markings, topic).map(rubricId);
      return [topic, ids.find((id) => id === wanted[topic]) ?? ids[0]];
    }),
  );
}

export function underRubrics(markings: readonly Marking[], choice: RubricChoice): Marking[] {
  return markings.filter(({ topic, rubric }) => rubricId(rubric) === choice[topic]);
}

/** Give it one rubric's markings for each topic. An unusable answer makes no sample. */
export function judgedSamples(markings: readonly Marking[]): Partial<Record<ScoreId, JudgedSample[]>> {
  const all = markings.flatMap(({ topic, model: judge, cases }) =>
    Object.entries(TOPICS[topic].scores).flatMap(([id, criteria]) =>
      cases.flatMap((mark) => {
        const { step, marks, reason: note } = mark;
        if (!marks) return [];
        const { top = 1 } = MEANINGS[id as JudgedId];
        const value = (mean(criteria.map((name) => marks[name])) * top) / TOPICS[topic].most;
        return { id, step, value, note, judge, mark };
      }),
    ),
  );
  return Object.fromEntries(groupBy(all, ({ id }) => id));
}

export interface Agreement {
  /** Krippendorff's, for interval data. */
  alpha: number | null;
  /** Marked by two judges or more. */
  cases: number;
}

/** Undefined with fewer than two judges. */
export function agreementOf(samples: readonly JudgedSample[]): Agreement | undefined {
  if (groupsOf(samples, ({ judge }) => judge).length < 2) return undefined;
  const cases = groupsOf(samples, ({ mark }) => caseKey(mark)).map((some) => some.map(({ value }) => value));
  return { alpha: krippendorffAlpha(cases), cases: cases.filter(({ length }) => length > 1).length };
}
