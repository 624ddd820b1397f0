import { assertPromptsAreSound } from '../agents/llm/check-template';
import { isOwn } from '../agents/own/code';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { checkSpec, resolveSpec } from '../run/resolve';
import { resolveAgent } from '../run/resolve-agent';
import type { LlmSetup, Setup } from '../run/spec';
import { type PromptLink, withoutPrivateChoices } from '../share/setup-link';
import { viewDataset } from '../storage/datasets';

export interface SharedSetup {
  /** With no connection, tool server or price. */
  setup: Setup;
  datasetName: string;
  datasetHash: string;
}

/** They throw whatever starting a run would, and store nothing. */
export const linkChecks = {
  async checkSetupLink(given: { agent: object }): Promise<SharedSetup> {
    const shared = withoutPrivateChoices(given);
    if (shared.agent.kind === 'orders') throw new Error('A list of orders cannot be put on the workbench.');
    if (shared.agent.kind === 'llm') shared.agent.connection = '';
    const spec = checkSpec(shared);
    const dataset = await viewDataset(spec.dataset);
    const setup = resolveSpec(spec, dataset);
    // A link's code is shown, and not run before the visitor agrees.
    if (setup.agent.kind === 'llm' && !isOwn(setup.agent))
      assertPromptsAreSound(setup.agent, setup.benchmark);
    return { setup, datasetName: dataset.name, datasetHash: dataset.hash };
  },

  checkPromptLink({ benchmark, preset, prompts }: PromptLink): void {
    const own = benchmark === 'sandbox' && { preset, history: 'summary' };
    const { agent } = checkSpec({ agent: { kind: 'llm', connection: '', model: 'any', prompts, ...own } });
    assertPromptsAreSound(resolveAgent(agent, BENCHMARKS[benchmark].scaffold) as LlmSetup, benchmark);
  },
};
