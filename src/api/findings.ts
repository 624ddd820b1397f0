import type { JudgeInput, JudgeProgress } from '../judge/judge';
import { findConnection } from './connections';
import { noteChange, shownSitting, useSittings } from './sittings';
import { engine } from './worker';

/** Resolves when the judge has finished, or with a `message` if it was stopped, capped or could not be reached. */
export function judgeFindings(id: string, judge: JudgeInput): Promise<JudgeProgress> {
  return shownSitting(id, async (report) =>
    engine.judgeFindings(id, judge, await findConnection(judge?.connection), report),
  );
}

export async function forgetJudge(id: string, model: string): Promise<void> {
  await engine.forgetJudge(id, model);
  useSittings.setState({ [id]: undefined });
  noteChange();
}
