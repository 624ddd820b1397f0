import type { Transaction } from 'dexie';
import { trialOf } from '../prompts/trials';
import { type PromptVersion, withFiled } from '../prompts/version';
import type { RunRecord } from '../run/record';

/** Version 1 had no blind runs, none without news, and no library: its runs' prompts become the library's first history. */
export async function upgradeToVersion2(transaction: Transaction): Promise<void> {
  const table = transaction.table<RunRecord>('runs');
  await table.toCollection().modify((run) => {
    Object.assign(run.setup, { blind: false, news: true });
  });
  const runs = await table.orderBy('createdAt').toArray();
  let library: PromptVersion[] = [];
  for (const { setup, createdAt } of runs)
    if (setup.agent.kind === 'llm') library = withFiled(library, { ...setup, ...setup.agent, createdAt });
  await transaction.table('promptVersions').bulkAdd(library);
  await transaction.table('trials').bulkPut(runs.flatMap((run) => trialOf(run) ?? []));
}
