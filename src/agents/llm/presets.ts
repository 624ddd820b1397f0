import type { PromptPair, PromptPresetId } from '../../run/spec';
import aggressive from './prompts/aggressive.liquid?raw';
import costAware from './prompts/cost-aware.liquid?raw';
import standard from './prompts/standard.liquid?raw';
import user from './prompts/step.liquid?raw';

export { default as SUMMARY_PROMPT } from './prompts/summary.liquid?raw';

export const PROMPT_PRESETS: Record<PromptPresetId, PromptPair> = {
  standard: { system: standard, user },
  'cost-aware': { system: costAware, user },
  aggressive: { system: aggressive, user },
};
