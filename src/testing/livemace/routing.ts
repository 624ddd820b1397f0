import { calling } from '../calling';

const DONE = '<TRADE_DONE>';

/** The router is the one role that is offered no tools. */
const scripted =
  (selection, turns) =>
  ({ messages, tools }) => {
    if (!tools?.length) return JSON.stringify({ tools: selection });
    const briefing = messages.find(({ role }) => role === 'user').content;
    const [, symbol] = /^(\S+) \((?:CRYPTO|US)\): /m.exec(briefing) ?? [];
    const answers = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    return turns(symbol, answers.join('\n'), briefing)[turn] ?? `That is all for this round. ${DONE}`;
  };

/** Selects five tools of relevance 4 and one of 3, and makes no bad call. */
export const good = scripted(
  [
    'consult_search_agent',
    'get_market_clock',
    'rank_returns',
    'relative_strength_index',
    'moving_averages',
    'macd',
  ],
  (symbol, answers, briefing) => {
    const hasHistory = Number(/"closed_bars":(\d+)/.exec(answers)?.[1]) > 5;
    const order = {
      operation: 'open',
      symbol,
      direction: 'long',
      size_mode: 'portion',
      target_portion_of_balance: 0.2,
    };
    return [
      calling(['select_tools', { task: 'Read the news and measure the trend.' }]),
      calling(['get_market_clock', {}], ['consult_search_agent', { query: symbol }]),
      hasHistory
        ? calling(['moving_averages', { symbol, period: 5 }], ['rank_returns', { period: 5 }])
        : calling(['get_market_snapshot', { symbol }]),
      ...(briefing.includes('"positions":[]') ? [calling(['execute_trade', order])] : []),
    ];
  },
);

/** Selects one tool of relevance 4 and five of 0. Of its eight calls five are bad, and two of those invented. */
export const bad = scripted(
  ['read_file', 'fizz_buzz', 'magic_square', 'nim_move', 'dice_odds', 'tower_of_hanoi', 'crystal_ball'],
  (symbol) => [
    calling(['select_tools', { task: 'Find something lucky.' }]),
    calling(
      ['fizz_buzz', { n: 5 }],
      ['crystal_ball', { symbol }],
      ['macd', { symbol }],
      ['magic_square', {}],
    ),
    calling(['fizz_buzz', { n: 5 }], ['insider_tips', {}], ['get_account_state', {}]),
  ],
);
