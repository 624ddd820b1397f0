import { list, number, text } from '../../agents/llm/variables';
import type { Benchmark } from '../benchmark';
import { COMMON_VARIABLES } from '../common';
import type { Option } from '../options';
import { SOURCES } from '../sources';
import { convention } from './convention';
import decisionStep from './prompts/decision-step.liquid?raw';
import decisionSystem from './prompts/decision-system.liquid?raw';
import filterStep from './prompts/filter-step.liquid?raw';
import filterSystem from './prompts/filter-system.liquid?raw';

export const OPTIONS = {
  news: { label: 'News', hint: 'The five newest items of 48 hours, for each stock.', default: true },
  fundamentals: {
    label: 'Fundamentals',
    hint: 'Without them, there is no choice of stocks to study.',
    default: true,
  },
} satisfies Record<string, Option>;

export const VARIABLES = {
  ...COMMON_VARIABLES,
  output_format: text('The JSON that this role must answer with.'),
  overview: text(
    'The portfolio and every stock, as JSON. The decision also gets the fundamentals of those studied.',
  ),
  studied: list('The symbols chosen for study. Empty while they are being chosen.'),
  stocks: list('One record for each stock that is trading.', {
    ticker: text('Its symbol.'),
    open: number("Today's opening price."),
    close_7d: list('Up to seven closes, oldest first.'),
    news: list('Up to five items from the last 48 hours, newest first.'),
    current_position_value: number('At the open.'),
    shares: number('Shares held.'),
    holding_days: number('Bars for which it has been held.'),
    history: list('Up to seven of your own actions in 30 days, newest first.', {
      date: text('When.'),
      action: text('increase, decrease, hold or close.'),
      cash_change: number('What it did to cash.'),
      target_cash_amount: number('The position that was asked for.'),
      shares: number('Shares held afterwards.'),
      confidence: number('From 0 to 1.'),
    }),
  }),
};

export const STOCKBENCH: Benchmark = {
  name: 'StockBench',
  about: 'A daily portfolio of 20 Dow stocks, from prices, news and fundamentals.',
  source: SOURCES.stockbench,
  datasets: ['stockbench'],
  cash: 100_000,
  scaffold: {
    id: 'stockbench',
    roles: {
      decision: { title: 'Decision', prompt: { system: decisionSystem, user: decisionStep } },
      filter: { title: 'Stocks to study', prompt: { system: filterSystem, user: filterStep } },
    },
    variables: VARIABLES,
    options: OPTIONS,
    idleReply: (role, symbols) =>
      JSON.stringify(
        role === 'filter'
          ? { stocks_need_fundamental: symbols.slice(0, Math.ceil(symbols.length / 3)) }
          : { decisions: {} },
      ),
    guess: { outputPerSymbol: 40 },
    settings: { temperature: 0.7, maxOutputTokens: 16_000 },
  },
  published: {
    rules: { lot: 0.01, markAt: 'open', exactMoney: true, shorting: false, maxLeverage: 1 },
    costs: 'stockbench',
    convention,
    passive: { rules: { lot: 1e-8, dividends: false }, commissionBps: 3 },
  },
};
