import { z } from '../../../schema';

export const rulebookSchema = z.object({ version: z.literal(1) });
export type Rulebook = z.infer<typeof rulebookSchema>;

export const RULEBOOK: Rulebook = { version: 1 };
