import { PROMPT_PRESETS, SUMMARY_PROMPT } from '../agents/llm/presets';
import { VARIABLES } from '../agents/llm/variables';
import type { Benchmark } from './benchmark';

export const SANDBOX: Benchmark = {
  name: 'Sandbox exchange',
  about: 'Market, limit and stop orders, with real costs.',
  datasets: ['us-tech'],
  cash: 100_000,
  scaffold: {
    id: 'sandbox',
    roles: {
      trader: { title: 'Trader', prompt: PROMPT_PRESETS.standard },
      summary: { title: 'Summary', prompt: { user: SUMMARY_PROMPT } },
    },
    variables: VARIABLES,
    options: {},
    idleReply: () => '[]',
    settings: { temperature: null, maxOutputTokens: 4096 },
  },
};
