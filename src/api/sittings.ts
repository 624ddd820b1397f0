import { proxy } from 'comlink';
import type { JudgeProgress } from '../judge/judge';
import { messageOf } from '../text';
import { useRulings, useSittings } from './findings';

export const noteChange = (): void => useRulings.setState(({ changes }) => ({ changes: changes + 1 }));

/** Shows a sitting under `key` while it lasts, and then how it ended. */
export async function shownSitting(
  key: string,
  sit: (report: (progress: JudgeProgress) => void) => Promise<JudgeProgress>,
): Promise<JudgeProgress> {
  if (useSittings.getState()[key]?.running)
    throw new Error('A judge is already reading this run. Stop it first.');
  let sitting = { done: 0, total: 0, dollars: 0, running: true } as JudgeProgress & { running: boolean };
  const show = (change: Partial<typeof sitting>): void => {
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
