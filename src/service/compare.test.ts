import 'fake-indexeddb/auto';
import { beforeAll, expect, it } from 'vitest';
import { scorecardOf } from '../compare/scorecard';
import { saveDataset } from '../storage/datasets';
import { marketOf } from '../testing/markets';
import { buy, LLM, play } from '../testing/play';
import { engine } from './engine';

const market = marketOf({ X: [10, 10, 12, 15] });
beforeAll(() => saveDataset(market));

async function finished(spec = {}) {
  const { id } = await engine.create({
    dataset: 'test',
    cash: 100,
    costs: 'none',
    agent: { kind: 'orders', orders: [buy(0, 5)] },
    ...spec,
  });
  return engine.drive(id, {}, () => {});
}

it('scores whole runs alone, and names a run that is missing', async () => {
  const whole = await finished();
  const waiting = await engine.create({ dataset: 'test', agent: { kind: 'momentum' } });
  const { runs, cards, problems } = await engine.field([whole.id, waiting.id, 'gone']);
  expect(runs).toHaveLength(2);
  expect(cards).toMatchObject([
    { returns: [0, 0, 0.1, 0.25], scores: { totalReturn: 0.25, badReplies: null, spend: 0 } },
  ]);
  expect(problems).toEqual(['There is no run "gone" in this browser.']);
});

it("plays the baselines once for each set of costs, without the agent's guardrails", async () => {
  const runs = [
    await finished({ guardrails: { maxPosition: 0.1 } }),
    await finished({ repeat: 1 }),
    await finished({ costs: { preset: 'none', commissionBps: 100 } }),
  ];
  expect((await engine.field([runs[0].id])).cards[0].scores.breaches).toBe(1);
  const { cards } = await engine.baselineField(runs);
  expect(cards).toHaveLength(12);
  // Ten shares gain $5 each. At 1% the cash buys nine, for $0.90 in commission.
  const held = cards.filter(({ run }) => run.setup.agent.kind === 'buy-and-hold');
  expect(held.map(({ scores }) => scores.totalReturn)).toEqual([0.5, 0.441]);
});

it('refuses a verdict across currencies, or on a side of two entrants', async () => {
  const [one, other, yuan] = [
    await finished(),
    await finished({ cash: 200 }),
    await finished({ venue: 'cn-a-shares' }),
  ];
  expect((await engine.verdict({ a: [one.id], b: [other.id] })).means.difference).toBe(-0.125);
  await expect(engine.verdict({ a: [one.id], b: [yuan.id] })).rejects.toThrow(/USD.* against CNY/);
  await expect(engine.verdict({ a: [one.id, other.id], b: [one.id] })).rejects.toThrow(
    /cash 100; .*cash 200/,
  );
});

it('counts a reply from a tape at what it first cost, and an unknown price as unknown', async () => {
  const spendOf = async (reply) => {
    const { setup, log } = await play(market, { agent: LLM }, () => ({
      text: '{"action": "hold"}',
      ...reply,
    }));
    return scorecardOf({ setup, calendar: market.calendar, spend: { billed: 0, unpricedCalls: 0 } }, log)
      .scores.spend;
  };
  expect(await spendOf({ reused: true, dollars: 0.25 })).toBe(1);
  expect(await spendOf({ reused: true, dollars: null })).toBeNull();
});
