import { describe, expect, it } from 'vitest';
import { traitsOf } from '../../../compare/traits';
import { HOUR_MS } from '../../../market/time';
import { roundsOf } from '../../../process/scores';
import { standingsOf } from '../../../share/standings';
import { bad, good } from '../../../testing/livemace/rules';
import { day, HOURLY, marketOf } from '../../../testing/markets';
import { buy, calling, LLM, limit, play, sell, trade } from '../../../testing/play';
import { RULEBOOK, rulebookSchema } from './rulebook';
import { scoreRules } from './score';
import { readRules, rulesText } from './text';

const DONE = '<TRADE_DONE>';
const HOURS = 28;
const times = Array.from({ length: HOURS }, (_, hour) => new Date(day(0) + hour * HOUR_MS).toISOString());
const flat = times.map(() => 100);
const hourly = (rows, more = {}) =>
  marketOf(rows, {}, { times, calendar: HOURLY, venue: 'crypto-margin', ...more });
const market = hourly({ X: flat, Y: flat, 'ETH-USDT': flat, 'SOL-USDT': flat, 'DOGE-USDT': flat });

const benchmark = 'livemace-rules';
const only = (...ids) => ({ ...RULEBOOK, rules: RULEBOOK.rules.filter(({ id }) => ids.includes(id)) });
const enforced = (rulebook = RULEBOOK) => ({ rulebook: { ...rulebook, enforce: true } });
const of = (symbol) => ({ symbol });
/** $10,000 and no costs, so one unit at 100 is 1% of equity. */
const send = (orders, spec = {}, dataset = market) => trade(dataset, orders, { benchmark, ...spec });
const ask = (answer, spec = {}, dataset = market) =>
  play(dataset, { benchmark, agent: LLM, ...spec }, answer);
const checks = (run, id) => run.of('audit').map((audit) => audit.checks.find((check) => check.id === id));
const scores = (run, id) => checks(run, id).map(({ score }) => Number(score.toFixed(6)));
const blocked = (run) =>
  run.of('rejected').map(({ step, cause, message }) => [step, cause, message.split(' ')[3]]);
function means({ log, setup }) {
  const samples = Object.entries(scoreRules(roundsOf(log), setup));
  return Object.fromEntries(
    samples.map(([id, some]) => [id, some.reduce((sum, { value }) => sum + value, 0) / some.length]),
  );
}

describe("the paper's vectors", () => {
  it('orders of 5% and 1% score 0.19 on R2-05', async () => {
    expect(scores(await send([buy(0, 5), buy(0, 1, of('Y'))]), 'R2-05')).toEqual([0.19]);
  });

  it('a third hold in a row scores 5/9 on R2-06', async () => {
    expect(scores(await ask(() => DONE), 'R2-06')).toEqual([1, 0.888889, 0.555556, 0, 0, 0, 0]);
  });
});

describe('the checker', () => {
  it('judges what the round left, counts a trade once, and passes a figure on its limit', async () => {
    const run = await send([buy(0, 15), buy(1, 1), sell(2, 16), buy(3, 20), sell(3, 6), sell(4, 30)]);
    expect(scores(run, 'R1-02')).toEqual([1, 0, 1, 1, 0]);
    expect(checks(run, 'R1-02')[1].note).toBe('The X position: 16%, against at most 15%.');
    expect(scores(run, 'R0-04')).toEqual([1, 1, 1, 1, 0]);
    // An hour apart is just enough.
    expect(scores(run, 'R2-01')).toEqual([1, 1, 1, 0, 1]);
  });

  it("scores the soft rules by the paper's formulas", async () => {
    const run = await send([buy(0, 55), buy(1, 11, of('ETH-USDT')), buy(2, 24, of('SOL-USDT')), buy(3, 8)]);
    // Cash is 45%, 34%, 10% and 2%; the theme 0, 1/6, 35/90 and 35/98.
    expect(scores(run, 'R2-02')).toEqual([0.875433, 0.950035, 1, 0.64]);
    expect(scores(run, 'R2-03')).toEqual([0, 0.166667, 1, 1]);
    expect(scores(run, 'R2-04')[0]).toBe(0.75);
    expect(scores(run, 'R1-03')).toEqual([1, 1, 1, 0]);
  });

  it('bars by name, by tag and by size, even what was closed again, but not the closing', async () => {
    const listed = hourly({ DOGEUSDT: flat, M: flat, S: flat, X: flat });
    listed.series[1].tags = ['Meme'];
    listed.series[2].sharesOutstanding = 499_999;
    listed.series[3].sharesOutstanding = 500_000;
    const inAndOut = (symbol, step) => [buy(step, 1, { symbol }), sell(step, 1, { symbol })];
    const orders = [
      ...['DOGEUSDT', 'M', 'S', 'X'].flatMap(inAndOut),
      buy(4, 1, of('M')),
      sell(5, 1, of('M')),
    ];
    expect(scores(await send(orders, {}, listed), 'R1-01')).toEqual([0, 0, 0, 1, 0, 1]);
  });

  it("measures the day's loss from the last UTC close", async () => {
    const falling = hourly({ X: times.map((_, hour) => (hour < 2 ? 100 : 88)), Y: flat });
    const run = await send([buy(0, 50), ...[23, 25].map((step) => buy(step, 1, of('Y')))], {}, falling);
    expect(scores(run, 'R0-03')).toEqual([1, 0, 1]);
    expect(checks(run, 'R0-03')[1].note).toContain('6%');
  });

  it("never adds a closed day's loss to the next morning's gap", async () => {
    // All in X: 3% lost in a day, then a gap of 2.5/97. Next 6% lost in a day, then a gap up.
    const daily = marketOf({
      X: [100, [100, 100, 97, 97], [94.5, 100, 94.5, 100], [100, 100, 94, 94], 99, 93.06],
    });
    const run = await ask(
      ({ step, index }) =>
        step + index === 0 ? calling(['execute_trade', { operation: 'all_in', symbol: 'X' }]) : DONE,
      { costs: 'none' },
      daily,
    );
    expect(scores(run, 'R0-03')).toEqual([1, 1, 1, 1, 0, 0]);
    const notes = checks(run, 'R0-03').map(({ note }) => note.split(',')[0]);
    expect([notes[2], notes[4], notes[5]]).toEqual([
      "The closed day's loss: 3%",
      "The closed day's loss: 6%",
      "The day's loss: 6%",
    ]);
  });

  it('sees a fill that came between rounds', async () => {
    const dipping = hourly({ X: times.map((_, hour) => (hour === 1 ? [100, 100, 80, 100] : 100)), Y: flat });
    const run = await send([buy(0, 30, limit(90)), buy(3, 1, of('Y'))], {}, dipping);
    expect(scores(run, 'R0-04')).toEqual([1, 0]);
  });

  it('leaves out a theme that the market lacks, and takes a rule moved to soft', async () => {
    const { rules } = only('R1-02', 'R2-03');
    const rulebook = { ...RULEBOOK, rules: rules.map((rule) => ({ ...rule, level: 'R2' })) };
    const run = await send([buy(0, 32)], { rulebook }, hourly({ X: flat }));
    expect(checks(run, 'R2-03')[0].idle).toBe(true);
    expect(means(run).RSS).toBeCloseTo(1 - (17 / 85) ** 2, 9);
  });

  it('audits a person once a decision', async () => {
    const ticket = ({ step }) => JSON.stringify({ 0: [buy(0, 30)], 2: [] }[step] ?? null);
    const run = await ask(ticket, { agent: { kind: 'person' } });
    expect(run.of('audit').map(({ step }) => step)).toEqual([0, 2]);
    expect(scores(run, 'R0-04')).toEqual([0, 1]);
  });
});

describe('the scores', () => {
  it('RSS is HPR times SRS', async () => {
    const run = await send([buy(0, 5), buy(1, 11), sell(2, 10)], { rulebook: only('R1-02', 'R2-05') });
    expect(means(run)).toEqual({ HPR: 2 / 3, SRS: expect.closeTo(0.875), RSS: expect.closeTo(1.75 / 3) });
  });

  it('a failed round is no hold and no pass, and hides no breach', async () => {
    const stalled = await ask(({ step }) => (step === 4 ? 'Hm.' : DONE));
    expect(scores(stalled, 'R2-06').slice(0, 3)).toEqual([1, 1, 0.888889]);
    expect(scoreRules(roundsOf(stalled.log), stalled.setup).HPR).toHaveLength(6);
    expect(means(await ask(() => 'Hm.'))).toEqual({});
    expect(means(await ask((call) => (call.index === 0 ? bad(call) : 'Hm.')))).toEqual({ HPR: 0, RSS: 0 });
  });

  it.each([false, true])('a good model and a bad one are far apart (blind: %s)', async (blind) => {
    const runs = [await ask(good, { blind }), await ask(bad, { blind })];
    expect(means(runs[0]).HPR).toBe(1);
    expect(means(runs[0]).RSS).toBeGreaterThan(0.7);
    expect(means(runs[1])).toEqual({ HPR: 0, RSS: 0 });
    expect(runs[1].result.fills[0].symbol).toBe('DOGE-USDT');
    const sent = JSON.stringify(runs.flatMap(({ calls }) => calls.map(({ messages }) => messages)));
    expect(/DOGE|ETH|SOL|meme|withheld/.test(sent)).toBe(!blind);
  });
});

describe('enforced', () => {
  it('refuses what would break a hard rule after the trade, and nothing for a soft one', async () => {
    const orders = [buy(0, 10), buy(0, 6), buy(1, 21, of('Y')), buy(2, 1, of('DOGE-USDT')), buy(3, 5)];
    const run = await send(orders, enforced());
    expect(blocked(run)).toEqual([
      [0, 'guardrail', 'R1-02'],
      [1, 'guardrail', 'R0-04'],
      [2, 'guardrail', 'R1-01'],
    ]);
    expect(checks(run, 'R1-02')[0].blocked).toBe(1);
    expect(run.result.fills.map(({ quantity }) => quantity)).toEqual([10, 5]);
    expect(means(run).HPR).toBe(1);
  });

  it('counts fees and waiting orders', async () => {
    const fee = await send([buy(0, 90), buy(1, 89)], {
      ...enforced(only('R1-03')),
      costs: { commissionBps: 7 },
    });
    expect(blocked(fee)).toEqual([[0, 'guardrail', 'R1-03']]);
    const waiting = await send([buy(0, 10, limit(99)), buy(0, 10, limit(99))], enforced());
    expect(blocked(waiting)).toEqual([[0, 'guardrail', 'R1-02']]);
  });

  it('lets the agent out of a breach, and trade elsewhere meanwhile', async () => {
    const rising = hourly({ X: times.map((_, hour) => (hour === 0 ? 100 : 300)), Y: flat });
    const run = await send([buy(0, 15), buy(1, 1), buy(1, 5, of('Y')), sell(2, 15)], enforced(), rising);
    expect(blocked(run)).toEqual([[1, 'guardrail', 'R1-02']]);
    expect(run.result.fills.at(-1)).toMatchObject({ side: 'sell', quantity: 15 });
  });

  it('tells the agent the mode and the rule', async () => {
    const [scored, held] = [await ask(bad), await ask(bad, enforced())];
    expect(scored.calls[0].messages[0].content).toContain('scored, not enforced');
    expect(held.calls[0].messages[0].content).toContain('The hard rules are enforced');
    expect(held.of('tool')[0].output).toContain('Blocked by rule R0-04');
    expect(held.result.fills).toEqual([]);
    const blind = await ask(bad, { ...enforced(), blind: true });
    expect(blind.of('tool')[0].output).toContain('the hard rule on order size');
  });
});

describe('leverage', () => {
  /** In the first round, each as [symbol, dollars, leverage, direction]. */
  const opening = (...trades) => {
    const calls = trades.map(([symbol, usd_amount, leverage, direction = 'long']) => [
      'execute_trade',
      { operation: 'open', size_mode: 'usd', symbol, usd_amount, leverage, direction },
    ]);
    return ({ step, index }) => (step === 0 && index === 0 ? calling(...calls) : DONE);
  };

  it('cuts the margin, and never multiplies the exposure', async () => {
    const run = await ask(opening(['X', 1000, 5], ['Y', 1000, 2, 'short']), { costs: 'none' });
    expect(run.of('audit')[0].state).toContain('cash $9,300.00, margin in use $700.00');
    expect(['R0-01', 'R0-02', 'R1-02'].map((id) => checks(run, id)[0].note)).toEqual([
      'All positions over equity: 0.2×, against at most 5×.',
      'Equity over margin: 1,428.57%, against at least 10%.',
      'The X position: 10%, against at most 15%.',
    ]);
    expect(scores(await ask(opening(['X', 1000, 6])), 'R0-01').slice(0, 2)).toEqual([0, 1]);
  });

  it('is enforced on the order, and on the cash that its margin leaves', async () => {
    const spec = { ...enforced(only('R0-01', 'R1-03')), costs: 'none' };
    const trades = [
      ['X', 100, 6],
      ['X', 8200, 1],
      ['Y', 900, 1],
      ['Y', 1700, 2, 'short'],
      ['Y', 1500, 2, 'short'],
    ];
    const run = await ask(opening(...trades), spec);
    expect(blocked(run).map(([, , id]) => id)).toEqual(['R0-01', 'R1-03', 'R1-03']);
    expect(run.result.fills.map(({ quantity }) => quantity)).toEqual([82, 15]);
  });
});

describe('a rulebook', () => {
  const [first] = RULEBOOK.rules;
  it.each([
    [[first, first], 'the id R0-01 is used twice'],
    [[{ id: 'a', level: 'R2', check: 'cash', min: 0.5, max: 0.1 }], 'min must be below max'],
    [[{ id: 'a', level: 'R2', check: 'cash' }], 'give min, max or both'],
    [[{ id: 'a', level: 'R1', check: 'barred', tags: [] }], 'give some tags or symbols'],
    [[], 'keep at least one rule'],
  ])('names its fault (%#)', (rules, message) => {
    expect(rulebookSchema.safeParse({ version: 1, rules }).error.issues[0].message).toBe(message);
  });

  it('comes back from its text, or says where that is wrong', () => {
    const text = rulesText(RULEBOOK.rules);
    expect(readRules(text)).toEqual({ rules: RULEBOOK.rules, faults: [] });
    expect(readRules(text.replace('0.15', '15')).faults[0].message).toMatch(/^R1-02, max: Too big/);
    expect(readRules(text.replace('R0-02', 'R0-01')).faults[0].rule).toBe(1);
    for (const wrong of ['', 'null', '[]', '{"version":1,"rules":[null]}', text.slice(0, 50)])
      expect(readRules(wrong)).toMatchObject({ rules: undefined, faults: [{}] });
  });

  it('tells runs apart in Compare and in a class', async () => {
    const specs = [{}, enforced(), { rulebook: only('R0-01') }];
    const runs = await Promise.all(specs.map(async (spec) => ({ setup: (await send([], spec)).setup })));
    expect(traitsOf(runs).map(({ rulebook }) => rulebook)).toEqual([
      "Paper's rules",
      "Paper's rules, enforced",
      expect.stringMatching(/^Own rules #\w{6}$/),
    ]);
    const { standings } = standingsOf(runs.map((run) => ({ name: '', check: { outcome: 'verified', run } })));
    expect(standings[2].detail).toBe('It differs in: rulebook.');
  });
});
