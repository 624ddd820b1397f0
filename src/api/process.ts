import type { JudgeInput, JudgeProgress } from '../judge/judge';
import type { RubricsInput } from '../judge/rubrics';
import type { MarkingName } from '../storage/markings';
import { findConnection } from './connections';
import { noteChange, shownSitting } from './sittings';
import { engine } from './worker';

export const sittingKey = (ids: string[]): string => `process/${ids}`;

/**
 * Resolves when the judge has finished. It has a `message` if it was stopped, capped or could not be reached,
 * or if earlier marks were kept over unusable answers.
 */
export function judgeProcess(
  runs: string | string[],
  judge: JudgeInput,
  rubrics?: RubricsInput,
): Promise<JudgeProgress> {
  const ids = [runs].flat();
  return shownSitting(sittingKey(ids), async (report) =>
    engine.judgeProcess(ids, judge, rubrics, await findConnection(judge?.connection), report),
  );
}

export async function forgetMarking(id: string, name: MarkingName): Promise<void> {
  await engine.forgetMarking(id, name);
  noteChange();
}
