import { z } from '../schema';

/** What the lab reprices: a saved run or recording, or a scripted set-up that is played on the spot and never saved. */
export const labSourceSchema = z.union([
  z.strictObject({ runId: z.string().max(64) }),
  z.strictObject({
    spec: z.record(z.string(), z.unknown()),
    /** Where the orders are a model's: what it cost in dollars, or null if that is unknown. */
    bill: z.number().min(0).max(1e9).nullish(),
    /** Of its dataset. */
    hash: z.string().max(64).optional(),
    /** The steps played, of a run that was stopped. */
    steps: z.int().min(0).optional(),
  }),
]);
export type LabSource = z.infer<typeof labSourceSchema>;
