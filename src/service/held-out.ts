import { type HeldOut, overlaps, type Trial, type Window } from '../prompts/trials';
import type { Setup } from '../run/spec';
import { parseOrThrow, z } from '../schema';
import { db } from '../storage/database';

const windowSchema = z
  .object({ dataset: z.string(), start: z.iso.date(), end: z.iso.date() })
  .refine(({ start, end }) => start <= end, 'the start is after the end');

export async function assertNotHeldOut(setup: Setup): Promise<void> {
  if (setup.agent.kind !== 'llm') return;
  const held = (await db.heldOut.toArray()).find((window) => overlaps(window, setup));
  if (held)
    throw new Error(
      `${held.start} to ${held.end} is held out for a last test. Release it under Compare, or open it on purpose (in a script, openHeldOut).`,
    );
}

export const heldOutDesk = {
  windowUse: async (): Promise<{ trials: Trial[]; heldOut: HeldOut[] }> => ({
    trials: await db.trials.toArray(),
    heldOut: await db.heldOut.toArray(),
  }),

  async holdOut(window: Window): Promise<void> {
    const { dataset, start, end } = parseOrThrow(windowSchema, window, 'Bad window');
    if (!(await db.heldOut.get([dataset, start, end])))
      await db.heldOut.put({ dataset, start, end, since: Date.now() });
  },

  release: ({ dataset, start, end }: Window): Promise<void> => db.heldOut.delete([dataset, start, end]),
};
