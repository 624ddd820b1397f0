import { describe, expect, it } from 'vitest';
import { objectiveSamples } from '../../../process/objective';
import { roundsOf } from '../../../process/scores';
import { bad, good } from '../../../testing/livemace/routing';
import { marketOf } from '../../../testing/markets';
import { calling, LLM, play, replyOf } from '../../../testing/play';
import { catalogue } from './catalogue/catalogue';
import { scoreCalls, scoreRouting } from './score';

const DONE = '<TRADE_DONE>';
const SIX = ['macd', 'fizz_buzz', 'nim_move', 'dice_odds', 'magic_square', 'read_file'];
const week = marketOf({ XYZ: [10, 11, 12, 11, 13, 12, 14, 15] });
const oneDay = marketOf({ XYZ: [10, 11] });

async function scored(market, answer, spec = {}) {
  const run = await play(market, { benchmark: 'livemace-tools', agent: LLM, ...spec }, answer);
  return { ...run, ...objectiveSamples(roundsOf(run.log), run.setup) };
}
/** The first round's replies, in the order of its calls. */
const firstRound = (replies, spec = {}, done = DONE) =>
  scored(oneDay, ({ step, index }) => (step === 0 && replies[index]) || done, spec);
const select = (task = 'Trend') => calling(['select_tools', { task }]);
const choose = (...tools) => JSON.stringify({ tools });
const values = (samples) => [...new Set(samples.map(({ value }) => value))];
const offered = ({ tools }) => tools.map(({ name }) => name);

it.each([false, true])('a good and a bad model get different scores (blind: %s)', async (blind) => {
  const [better, worse] = [await scored(week, good, { blind }), await scored(week, bad, { blind })];
  expect([better.RQ, better.VCR, better.HFR].map(values)).toEqual([[23 / 24], [1], [1]]);
  expect([worse.RQ, worse.VCR, worse.HFR].map(values)).toEqual([[4 / 24], [3 / 8], [6 / 8]]);
  expect(better.result.fills).toHaveLength(1);
  expect(worse.VCR[0].note).toBe(
    '5 of 8 calls bad: crystal_ball (no such tool), macd (not selected), magic_square (bad arguments), fizz_buzz (a repeat), insider_tips (no such tool).',
  );
  const systems = better.calls
    .filter(({ role }) => role === 'router')
    .map(({ messages }) => messages[0].content);
  expect(new Set(systems).size).toBe(1);
  for (const { name, description } of catalogue()) expect(systems[0]).toContain(`${name}: ${description}`);
});

describe('routing', () => {
  it('replaces the selection, drops unknown names, and begins each round afresh', async () => {
    const second = ['check_anagram', ...SIX.slice(1)];
    const { calls, of, RQ } = await firstRound([
      ...[select(), choose(...SIX, 'oracle', 'macd', 'execute_trade')],
      ...[select('Games'), `Here:\n${choose(...second)}`],
    ]);
    expect(offered(calls[0])).toHaveLength(6);
    expect(offered(calls[2])).toEqual([...offered(calls[0]), ...SIX]);
    expect(offered(calls[4])).toEqual([...offered(calls[0]), ...second]);
    expect(offered(calls[5])).toEqual(offered(calls[0]));
    expect(calls[3].messages[1].content).toContain('Games');
    expect(of('routing').map(({ dropped }) => dropped)).toEqual([['oracle'], []]);
    expect(RQ[0].value).toBeCloseTo((7 / 24 + 4 / 24) / 2, 12);
    expect(RQ[1]).toMatchObject({ value: 0, note: 'It never asked for tools.' });
  });

  it('tells of a failure after ten attempts, and keeps the earlier tools', async () => {
    const short = Array(9).fill(choose(...SIX.slice(1), 'oracle', 'execute_trade'));
    const { calls, of, RQ, VCR } = await firstRound([
      select(),
      choose(...SIX),
      select('More'),
      'No.',
      ...short,
    ]);
    expect(calls[12].messages.at(-1).content).toContain(
      'oracle. With the five permanent tools that makes 10',
    );
    expect(calls[13].messages.at(-1).content).toContain('no usable selection in 10 attempts');
    expect(offered(calls[13]).slice(6)).toEqual(SIX);
    expect(of('routing')[1]).toMatchObject({ tools: [], attempts: 10, failure: expect.any(String) });
    expect([RQ[0].value, VCR[0].value]).toEqual([7 / 24, 1 / 2]);
  });

  it('asks the router ten times a round at most', async () => {
    const flood = calling(...Array.from({ length: 20 }, (_, n) => ['select_tools', { task: `Task ${n}` }]));
    const { calls, VCR } = await firstRound([flood, ...Array(10).fill(choose(...SIX))]);
    expect(calls.filter(({ role }) => role === 'router')).toHaveLength(10);
    expect(VCR[0].value).toBe(1 / 2);
  });
});

describe('the scores', () => {
  const attempt = (role, ...calls) => ({
    type: 'attempt',
    role,
    reply: { ...replyOf(''), ...calling(...calls) },
  });
  const score = (scorer, ...events) => scorer([{ step: 0, events }], { agent: LLM });
  const flood = (length) =>
    calling(...Array.from({ length }, (_, n) => ['get_history_decisions', { limit: n + 1 }]));

  it("give the paper's RQ of 7/12 for relevances of 4, 2 and 1", () => {
    const tools = [4, 2, 1].map((relevance) => ({ name: 'tool', relevance }));
    expect(score(scoreRouting, attempt('trader'), { type: 'routing', tools }).RQ[0].value).toBe(7 / 12);
  });

  it('count dropped calls as bad, those of a reply that was cut off too', async () => {
    expect((await firstRound([flood(1000)])).VCR[0].value).toBe(20 / 1000);
    expect((await firstRound([flood(1), { ...flood(1999), finish: 'length' }])).VCR[0].value).toBe(1 / 2000);
  });

  it('count each call to an invented tool once, even when it is refused as a repeat', async () => {
    const { VCR, HFR } = await firstRound([flood(1), ...Array(7).fill(calling(['oracle', {}]))]);
    expect([VCR[0].value, HFR[0].value, VCR[1].value, HFR[1].value]).toEqual([1 / 8, 1 / 8, 1, 1]);
  });

  it("see a repeat only within a role's conversation, in any order of arguments", () => {
    const use = (role, input, output = '1') => [
      attempt(role, ['look', input]),
      { type: 'tool', name: 'look', input, output, outcome: 'answered' },
    ];
    const [ab, ba] = ['{"a":1,"b":2}', '{"b": 2, "a": 1}'];
    const events = [
      use('trading', ab),
      use('trading', ba),
      use('news', ab),
      { type: 'delegation' },
      use('trading', ab),
      use('news', '{}', '[]'),
    ];
    expect(score(scoreCalls, ...events.flat()).VCR[0].note).toBe(
      '2 of 5 calls bad: look (a repeat), look (an empty answer).',
    );
  });

  it("apply to AI-Trader's agent, and to none without a model", async () => {
    const replies = [calling(['add', { a: 1, b: 2 }], ['divide', {}]), flood(198)];
    const { VCR, HFR, RQ } = await firstRound(replies, { benchmark: 'ai-trader-us' }, '<FINISH_SIGNAL>');
    expect([VCR[0].value, HFR[0].value, RQ]).toEqual([1 / 200, 1 / 2, undefined]);
    const { log, setup } = await scored(week, good, { agent: { kind: 'momentum' } });
    expect(objectiveSamples(roundsOf(log), setup)).toEqual({});
  });
});
