import type { Transaction } from 'dexie';
import { trialOf } from '../prompts/trials';
import { type PromptVersion, withFiled } from '../prompts/version';
import type { RunRecord } from '../run/record';

/** Version 1 had no blind runs, and none without news. */
export function withVersion2Fields(run: RunRecord): RunRecord {
  const { blind = false, news = true } = run.setup;
  return { ...run, setup: { ...run.setup, blind, news } };
}

/** The prompts of its runs become the library's first history. */
export async function upgradeToVersion2(transaction: Transaction): Promise<void> {
  const runs = await transaction.table<RunRecord>('runs').orderBy('createdAt').toArray();
  let library: PromptVersion[] = [];
  for (const { setup, createdAt } of runs)
    if (setup.agent.kind === 'llm') library = withFiled(library, { ...setup, ...setup.agent, createdAt });
  await transaction.table('promptVersions').bulkAdd(library);
  await transaction.table('trials').bulkPut(runs.flatMap((run) => trialOf(run) ?? []));
}
