import { expect, it } from 'vitest';
import { applyPatch } from '../../experiments/patch';
import { specFrom } from '../../lab/portable';
import { HOUR_MS } from '../../market/time';
import { Pause } from '../../models/reply';
import { forecastOwn } from '../../run/forecast-own';
import { checkSpec, resolveSpec } from '../../run/resolve';
import { BENCHMARK_IDS } from '../../run/spec';
import { day, HOURLY, marketOf } from '../../testing/markets';
import { brieflyFilled, LLM, play } from '../../testing/play';
import { assertCodeIsSound } from './check';
import example from './example.txt?raw';

const market = marketOf({ ACME: [100, 100, 125, 125, 80] });
const own = (body) => ({ kind: 'own', code: `async function decide(now) {\n${body}\n}` });
const withModel = (body, more = {}) => ({ ...own(body), ...LLM, ...more });
const run = (agent, answer?, spec = {}) =>
  play(market, { costs: 'none', cash: 10_000, agent, ...spec }, answer);
const printed = ({ of }) => of('note').map(({ text }) => text.trim());

it.each(BENCHMARK_IDS)('the example trades on %s, with no warm-up', async (benchmark) => {
  const agent = { kind: 'own', code: example };
  const played = await play(marketOf({ ACME: [100, 125, 80] }), {
    benchmark,
    costs: 'none',
    cash: 10_000,
    agent,
  });
  // A quarter of 10,000 at 125.
  expect(brieflyFilled(played)).toEqual([
    [1, 'buy', 20, 125],
    [2, 'sell', 20, 80],
  ]);
  expect(played.setup.warmUpSteps).toBe(0);
});

it('the example lets a model veto, and its set-up resolves to itself', async () => {
  const agent = { ...LLM, code: example };
  const played = await run(agent, ({ step }) => (step === 2 ? 'NO' : '<think>hm</think>YES, it rises.'));
  expect(played.result.fills.map(({ step }) => step)).toEqual([3, 4]);
  expect(printed(played)).toEqual(['Signal 1', 'Signal 2']);
  expect(resolveSpec(checkSpec(specFrom(played.setup)), market)).toEqual(played.setup);
  // The trial's replies are no YES, so it asks at steps 2 and 3.
  expect((await forecastOwn(played.setup, played.setup.agent, market)).calls).toBe(2);
});

it.each([
  ['null.x;', /^TypeError.*\(line 3\)/],
  ['(function f() { f(); })();', /^Stack overflow.*\(line 3\)/],
  ['for (;;);', /^Time limit.*\(line \d\)/],
  ['await ask("Hello");', /no model to ask.*\(line 3\)/],
  ['await tools.get_market_snapshot({ symbol: "NO" });', /no symbol "NO".*\(line 3\)/],
  ['tools.get_account_state(); return [];', /Await each call/],
  ['return { action: "buy", symbol: "ACME", quantity: 1, leverage: 2 };', /take none/],
  ['return;', /returned nothing/],
  ['return { action: "buy", symbol: "ACME", quantity: NaN };', /^Order 1 .*quantity/],
  [
    'return [1, 1e6].map((quantity) => ({ action: "buy", symbol: "ACME", quantity }));',
    /cannot be carried out/,
  ],
])('%s fails its step, which trades nothing and leaves the state as it was', async (mistake, cause) => {
  const played = await run(
    own(
      `state.n = (state.n ?? 0) + 1;\nif (now.step === 1) { ${mistake} }\nconsole.log(state.n); return [];`,
    ),
  );
  expect(played.of('decision').map(({ outcome }) => outcome)).toEqual([
    'held',
    'failed',
    'held',
    'held',
    'held',
  ]);
  expect(played.of('decision')[1].reason).toMatch(cause);
  expect([printed(played), played.result.fills]).toEqual([['1', '2', '3', '4'], []]);
});

it('makes no call past the limit of a step', async () => {
  const { calls, of } = await run(withModel('for (;;) await ask("More");', { maxCalls: 2 }), () => 'Fine');
  expect(calls).toHaveLength(2 * 5);
  expect(of('decision')[0].reason).toContain('A step may make 2 model calls');
});

it('keeps the state through a failure, whatever the top level sets', async () => {
  const code = `state.n = 0;
function decide(now) { if (now.step === 2) throw new Error('No'); console.log(++state.n, \`
export fell\`.length); return []; }`;
  expect(printed(await run({ kind: 'own', code }))).toEqual(['1 12', '2 12', '3 12', '4 12']);
});

it('numbers equal prompts, so that each is asked', async () => {
  const { calls } = await run(
    withModel('for (const text of "ABA") await ask(text); return [];'),
    () => 'Fine',
  );
  expect(calls.slice(0, 4).map(({ repeat }) => repeat)).toEqual([0, 0, 1, 0]);
});

it('expects the most calls of code that fails on the trial replies', async () => {
  const { setup } = await run(
    withModel('JSON.parse(await ask("A")).pick.length; await ask("B"); return [];'),
    () => '{"pick":"x"}',
  );
  expect((await forecastOwn(setup, setup.agent, market)).calls).toBe(5 * 3);
});

it('cannot catch a pause', async () => {
  const paused = run(withModel('try { await ask("Hello"); } catch {} return [];'), () => {
    throw new Pause('The cap');
  });
  await expect(paused).rejects.toBeInstanceOf(Pause);
});

it('sees no later bar, and when blind no real name or date, and trades the same', async () => {
  const agent = withModel(`const [{ symbol, bars }] = now.quotes;
    const { file_path } = await tools.get_kline_history({ symbol, mode: '1d', end_time: '2999-01-01' }).catch(() => ({}));
    console.log(bars.length, file_path ? JSON.parse(fs.readFileSync(file_path)).length : 0);
    await ask(JSON.stringify([now, new Date()]));
    return now.step ? [] : { action: 'buy', symbol, quantity: quantityFor(symbol, 1000) };`);
  const [open, blind] = [await run(agent, () => 'Fine'), await run(agent, () => 'Fine', { blind: true })];
  expect(printed(open)).toEqual(['0 0', '1 1', '2 2', '3 3', '4 4']);
  expect(JSON.stringify(open.calls[4].messages)).toMatch(/ACME.*2020-01/);
  expect(JSON.stringify(blind.calls.map(({ messages }) => messages))).not.toMatch(/ACME|2020-01/);
  expect(brieflyFilled(blind)).toEqual([[0, 'buy', 10, 100]]);
});

it("keeps LiveMACE's four-hour rounds, and an order's leverage", async () => {
  const times = Array.from({ length: 9 }, (_, hour) => new Date(day(0) + hour * HOUR_MS).toISOString());
  const hourly = marketOf(
    { X: times.map(() => 100) },
    {},
    { times, calendar: HOURLY, venue: 'crypto-margin' },
  );
  const agent = own('return { action: "buy", symbol: "x", quantity: 1, leverage: 3 };');
  const { of } = await play(hourly, { benchmark: 'livemace-base', agent });
  expect(of('order').map(({ step, order }) => [step, order.leverage])).toEqual(
    [0, 4, 8].map((step) => [step, 3]),
  );
  const mixed = own(`const buy = { action: 'buy', symbol: 'X', quantity: 1 };
    return [{ ...buy, order_type: 'limit', limit_price: 90, leverage: 10 }, buy];`);
  const refused = await play(hourly, { benchmark: 'livemace-base', agent: mixed });
  expect(JSON.stringify(refused.log.events)).toContain('An order for X waits at 10×');
  expect(refused.result.fills).toEqual([]);
});

it.each([
  ['\nfunction decide( {', /SyntaxError.*\(line 2\)/],
  ['function choose() {}', /must declare/],
  ['await ask("Hello"); function decide() {}', /only within decide/],
])('%s is stopped before a run', async (code, cause) => {
  await expect(assertCodeIsSound({ kind: 'own', code }, '2020-01-01')).rejects.toThrow(cause);
});

it("takes no prompt, and an experiment's prompts pass it by", async () => {
  const agent = withModel('return [];');
  await expect(run({ ...agent, prompt: 'Trade.' })).rejects.toThrow('takes no prompts');
  expect(applyPatch({ agent }, { agent: { prompt: 'Trade.' } }).agent).toEqual(agent);
});
