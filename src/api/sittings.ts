import { proxy } from 'comlink';
import { create } from 'zustand';
import type { JudgeProgress } from '../judge/judge';
import { messageOf } from '../text';

/** A judge's latest sitting on a run, in this tab. */
interface Sitting extends JudgeProgress {
  running: boolean;
}

export const useSittings = create<Record<string, Sitting | undefined>>(() => ({}));

/** Counts the changes to what judges have said, so that findings on view are read again. */
export const useRulings = create(() => ({ changes: 0 }));

export const noteChange = (): void => useRulings.setState(({ changes }) => ({ changes: changes + 1 }));

/** Shows a sitting under `key` while it lasts, and then how it ended. */
export async function shownSitting(
  key: string,
  sit: (report: (progress: JudgeProgress) => void) => Promise<JudgeProgress>,
): Promise<JudgeProgress> {
  if (useSittings.getState()[key]?.running)
    throw new Error('A judge is already reading this run. Stop it first.');
  let sitting: Sitting = { done: 0, total: 0, dollars: 0, running: true };
  const show = (change: Partial<Sitting>): void => {
    sitting = { ...sitting, ...change };
    useSittings.setState({ [key]: sitting });
    noteChange();
  };
  show({});
  try {
    // Reports travel on a channel of their own, so the last may come after the result.
    const result = await sit(proxy((progress: JudgeProgress) => sitting.running && show(progress)));
    show({ ...result, running: false });
    return result;
  } catch (error) {
    show({ message: messageOf(error), running: false });
    throw error;
  }
}
