import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findImbalance } from '../evaluation/reconcile';
import { tradeProfits } from '../evaluation/trades';
import { costOf } from '../exchange/events';
import {
  asOrderList,
  BARS,
  costs,
  marketFrom,
  marketMoves,
  RUNS,
  roughMarket,
  SYMBOLS,
  script,
  seriesMoves,
  withOtherFuture,
} from '../testing/arbitraries';
import { marketOf } from '../testing/markets';
import { buy, LLM, play, sell, trade } from '../testing/play';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const clock = fc.integer({ min: 0, max: BARS - 1 });

describe('the future cannot be read', () => {
  const EVERYTHING =
    '{{ market }} {{ account }} {{ events }} {{ quotes | json }} {{ positions | json }} {{ symbols | json }}';
  // A stop that the bar itself sets off is not a fill at the step's open.
  const fillsUpTo = (run, now) =>
    run.of('fill').filter(({ step, via }) => step < now || (step === now && via === 'book'));

  it('by the model: no request and no market fill changes', async () => {
    let fills = 0;
    const property = fc.asyncProperty(
      marketMoves,
      marketMoves,
      clock,
      costs,
      script,
      roughMarket,
      async (moves, other, now, costs, orders, rough) => {
        const agent = { ...LLM, prompts: { trader: { user: EVERYTHING } } };
        const answer = ({ step, index }) => JSON.stringify(orders[step].slice(index));
        const [one, two] = await Promise.all(
          [moves, withOtherFuture(moves, other, now)].map((bars) =>
            play(marketOf(...marketFrom(bars)), { costs, agent, ...rough }, answer),
          ),
        );
        const requests = ({ calls }) => calls.filter(({ step }) => step <= now);
        expect(requests(two)).toEqual(requests(one));
        expect(fillsUpTo(two, now)).toEqual(fillsUpTo(one, now));
        fills += fillsUpTo(one, now).length;
      },
    );
    await fc.assert(property, RUNS(200));
    expect(fills).toBeGreaterThan(200);
  });

  it('by the scripted agents', async () => {
    const agent = fc.constantFrom(
      { kind: 'demo' },
      { kind: 'momentum' },
      { kind: 'random' },
      { kind: 'monthly' },
      { kind: 'buy-and-hold' },
      { kind: 'sma-cross', fast: 1, slow: 3, quantity: 50 },
    );
    const property = fc.asyncProperty(
      marketMoves,
      marketMoves,
      clock,
      costs,
      agent,
      async (moves, other, now, costs, agent) => {
        const [one, two] = await Promise.all(
          [moves, withOtherFuture(moves, other, now)].map((bars) =>
            play(marketOf(...marketFrom(bars)), { costs, agent }),
          ),
        );
        expect(fillsUpTo(two, now)).toEqual(fillsUpTo(one, now));
        expect(two.of('decision').slice(0, now + 1)).toEqual(one.of('decision').slice(0, now + 1));
      },
    );
    await fc.assert(property, RUNS(300));
  });
});

describe('the ledger', () => {
  it('reconciles to the cent', async () => {
    const seen = new Set();
    const property = fc.asyncProperty(
      marketMoves,
      costs,
      script,
      fc.integer({ min: 1000, max: 200_000 }),
      async (moves, costs, orders, cash) => {
        const [rows, actions] = marketFrom(moves);
        const { log, of } = await trade(marketOf(rows, actions), asOrderList(orders), { costs, cash });
        expect(findImbalance(log, cash * 100)).toBeUndefined();
        expect(log.cash.every((cents) => Number.isInteger(cents) && cents >= 0)).toBe(true);

        // Shares and gross profit, rebuilt from the events and the bars without the engine's running totals.
        const shares = { X: 0, Y: 0 };
        let gross = 0;
        for (const event of log.events) {
          seen.add(event.via ?? event.type);
          if (event.type === 'fill') {
            const sign = event.side === 'buy' ? 1 : -1;
            shares[event.symbol] += sign * event.quantity;
            gross -= sign * event.value;
            expect(Math.abs(event.value - event.quote * event.quantity * 100)).toBeLessThan(0.501);
            const slippage = event.spread + event.depth + event.impact;
            expect(Math.abs(event.value + sign * slippage - event.price * event.quantity * 100)).toBeLessThan(
              0.501,
            );
            expect(
              Math.min(event.commission, event.tax, event.spread, event.depth, event.impact),
            ).toBeGreaterThanOrEqual(0);
          }
          if (event.type === 'split') shares[event.symbol] = Math.floor(shares[event.symbol] * event.ratio);
          if (event.type === 'split' || event.type === 'dividend') gross += event.cash;
          if ('position' in event) expect(event.position).toBe(shares[event.symbol]);
          expect(Math.min(shares.X, shares.Y)).toBeGreaterThanOrEqual(0);
        }
        const lastTenthsOfACent = (symbol) => Math.round((rows[symbol].findLast(Boolean)?.[3] ?? 0) * 1000);
        gross += sum(SYMBOLS.map((symbol) => Math.round((shares[symbol] * lastTenthsOfACent(symbol)) / 10)));
        const net = log.equity.at(-1) - cash * 100;
        expect(gross - sum(of('fill').map(costOf))).toBe(net);
        expect(sum(tradeProfits(log))).toBe(net);
      },
    );
    await fc.assert(property, RUNS(600));
    expect([...seen].sort()).toEqual([
      'book',
      'dividend',
      'dropped',
      'gap',
      'order',
      'rejected',
      'restated',
      'resting',
      'split',
      'stop',
    ]);
  });

  it('loses exactly its costs while prices stand still', async () => {
    const property = fc.asyncProperty(costs, script, async (costs, orders) => {
      const market = marketOf({
        X: Array(BARS).fill(50),
        Y: Array(BARS).fill([48.37, 48.37, 48.37, 48.37, 4000]),
      });
      const { log, of } = await trade(market, asOrderList(orders), { costs });
      expect(log.equity.at(-1)).toBe(10_000_000 - sum(of('fill').map(costOf)));
    });
    await fc.assert(property, RUNS(300));
  });
});

describe('a bigger order', () => {
  it('never gets a better price', async () => {
    const size = fc.oneof(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 1, max: 5_000_000 }));
    let compared = 0;
    const property = fc.asyncProperty(
      seriesMoves,
      costs,
      size,
      size,
      fc.boolean(),
      async (moves, costs, first, extra, selling) => {
        const [{ X }] = marketFrom([moves.map((bar) => ({ ...bar, action: {} })), moves]);
        // A sale needs shares, which are bought on the days before.
        const stock = Array.from({ length: BARS - 1 }, (_, step) => buy(step, first + extra));
        const priceOf = async (quantity) => {
          const orders = selling ? [...stock, sell(BARS - 1, quantity)] : [buy(BARS - 1, quantity)];
          return (await trade(marketOf({ X }), orders, { costs, cash: 1e12 })).result.fills.find(
            ({ step }) => step === BARS - 1,
          )?.price;
        };
        const [small, large] = [await priceOf(first), await priceOf(first + extra)];
        if (small === undefined || large === undefined) return;
        compared++;
        expect(Math.min(small, large)).toBeGreaterThan(0);
        if (selling) expect(large).toBeLessThanOrEqual(small);
        else expect(large).toBeGreaterThanOrEqual(small);
      },
    );
    await fc.assert(property, RUNS(600));
    expect(compared).toBeGreaterThan(400);
  });
});

describe('the seed', () => {
  it('sets the book, whatever was traded before', async () => {
    const market = marketOf({ X: Array(5).fill(100), Y: Array(5).fill(20) });
    const lastBook = async (seed, earlier) =>
      (await trade(market, [...earlier, buy(4, 1)], { costs: 'us-retail', seed })).of('fill').at(-1).book;
    expect(await lastBook(1, [buy(1, 5), buy(4, 5, { symbol: 'Y' })])).toEqual(await lastBook(1, []));
    expect(await lastBook(2, [])).not.toEqual(await lastBook(1, []));
  });
});
