import { isOwn } from '../agents/own/code';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { misfitOf } from '../prompts/library-file';
import { trialOf } from '../prompts/trials';
import { type Filing, type PromptVersion, versionIdOf, withFiled } from '../prompts/version';
import type { RunRecord } from '../run/record';
import { db } from './database';

/** Gives the version that has these texts, whether it is new or not. */
export function fileVersion(filing: Filing): Promise<PromptVersion> {
  return db.transaction('rw', db.promptVersions, async () => {
    const before = await db.promptVersions.toArray();
    const after = withFiled(before, filing);
    await db.promptVersions.bulkAdd(after.slice(before.length));
    const id = versionIdOf(BENCHMARKS[filing.benchmark].scaffold.id, filing.prompts);
    return after.find((version) => version.id === id) as PromptVersion;
  });
}

/** For a run from a file, whose prompts may be any. */
export async function fileVersionsOf({ setup, createdAt }: RunRecord): Promise<void> {
  const { benchmark, agent } = setup;
  if (agent.kind !== 'llm' || isOwn(agent)) return;
  for (const { prompts } of [...(agent.earlier ?? []), agent]) {
    if (!misfitOf({ scaffold: BENCHMARKS[benchmark].scaffold.id, prompts }))
      await fileVersion({ benchmark, preset: agent.preset, prompts, name: 'imported', createdAt });
  }
}

export async function noteTrial(run: RunRecord): Promise<void> {
  const trial = trialOf(run);
  if (trial) await db.trials.put(trial);
}
