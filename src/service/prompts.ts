import type { PromptVersion } from '../prompts/version';
import { db } from '../storage/database';
import { heldOutDesk } from './held-out';

export const promptDesk = {
  ...heldOutDesk,
  promptVersions: (): Promise<PromptVersion[]> => db.promptVersions.toArray(),
};
