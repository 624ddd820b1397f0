import { z } from '../../../schema';

/** One answer to `select_tools`. `tools` leaves out the five that are always on. */
export const routingEvent = z.object({
  type: z.literal('routing'),
  step: z.int().min(0),
  task: z.string(),
  tools: z.array(z.object({ name: z.string(), relevance: z.int() })),
  /** Names in the router's last readable reply that are in no catalogue. */
  dropped: z.array(z.string()).optional(),
  attempts: z.int().min(0).optional(),
  /** Why nothing was selected. The earlier selection stays. */
  failure: z.string().optional(),
});

export type Routing = z.infer<typeof routingEvent>;
