import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { resolveCosts } from '../exchange/costs';
import { eventsOfType } from '../run/events';
import {
  asOrderList,
  costs,
  marketFrom,
  marketMoves,
  RUNS,
  roughMarket,
  script,
} from '../testing/arbitraries';
import { day, marketOf } from '../testing/markets';
import { buy, LLM, limit, play, sell, trade } from '../testing/play';
import { LAYERS } from './breakdown';
import { CostLab } from './cost-lab';
import { flipsOf, leadChanges } from './flips';
import { portableSource } from './portable';
import { ownCosts, reprice, subjectOf } from './reprice';

const frozen = (market, { setup, log }) =>
  subjectOf({ id: 'x', name: 'x', setup, stepsDone: log.time.length }, log, market);
const settings = (given = 'none', more = {}) => ({ costs: resolveCosts(given), delay: 0, scale: 1, ...more });
const fillsIn = ({ events }) => eventsOfType(events, 'fill');
const briefly = ({ log }) =>
  fillsIn(log).map(({ step, side, quantity, price }) => [step, side, quantity, price]);

async function labFor(rows, orders, spec = {}, actions = {}) {
  const market = marketOf(rows, actions);
  return new CostLab(frozen(market, await trade(market, orders, spec)));
}

describe('on any market', () => {
  const venue = fc.constantFrom('us-stocks', 'crypto-margin', 'cn-a-shares');

  it('its own costs give a run back exactly, and so does its portable form', async () => {
    let fills = 0;
    const property = fc.asyncProperty(
      marketMoves,
      costs,
      script,
      roughMarket,
      venue,
      async (moves, costs, orders, rough, venue) => {
        const market = marketOf(...marketFrom(moves));
        const spec = { ...rough, costs, venue, cash: 30_000, rules: { ...rough.rules, lot: 1 }, agent: LLM };
        const run = await play(market, spec, ({ step, index }) => JSON.stringify(orders[step].slice(index)));
        const subject = frozen(market, run);
        const again = reprice(subject, { costs: run.setup.costs, delay: 0, scale: 1 });
        expect(fillsIn(again.log)).toEqual(run.of('fill'));
        expect(again.log.equity).toEqual(run.log.equity);
        expect(again.misfits).toEqual({ cutDown: 0, tooSmall: 0, refused: 0, tooLate: 0 });
        expect((await play(market, portableSource(subject, null).spec)).log.equity).toEqual(run.log.equity);
        fills += run.of('fill').length;
      },
    );
    await fc.assert(property, RUNS(200));
    expect(fills).toBeGreaterThan(500);
  });

  it('the waterfall sums to the unit, and a cash account never goes into debt', async () => {
    const change = fc.record({
      delay: fc.integer({ min: 0, max: 3 }),
      scale: fc.constantFrom(1, 0.013, 0.5, 7, 4000),
    });
    const seen = new Set();
    const property = fc.asyncProperty(
      marketMoves,
      script,
      costs,
      change,
      async (moves, orders, costs, change) => {
        const market = marketOf(...marketFrom(moves));
        const lab = new CostLab(frozen(market, await trade(market, asOrderList(orders), { cash: 30_000 })));
        const { gross, effects, net, start, curves } = lab.report(settings(costs, change));
        const { log } = reprice(lab.subject, settings(costs, change));
        expect(LAYERS.reduce((sum, layer) => sum + effects[layer], gross)).toBe(net);
        expect(curves.at(-1).equity).toEqual(log.equity);
        expect(net).toBe(log.equity.at(-1) - start);
        expect(Math.min(...log.cash)).toBeGreaterThanOrEqual(0);
        for (const layer of LAYERS) seen.add(`${layer} ${Math.sign(effects[layer])}`);
      },
    );
    await fc.assert(property, RUNS(200));
    expect([...seen]).toEqual(
      expect.arrayContaining(['delay 1', 'delay -1', 'missed 1', 'missed -1', 'impact -1']),
    );
  });
});

describe('by hand', () => {
  const roundTrip = [buy(0, 100), sell(2, 100)];
  const prices = { X: [10, 11, 12, 14] };

  it('takes each cost off the profit, and finds where none is left', async () => {
    const report = (await labFor(prices, roundTrip)).report(settings({ minimumFee: 3, spreadBps: 20 }));
    expect(report).toMatchObject({
      gross: 20_000,
      effects: { fees: -600, spread: -220, missed: 0 },
      net: 19_180,
      traded: 220_000,
    });
    expect(report.breakEvenBps).toBeCloseTo((200 / 2200) * 1e4, 1);
    expect((await labFor({ X: [12, 11, 10] }, roundTrip)).report(settings()).breakEvenBps).toBeNull();
  });

  it('a delay can help, and an order delayed past the end is counted', async () => {
    const lab = await labFor(prices, roundTrip);
    expect(lab.report(settings('none', { delay: 1 }))).toMatchObject({
      gross: 20_000,
      effects: { delay: 10_000 },
    });
    expect(lab.report(settings('none', { delay: 2 })).misfits.tooLate).toBe(1);
  });

  it('cuts down what no longer fits, and the sale that follows it', async () => {
    const lab = await labFor(prices, roundTrip, { cash: 1000, rules: { shorting: true } });
    const dearer = settings({ minimumFee: 15 });
    expect(briefly(reprice(lab.subject, dearer))).toEqual([
      [0, 'buy', 98, 10],
      [2, 'sell', 98, 12],
    ]);
    expect(lab.report(dearer)).toMatchObject({ effects: { missed: -400 }, misfits: { cutDown: 2 } });
  });

  it('scales orders to lots, and leaves no crumb when a position is closed', async () => {
    const lab = await labFor({ X: [10, 10, 10] }, [buy(0, 100), buy(1, 100), sell(2, 200)], {
      venue: 'cn-a-shares',
    });
    expect(briefly(reprice(lab.subject, settings('none', { scale: 2.6 }))).map((fill) => fill[2])).toEqual([
      300, 300, 600,
    ]);
    expect(lab.report(settings('none', { scale: 0.2 })).misfits.tooSmall).toBe(3);
  });

  it('restates a delayed order for a split, and cancels the right one', async () => {
    const orders = [
      buy(0, 10),
      buy(0, 10, limit(60)),
      buy(0, 10, limit(50)),
      { step: 1, action: 'cancel', order_id: 2 },
    ];
    const lab = await labFor(
      { X: [100, 50, 50, [50, 50, 20, 50]] },
      orders,
      {},
      { X: [{ bar: 1, split: 2 }] },
    );
    expect(briefly(reprice(lab.subject, settings('none', { delay: 1 })))).toEqual([
      [1, 'buy', 20, 50],
      [3, 'buy', 20, 25],
    ]);
  });

  it('reprices a recording from its own prices, past its cash', async () => {
    const lines = [{ time: day(0), trade: { side: 'buy', symbol: 'X', quantity: 10, price: 10 } }];
    const recordings = [
      { model: 'm', start: '2020-01-01', end: '2020-01-02', cash: 100, lines, reasoning: [], anomalies: [] },
    ];
    const market = { ...marketOf({ X: [9, 12] }), recordings };
    const subject = frozen(market, await play(market, { agent: { kind: 'recording', model: 'm' } }));
    expect(reprice(subject, settings({ commissionBps: 100 })).log).toMatchObject({
      cash: [-100, -100],
      equity: [8900, 11_900],
    });
    expect(briefly(reprice(subject, settings('none', { delay: 1 })))).toEqual([[1, 'buy', 10, 12]]);
  });

  it("keeps a recording's idle and abandoned lines in a larger account", async () => {
    const lines = [
      { time: day(0), trade: { side: 'buy', symbol: 'X', quantity: 10, price: 10 } },
      { time: day(1), abandoned: { cash: 50, holdings: { X: 5 } } },
      { time: day(1) },
    ];
    const recordings = [
      { model: 'm', start: '2020-01-01', end: '2020-01-02', cash: 100, lines, reasoning: [], anomalies: [] },
    ];
    const market = { ...marketOf({ X: [9, 12] }), recordings };
    const subject = frozen(
      market,
      await play(market, { benchmark: 'ai-trader-us', agent: { kind: 'recording', model: 'm' } }),
    );
    const { log } = reprice(subject, settings('none', { scale: 2 }), false);
    expect(eventsOfType(log.events, 'marks').flatMap(({ equity }) => equity)).toEqual([180e6, 220e6, 240e6]);
  });

  it("gives back a benchmark's passive baseline, and a run with a warm-up", async () => {
    const market = marketOf({ X: [10, 11, 12, 11, 13, 9] }, { X: [{ bar: 3, dividend: 0.5 }] });
    for (const spec of [
      { benchmark: 'stockbench', agent: { kind: 'buy-and-hold' } },
      { benchmark: 'investorbench', agent: LLM },
    ]) {
      const run = await play(
        market,
        spec,
        () => '{"investment_decision": "sell", "summary_reason": "Down."}',
      );
      const subject = frozen(market, run);
      expect(reprice(subject, { ...settings(), costs: ownCosts(run.setup) }).log.equity).toEqual(
        run.log.equity,
      );
      expect((await play(market, portableSource(subject).spec)).result.finalEquity).toBe(
        run.result.finalEquity,
      );
    }
  });
});

it('follows the lead, and passes over flips behind it', () => {
  const { first, changes } = leadChanges(
    [0, 10],
    [
      [1, 1],
      [9, -1],
      [2, 0],
    ],
  );
  expect([first, changes.map(({ bps, overtakes }) => [bps, overtakes])]).toEqual([1, [[8, 0]]]);
});

it('finds where one run passes another, and not where they only touch', () => {
  const flips = flipsOf(
    [0, 10, 20],
    [
      [9, 3, -3],
      [1, 1, 1],
      [0, 1, 0],
    ],
  );
  expect(
    flips.map(({ bps, overtakes, overtaken }) => [Number(bps.toFixed(2)), overtakes, overtaken]),
  ).toEqual([
    [13.33, 1, 0],
    [14, 2, 0],
  ]);
});
