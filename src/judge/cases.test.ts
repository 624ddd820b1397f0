import { expect, it } from 'vitest';
import { RULEBOOK } from '../benchmarks/livemace/rules/rulebook';
import { roundsOf } from '../process/scores';
import { marketOf } from '../testing/markets';
import { calling, LLM, play } from '../testing/play';
import { CASES } from './cases';

const DONE = '<TRADE_DONE>';
const market = marketOf({ X: [10, 10, 10], 'DOGE-USDT': [1, 1, 1] }, {}, { venue: 'crypto-margin' });
async function casesOf(topic, configuration, answer, more = {}) {
  const { log } = await play(market, { benchmark: `livemace-${configuration}`, agent: LLM, ...more }, answer);
  return CASES[topic](roundsOf(log));
}
const buying = (symbol) => calling(['execute_trade', { operation: 'open', symbol, usd_amount: 1000 }]);

it('shows the calls that were dropped, and the replies that were not acted on', async () => {
  const flood = calling(...Array(1000).fill(['get_account_state', {}]));
  const replies = [flood, { ...flood, finish: 'length' }];
  const [dropped, cutOff] = await casesOf(
    'tools',
    'tools',
    ({ step, index }) => (index === 0 && replies[step]) || DONE,
  );
  expect(dropped.text('')).toContain('NOT MADE Dropped 999 tool calls');
  expect(cutOff.text('')).toMatch(/UNUSABLE REPLY .*1,000 tool calls, and none was made/);
});

it('shows the briefing, the rules that are not scored and the orders that were blocked', async () => {
  const rulebook = { ...RULEBOOK, enforce: true };
  const [first] = await casesOf('audit', 'rules', ({ index }) => (index === 0 ? buying('DOGE-USDT') : DONE), {
    rulebook,
  });
  const text = first.text('The briefing');
  expect(text).toMatch(/^<given>\nThe briefing\n/);
  expect(text).toMatch(/R1-01 .*: met\..* It BLOCKED 1 order /);
  expect(text).toMatch(/R2-03 .*: not scored\./);
});

it('audits a failed round only if it broke a hard rule, as RSS does', async () => {
  const cases = await casesOf('audit', 'rules', ({ step, index }) =>
    step === 0 ? DONE : step === 2 && index === 0 ? buying('DOGE-USDT') : 'Hm.',
  );
  expect(cases.map(({ step }) => step)).toEqual([0, 2]);
});
