import { assertPromptsAreSound } from '../agents/llm/check-template';
import { BENCHMARKS } from '../benchmarks/catalogue';
import type { Connection } from '../models/connection';
import { lookUpPrice } from '../models/price-list';
import { withPrompts } from '../run/resolve-agent';
import type { BenchmarkId, LlmSetup, Voice, VoiceChange } from '../run/spec';
import { fixedRoles, voiceAt } from '../run/voices';
import { withoutUndefined } from '../schema';
import { same } from '../share/same';

/** Who decides a step once the change is made. Another model does not inherit the price. */
export async function changedVoice(
  benchmark: BenchmarkId,
  agent: LlmSetup,
  step: number,
  { prompt, prompts, price, ...settings }: VoiceChange,
  connection?: Connection,
): Promise<Voice> {
  const before = voiceAt(agent, step);
  const voice = {
    ...before,
    ...withoutUndefined(settings),
    prompts: withPrompts(before.prompts, { prompt, prompts }, BENCHMARKS[benchmark].scaffold),
  };
  assertPromptsAreSound({ ...agent, ...voice }, benchmark);
  const { scaffold } = BENCHMARKS[benchmark];
  const fixed = fixedRoles(scaffold, step).find((role) => !same(voice.prompts[role], before.prompts[role]));
  if (fixed)
    throw new Error(
      `"${scaffold.roles[fixed].title}" is read once, as a run begins, so a change to it cannot take effect at a later step.`,
    );
  const kept = voice.model === before.model && voice.connection === before.connection ? before.price : null;
  return {
    ...voice,
    price: price ?? kept ?? (connection ? await lookUpPrice(connection, voice.model) : null),
  };
}
