import { z } from '../../../schema';

/** One answer to `select_tools`. `tools` leaves out the five that are always on. */
export const routingEvent = z.object({
  type: z.literal('routing'),
  step: z.int().min(0),
  task: z.string(),
  tools: z.array(z.object({ name: z.string(), relevance: z.int() })),
});
