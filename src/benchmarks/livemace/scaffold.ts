// What the five configurations share. The page loads this, so it holds no agent.
import { list, number, text } from '../../agents/llm/variables';
import { HOUR_MS } from '../../market/time';
import type { Scaffold } from '../benchmark';
import { COMMON_VARIABLES } from '../common';
import type { Option } from '../options';
import user from './prompts/step.liquid?raw';
import system from './prompts/system.liquid?raw';

export const DONE_SIGNAL = '<TRADE_DONE>';

export const BASE_PROMPT = { system, user };

export const BASE_OPTIONS = {
  turns: {
    label: 'Turns a round',
    hint: 'Replies of the model. Fills stand if they run out.',
    default: 100,
    min: 1,
    max: 200,
  },
  callsATurn: {
    label: 'Tool calls a turn',
    hint: 'The rest of a reply is dropped.',
    default: 20,
    min: 1,
    max: 100,
  },
} satisfies Record<string, Option>;

export const BASE_VARIABLES = {
  ...COMMON_VARIABLES,
  cash: number('Cash that no position ties up.'),
  done_signal: text('The mark that ends a round.'),
  round_length: text('The time from one round to the next, such as "4 hours".'),
  sizing_rules: text('How orders are sized, and what leverage does. The same at every step.'),
  portfolio: text('Cash, equity and positions, as JSON.'),
  prices: text('A line for each symbol: its market, its price and any tags.'),
  notices: text('Liquidations, splits and outages since the last round. Empty if there were none.'),
  quotes: list('One record for each symbol that is trading.', {
    symbol: text('The ticker.'),
    price: number("The bar's opening quote, at which orders fill."),
    held: number('The position; negative for a short.'),
    tags: list('Such as meme or theme.'),
  }),
};

export const BASE_SCAFFOLD: Scaffold = {
  id: 'livemace-base',
  roles: { trader: { title: 'Trader', prompt: BASE_PROMPT } },
  variables: BASE_VARIABLES,
  options: BASE_OPTIONS,
  settings: { temperature: null, maxOutputTokens: 4096 },
  usesTools: true,
  decideEveryMs: 4 * HOUR_MS,
  idleReply: () => DONE_SIGNAL,
  guess: { calls: 6, input: 2000 },
};
