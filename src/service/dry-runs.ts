import { DryRun } from '../run/dry-run';
import type { RunRecord } from '../run/record';
import type { LlmSetup, Setup } from '../run/spec';
import { tapeOf } from '../storage/runs';
import type { Prepared } from './prepare';

export function sortedKeys(_: string, value: unknown): unknown {
  return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
}

/** All that decides which calls a scaffold makes, given the replies. */
function courseOf({ agent, repeat: _, ...market }: Setup): string {
  const { options, decideEvery, maxAttempts, prompts, toolServers } = agent as LlmSetup;
  const steering = Object.values(prompts ?? {}).filter(({ system }) => system === undefined);
  return JSON.stringify([market, options, decideEvery, maxAttempts, toolServers, steering], sortedKeys);
}

export function followsCourse(run: RunRecord, setup: Setup): boolean {
  return run.setup.agent.kind === 'llm' && courseOf(run.setup) === courseOf(setup);
}

/** Typing changes the prompts and not the course, so the last dry run of each kind is kept. */
const kept = new Map<boolean, { key: string; dryRun: DryRun }>();

/** With `run`, it follows that run's tape, and must not be played past its end. */
export function dryRunOf({ setup, dataset }: Prepared, agent: LlmSetup, run?: RunRecord): DryRun {
  const key = JSON.stringify([run?.id, dataset.hash, courseOf(setup), agent.remoteTools]);
  const last = kept.get(Boolean(run));
  if (last?.key === key) return last.dryRun;
  const tape = run && tapeOf(run.id);
  const dryRun = new DryRun(
    setup,
    run?.setup.agent.kind === 'llm' ? run.setup.agent : agent,
    dataset,
    tape &&
      (async (call) => {
        const reply = await tape.recorded(call);
        if (!reply) throw new Error("The open run's tape does not reach this step.");
        return reply;
      }),
  );
  kept.set(Boolean(run), { key, dryRun });
  return dryRun;
}
