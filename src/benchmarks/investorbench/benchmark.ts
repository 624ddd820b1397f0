import { list, number, text, type Variable } from '../../agents/llm/variables';
import type { Benchmark } from '../benchmark';
import { COMMON_VARIABLES } from '../common';
import { type Option, readOptions } from '../options';
import { SOURCES } from '../sources';
import { convention } from './convention';
import query from './prompts/query.liquid?raw';
import testStep from './prompts/test-step.liquid?raw';
import testSystem from './prompts/test-system.liquid?raw';
import warmUpStep from './prompts/warm-up-step.liquid?raw';
import warmUpSystem from './prompts/warm-up-system.liquid?raw';

export const OPTIONS = {
  embeddingModel: {
    label: 'Embedding model',
    hint: 'Of the same connection, such as text-embedding-3-large.',
    blank: 'none: compare words',
    default: '',
  },
  warmUpBars: {
    label: 'Warm-up bars',
    hint: 'Before the first day. Each shows the next move.',
    blank: "the paper's",
    default: null,
    min: 0,
    max: 5000,
  },
  retrieved: { label: 'Memories from each layer', hint: 'The best, by score.', default: 5, min: 1, max: 50 },
  shortHorizon: {
    label: 'Short horizon, steps',
    hint: 'The paper has 14, its code 3.',
    default: 14,
    min: 1,
    max: 365,
  },
  filings: {
    label: 'Filings in the deeper layers',
    hint: "The paper's design. Its code drops them.",
    default: true,
  },
  invertWarmUp: { label: 'Invert the warm-up sign', hint: 'A fault of the released code.', default: false },
  staleFeedback: { label: 'Reward the move before', hint: 'A fault of the released code.', default: false },
} satisfies Record<string, Option>;

const memory = {
  id: number('The number to cite it by.'),
  date: text('When it was stored.'),
  text: text('What it says.'),
};

export const VARIABLES = {
  ...COMMON_VARIABLES,
  output_format: text('The JSON that this role must answer with.'),
  symbol: text('The ticker.'),
  name: text('The company or coin, or else the ticker.'),
  bar: text('The length of a bar, such as "1 day".'),
  is_crypto: { type: 'boolean', help: 'Whether the venue trades coins.' },
  momentum: text('positive, negative, flat or unknown: the change over the three bars before this one.'),
  next_move: number('The return to the next bar. It is nil outside the warm-up.'),
  memories: text('What was retrieved, by layer, written out.'),
  short_memories: list('Retrieved from the short layer, best first.', memory),
  mid_memories: list('Retrieved from the mid layer, best first.', memory),
  long_memories: list('Retrieved from the long layer, best first.', memory),
  reflection_memories: list('Retrieved reflections, best first.', memory),
} satisfies Record<string, Variable>;

const STOCK_WARM_UP = 64;
const COIN_WARM_UPS: Record<string, number> = { 'investorbench-btc': 53, 'investorbench-eth': 44 };

export const INVESTORBENCH: Benchmark = {
  name: 'InvestorBench',
  about: 'Long, short or flat in one asset each day, from a layered memory of news.',
  source: SOURCES.investorbench,
  datasets: ['msft', 'jnj', 'uvv', 'hon', 'nflx', 'btc', 'eth'].map((asset) => `investorbench-${asset}`),
  singleAsset: true,
  cash: 100_000,
  scaffold: {
    id: 'investorbench',
    roles: {
      test: { title: 'Decision', prompt: { system: testSystem, user: testStep } },
      warmUp: { title: 'Warm-up', prompt: { system: warmUpSystem, user: warmUpStep } },
      query: { title: 'Memory query', prompt: { user: query } },
    },
    variables: VARIABLES,
    options: OPTIONS,
    idleReply: () =>
      JSON.stringify({
        investment_decision: 'hold',
        summary_reason: '(A reflection of the model would stand here.)',
      }),
    settings: { temperature: 0.6, maxOutputTokens: 1000 },
    warmUp: (options, { id }) =>
      readOptions(OPTIONS, options).warmUpBars ?? COIN_WARM_UPS[id] ?? STOCK_WARM_UP,
  },
  rules: { shorting: true },
  published: {
    rules: {
      lot: 1e-8,
      maxLeverage: 1,
      liquidateAt: 0,
      tPlusOne: false,
      priceLimit: null,
      markAt: 'open',
      exactMoney: true,
    },
    costs: 'none',
    convention,
  },
};
