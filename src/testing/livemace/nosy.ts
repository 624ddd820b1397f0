// Models that look at all that a configuration lets them, and trade.
import { indicators } from '../../benchmarks/livemace/routing/catalogue/indicators';
import { calling } from '../calling';
import { readRequest } from './request';
import { roleOf, good as team } from './team';

const MARKET_TOOLS = indicators().map(({ name }) => name);
const DUMP =
  "const fs = require('fs'); for (const file of fs.readdirSync('klines')) console.log(fs.readFileSync('klines/' + file, 'utf8').slice(-600)); console.log(new Date(), Math.random())";

function everyLook(symbols, words) {
  const [symbol, other = symbol] = symbols;
  return [
    ...symbols.flatMap((one) => [
      ['get_market_snapshot', { symbol: one }],
      ['get_kline_history', { symbol: one, mode: '1d', end_time: '2999-01-01' }],
    ]),
    ['run_javascript', { script_content: DUMP }],
    ['execute_shell_command', { command: `wc klines/${symbol}_1d.json` }],
    ['get_account_state', {}],
    ['get_history_decisions', {}],
    ...words.map((query) => ['consult_search_agent', { query }]),
    ['memory_add', { experience: `${words.join(' ')} ${symbols.join(' ')}` }],
    ['memory_search', { query: words[0] }],
    ...MARKET_TOOLS.map((name) => [name, { symbol, other, period: 2 }]),
  ];
}

/** `words` are searched for. It needs room for a hundred calls a turn. */
export const nosy = (words) => (call) => {
  const { role, step, tools = [] } = call;
  if (role === 'router')
    return JSON.stringify({
      tools: [...MARKET_TOOLS, 'consult_search_agent', 'run_javascript', 'execute_shell_command'],
    });
  const { symbols, turn } = readRequest(call);
  const offered = (name) => tools.some((tool) => tool.name === name);
  const looks = everyLook(symbols, words).filter(([name]) => offered(name));
  if (role !== 'trader')
    return looks.length > 0 && turn === 0 && roleOf(call) !== 'executor' ? calling(...looks) : team(call);
  const symbol = symbols[step % symbols.length];
  const trade =
    step % 3 === 2
      ? { operation: 'close_all' }
      : { operation: 'open', symbol, direction: 'long', size_mode: 'usd', usd_amount: 1500 };
  const turns = [
    ...(offered('select_tools') ? [calling(['select_tools', { task: 'Everything.' }])] : []),
    calling(...looks, ['execute_trade', trade]),
  ];
  return turns[turn] ?? '<TRADE_DONE>';
};
