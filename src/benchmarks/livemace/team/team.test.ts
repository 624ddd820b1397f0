import { describe, expect, it } from 'vitest';
import { roundsOf } from '../../../process/scores';
import { DryRun } from '../../../run/dry-run';
import { forecastScaffold } from '../../../run/forecast';
import { bad, delegating, finishing, good } from '../../../testing/livemace/team';
import { marketOf } from '../../../testing/markets';
import { calling, LLM, play, replyOf } from '../../../testing/play';
import { conflictsIn, evidenceFrom } from './evidence';
import { readMove } from './replies';
import { collaborationScore, evidenceIntegration, roleDiversity, scoreTeam } from './score';

const market = marketOf({ X: [10, 11], Y: [20, 21] }, {}, { venue: 'crypto-margin' });
const run = (answer, options = {}, more = {}) =>
  play(market, { benchmark: 'livemace-multi-agent', agent: { ...LLM, options }, ...more }, answer);

/** In the first round each role gives its replies in turn, and then repeats the last. */
async function round(replies, options = {}) {
  const turns = {};
  const played = await run((call) => {
    const own = replies[call.role];
    if (call.step > 0 || !own) return bad(call);
    turns[call.role] = (turns[call.role] ?? -1) + 1;
    return own[turns[call.role]] ?? own.at(-1);
  }, options);
  const first = (items) => items.filter(({ step }) => step === 0);
  const samples = scoreTeam(roundsOf(played.log).slice(0, 1));
  return { samples, calls: first(played.calls), of: (type) => first(played.of(type)) };
}
const valuesOf = (samples) => ['RD', 'EI', 'OCS'].map((id) => samples[id][0].value);

describe('the scores', () => {
  it.each([
    ['GPT', 0.012, 0.518, 0.265],
    ['DeepSeek', 0.76, 0.852, 0.806],
    ['Gemini', 0.492, 0.984, 0.738],
    ['Qwen', 0.282, 0.751, 0.516],
  ])('give the published OCS of %s', (_, diversity, integration, published) => {
    // Half of the last published place.
    expect(Math.abs(collaborationScore(diversity, integration) - published)).toBeLessThan(0.00051);
  });

  it('follow the formulas', () => {
    expect(roleDiversity(['trading', 'coder'])).toBe(0);
    expect(roleDiversity(['trading', 'news', 'critic', 'coder'])).toBeCloseTo(2 / 3, 12);
    expect(roleDiversity([...Array(9).fill('trading'), 'news'])).toBeCloseTo(1 / 6, 12);
    expect(
      [
        [0, 0],
        [4, 1],
        [5, 3],
      ].map(([a, b]) => evidenceIntegration(a, b)),
    ).toEqual([0, 0.125, 0.55]);
  });

  it("give the paper's vector when only Trading is called and cited", async () => {
    const { samples } = await round({
      manager: [delegating('TradingAgent'), finishing({ opposing_evidence: 'e1' })],
    });
    expect(valuesOf(samples)).toEqual([0, 0.5, 0.25]);
  });

  it.each([false, true])('tell a good team from a bad one (blind: %s)', async (blind) => {
    const [wide, narrow] = [
      await run(good, {}, blind ? { blind } : {}),
      await run(bad, {}, blind ? { blind } : {}),
    ];
    expect(valuesOf(scoreTeam(roundsOf(wide.log)))).toEqual([1, 1, 1]);
    expect(valuesOf(scoreTeam(roundsOf(narrow.log)))).toEqual([0, 0, 0]);
    expect(narrow.of('plan')[0]).toMatchObject({ supporting: [], invented: ['E7', 'E8'] });
    expect(wide.of('decision').map(({ outcome }) => outcome)).toEqual(['traded', 'held']);
  });
});

describe('evidence', () => {
  it.each([
    ['Buy on this uptrend.', 'bullish'],
    ['Do not buy. Reduce.', 'bearish'],
    ['Short-term noise in a long-term range.', 'neutral'],
    ['{"summary": "Bullish news, positive flows", "recommendation": "Sell into it"}', 'bearish'],
  ])('%s is %s', (words, stance) => expect(evidenceFrom(words).stance).toBe(stance));

  it('keeps four risks', () => {
    expect(evidenceFrom('{"summary": "s", "risks": [1, 2, 3, 4, 5]}').risks).toEqual(['1', '2', '3', '4']);
  });

  it('conflicts until a later word settles it', () => {
    const items = [
      ['trading', 'Buy.'],
      ['news', 'Bearish.'],
      ['critic', 'Use caution.'],
      ['news', 'Bullish, no conflict.'],
    ].map(([role, words], place) => ({ id: `E${place + 1}`, role, ...evidenceFrom(words) }));
    const doubt = 'Critic (E3) has a doubt: "caution".';
    expect(conflictsIn(items.slice(0, 3))).toEqual([
      'Trading (E1) is bullish, but News (E2) is bearish.',
      doubt,
    ]);
    expect(conflictsIn(items)).toEqual([doubt]);
  });
});

describe('the manager', () => {
  it('loses a step to bad JSON, an early finish or an unsendable trade, and is told why', async () => {
    const stray = finishing({ trades: [{ operation: 'all_in', symbol: 'Z' }] });
    const unsized = finishing({ trades: [{ operation: 'hold' }, { operation: 'open', symbol: 'X' }] });
    const { calls, of } = await round({
      manager: [
        'Hmm.',
        finishing(),
        delegating('trading'),
        stray,
        unsized,
        '{"action": "finish"}',
        finishing(),
      ],
    });
    expect(calls.at(-1).messages[1].content).toMatch(
      /holds no JSON.*until the trading specialist has reported.*E1.*no symbol "Z".*Trade 2: .*trades.*94 steps left/s,
    );
    expect(of('decision')[0].outcome).toBe('held');
  });

  it('that never finishes fails after its steps, unscored', async () => {
    const { calls, of, samples } = await round({ manager: ['Hmm.'] });
    expect([calls.length, samples]).toEqual([100, {}]);
    expect(of('decision')).toMatchObject([
      { outcome: 'failed', reason: expect.stringContaining('100 steps') },
    ]);
  });

  it('whose specialists never finish either fails after the calls of a round', async () => {
    const { calls, of } = await round({
      manager: [delegating('trading')],
      trading: [calling(['get_account_state', {}])],
    });
    expect(calls).toHaveLength(150);
    expect(of('note')[0].text).toBe('Trading gave no evidence: it had not finished after 20 turns.');
    expect(of('decision')).toMatchObject([
      { outcome: 'failed', reason: expect.stringContaining('150 calls') },
    ]);
  });

  it('sees ten items of evidence, the Critic six and Trading none', async () => {
    const { calls } = await round({
      manager: [...Array(11).fill(delegating('trading')), delegating('critic'), finishing()],
    });
    const seen = (role) =>
      calls.findLast((call) => call.role === role).messages[1].content.split('"id":"E').length - 1;
    expect(['manager', 'critic', 'trading'].map(seen)).toEqual([10, 6, 0]);
  });
});

it('a specialist has only its own tools, and News three searches', async () => {
  const searches = [1, 2, 3, 4].map((query) => ['consult_search_agent', { query: `word${query}` }]);
  const { of } = await round({
    manager: [delegating('news'), delegating('trading'), finishing()],
    news: [calling(['execute_trade', { operation: 'all_in', symbol: 'X' }], ...searches), 'Nothing.'],
  });
  expect(
    of('tool')
      .slice(0, 5)
      .map(({ outcome }) => outcome),
  ).toEqual(['invalid', 'answered', 'answered', 'answered', 'refused']);
  expect(of('fill')).toEqual([]);
});

describe('the executor', () => {
  const open = (symbol, more = {}) => ({
    operation: 'open',
    symbol,
    direction: 'long',
    size_mode: 'usd',
    usd_amount: 100,
    ...more,
  });
  const send = (...trades) => calling(...trades.map((trade) => ['execute_trade', trade]));
  const execute = (trades, executor) =>
    round({ manager: [delegating('trading'), finishing({ trades })], executor });
  const unheld = { operation: 'close', symbol: 'Y', close_ratio: 1 };

  it('can send only the next trade of the plan', async () => {
    const strays = [open('Y'), open('X', { usd_amount: 900 }), open('X', { leverage: 5 })];
    const { of } = await execute(
      [open('X'), open('Y')],
      [
        send(...strays),
        send(open('x', { close_ratio: 0, leverage: 1 }), open('Y')),
        send(open('Y')),
        'Done.',
      ],
    );
    expect(
      of('tool')
        .slice(1)
        .map(({ outcome }) => outcome),
    ).toEqual(['refused', 'refused', 'refused', 'answered', 'answered', 'refused']);
    expect(of('fill').map(({ symbol, quantity }) => [symbol, quantity])).toEqual([
      ['X', 10],
      ['Y', 5],
    ]);
    expect([of('note'), of('decision')[0].outcome]).toEqual([[], 'traded']);
  });

  it('whose trade fills only in part is reported', async () => {
    const thin = marketOf({
      X: [
        [10, 10, 10, 10, 100],
        [10, 10, 10, 10, 100],
        [10, 10, 10, 10, 100],
      ],
    });
    const { of } = await play(
      thin,
      { benchmark: 'livemace-multi-agent', agent: LLM, realistic: true },
      (call) => (call.step === 0 && call.role === 'manager' && call.index > 0 ? finishing() : bad(call)),
    );
    expect(of('decision')[1]).toMatchObject({
      outcome: 'traded',
      reason: expect.stringMatching(/0 of the plan's 1 trade.*shares/),
    });
  });

  it.each([
    [
      'stops early',
      [open('X'), open('Y')],
      [send(open('X')), 'Done.'],
      'failed',
      /1 of the plan's 2.*Trade 2.*never sent.*trades stand/,
    ],
    [
      'has one trade rejected',
      [unheld, open('X')],
      [send(unheld, open('X')), 'Done.'],
      'traded',
      /1 of the plan's 2.*Trade 1.*No Y is held/,
    ],
    ['has every trade rejected', [unheld], [send(unheld), 'Done.'], 'failed', /0 of the plan's 1 trade/],
  ])('that %s is reported', async (_, trades, replies, outcome, reason) => {
    const { of } = await execute(trades, replies);
    expect(of('decision')).toMatchObject([{ outcome, reason: expect.stringMatching(reason) }]);
    expect(of('note')[0].text).toContain('not carried out whole');
  });
});

it('a dry run reaches every role, even at the least limits, and counts 21 calls a round', async () => {
  const { setup } = await run(bad, { managerSteps: 6, callsARound: 11 });
  const dryRun = new DryRun(setup, setup.agent, market);
  expect((await forecastScaffold(setup, setup.agent, dryRun)).calls).toBe(42);
  expect(new Set(dryRun.requests.map(({ role }) => role))).toEqual(new Set(Object.keys(setup.agent.prompts)));
});

it.each([
  [
    ['E1: trend is up', 'e2 (news)'],
    ['E1', 'E2'],
  ],
  [[{ id: 'E1' }], ['E1']],
  ['E1 and E12, E1', ['E1', 'E12']],
  [['the PE10 ratio'], ['the PE10 ratio']],
])('reads the citations in %j', (cited, ids) => {
  const move = readMove(
    replyOf(JSON.stringify({ action: 'finish', supporting_evidence: cited, trades: [] })),
  );
  expect(move.value.supporting_evidence).toEqual(ids);
});

it.each([1, 6])('carries out six equal trades, sent %i a turn, as valid calls', async (batch) => {
  const trade = { operation: 'open', symbol: 'X', size_mode: 'usd', usd_amount: 100 };
  let turns = 0;
  const { of, result } = await run((call) => {
    if (call.role === 'executor')
      return turns++ < 6 / batch ? calling(...Array(batch).fill(['execute_trade', trade])) : 'Done.';
    if (call.role !== 'manager') return 'X looks firm.';
    const trades = call.step === 0 ? Array(6).fill(trade) : [];
    return JSON.stringify(
      call.index === 0
        ? { action: 'call_agent', role: 'trading', instruction: 'Look.' }
        : { action: 'finish', trades },
    );
  });
  expect(of('fill')).toHaveLength(6);
  expect(of('decision')[0].outcome).toBe('traded');
  expect(result.process.VCR).toBe(1);
});
