import { proxy } from 'comlink';
import { create } from 'zustand';
import type { JudgeInput, JudgeProgress } from '../judge/judge';
import { messageOf } from '../text';
import { findConnection } from './connections';
import { engine } from './worker';

/** A judge's latest sitting on a run, in this tab. */
export interface Sitting extends JudgeProgress {
  running: boolean;
}

export const useSittings = create<Record<string, Sitting | undefined>>(() => ({}));

/** Counts the changes to what judges have said, so that findings on view are read again. */
export const useRulings = create(() => ({ changes: 0 }));

const noteChange = (): void => useRulings.setState(({ changes }) => ({ changes: changes + 1 }));

/** Resolves when the judge has finished, or with a `message` if it was stopped, capped or could not be reached. */
export async function judgeFindings(id: string, judge: JudgeInput): Promise<JudgeProgress> {
  if (useSittings.getState()[id]?.running)
    throw new Error('A judge is already reading this run. Stop it first.');
  let latest: JudgeProgress = { done: 0, total: 0, dollars: 0 };
  let running = true;
  const show = (progress: JudgeProgress): void => {
    latest = progress;
    useSittings.setState({ [id]: { ...progress, running } });
    noteChange();
  };
  show(latest);
  try {
    // Reports travel on a channel of their own, so the last may come after the result.
    const report = proxy((progress: JudgeProgress) => running && show(progress));
    latest = await engine.judgeFindings(id, judge, await findConnection(judge?.connection), report);
    return latest;
  } catch (error) {
    latest = { ...latest, message: messageOf(error) };
    throw error;
  } finally {
    running = false;
    show(latest);
  }
}

export async function forgetJudge(id: string, model: string): Promise<void> {
  await engine.forgetJudge(id, model);
  useSittings.setState({ [id]: undefined });
  noteChange();
}
