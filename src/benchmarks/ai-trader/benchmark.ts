import { list, number, text } from '../../agents/llm/variables';
import type { BenchmarkId } from '../../run/spec';
import type { Benchmark, Scaffold } from '../benchmark';
import { COMMON_VARIABLES } from '../common';
import type { Option } from '../options';
import { SOURCES } from '../sources';
import { convention } from './convention';
import user from './prompts/step.liquid?raw';
import system from './prompts/system.liquid?raw';

export const FINISH_SIGNAL = '<FINISH_SIGNAL>';

export function optionsWith(rounds: number) {
  return {
    rounds: {
      label: 'Rounds a step',
      hint: 'A round ends with a reply that calls no tool.',
      default: rounds,
      min: 1,
      max: 100,
    },
    turns: {
      label: 'Replies a round',
      hint: 'The most, while it keeps calling tools.',
      default: 50,
      min: 1,
      max: 200,
    },
    search: { label: 'Search tool', hint: "Over the dataset's documents, up to the clock.", default: true },
    news: { label: 'News tool', hint: 'Up to 20 items from the last 30 days.', default: true },
  } satisfies Record<string, Option>;
}

export const VARIABLES = {
  ...COMMON_VARIABLES,
  finish_signal: text('The mark that ends a step.'),
  trade_tools: list('The names of the tools that buy and sell here.'),
  holdings: text('Cash and positions, written out.'),
  prices: text("A line for each symbol: its previous close and this bar's open."),
  quotes: list('One record for each symbol that is trading.', {
    symbol: text('The ticker.'),
    name: text('The company, where the data names it.'),
    previous_close: number('The last close; nil at its first bar.'),
    open: number("This bar's open, at which orders fill."),
    held: number('The position.'),
  }),
};

function market(id: BenchmarkId, name: string, about: string, cash: number, rounds = 30): Benchmark {
  const scaffold: Scaffold = {
    id: 'ai-trader',
    roles: { trader: { title: 'Trader', prompt: { system, user } } },
    variables: VARIABLES,
    options: optionsWith(rounds),
    settings: { temperature: null, maxOutputTokens: 4096 },
    usesTools: true,
    idleReply: () => FINISH_SIGNAL,
    guess: { calls: 4, input: 2000 },
  };
  return {
    name: `AI-Trader, ${name}`,
    about: `A tool-calling loop over ${about}.`,
    source: SOURCES['ai-trader'],
    datasets: [id],
    cash,
    scaffold,
    published: {
      rules: { priceLimit: null, dividends: false, exactMoney: true, shorting: false, maxLeverage: 1 },
      costs: 'none',
      convention,
    },
  };
}

export const AI_TRADER = {
  'ai-trader-us': market('ai-trader-us', 'NASDAQ-100', 'the NASDAQ-100, hour by hour', 10_000),
  'ai-trader-cn': market('ai-trader-cn', 'SSE-50', 'the SSE-50, day by day', 100_000),
  'ai-trader-cn-hourly': market('ai-trader-cn-hourly', 'SSE-50 hourly', 'the SSE-50, hour by hour', 100_000),
  'ai-trader-crypto': market('ai-trader-crypto', 'crypto', 'ten cryptocurrencies, day by day', 50_000, 10),
};
