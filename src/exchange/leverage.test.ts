import fc from 'fast-check';
import { expect, it } from 'vitest';
import { writtenOrderSchema } from '../agents/order-format';
import { freeCashAfter } from '../evaluation/holdings';
import { findImbalance } from '../evaluation/reconcile';
import { eventsOfType } from '../run/events';
import { logSchema } from '../run/log';
import { checkSpec, resolveSpec } from '../run/resolve';
import { Simulation } from '../run/simulation';
import { costs, marketFrom, marketMoves, RUNS, script } from '../testing/arbitraries';
import { marketOf } from '../testing/markets';

const CASH = 1500;

it('with leverage by order, the books reconcile and equity is free cash, margins and profits', async () => {
  const seen = { leveraged: 0, shorts: 0, liquidations: 0 };
  const leverages = fc.array(fc.constantFrom(undefined, 1, 2, 10, 10, 50, 50), {
    minLength: 3,
    maxLength: 3,
  });
  const property = fc.asyncProperty(
    marketMoves,
    costs,
    script,
    leverages,
    async (moves, costs, orders, named) => {
      const market = marketOf(...marketFrom(moves));
      const rules = { orderLeverage: true, maxLeverage: 50, liquidateAt: 0.1 };
      const spec = {
        dataset: market.id,
        venue: 'crypto-margin',
        cash: CASH,
        rules,
        costs,
        agent: { kind: 'demo' },
      };
      function agent({ broker, market: { step, tickers }, recent }) {
        for (const [place, order] of orders[step].entries()) {
          const known = recent.length;
          const sent = writtenOrderSchema.parse(order);
          broker.submit(sent.action === 'trade' ? { ...sent, leverage: named[place] } : sent);
          const [fill] = eventsOfType(recent.slice(known), 'fill');
          if (fill && fill.position * (fill.side === 'buy' ? 1 : -1) > 0)
            expect(broker.freeCash).toBeGreaterThanOrEqual(0);
        }
        let worth = broker.freeCash;
        let margin = 0;
        for (const ticker of tickers) {
          const { quantity, entry } = broker.position(ticker);
          expect(entry === undefined).toBe(quantity === 0);
          if (!entry) continue;
          // The paper's value of a position.
          worth +=
            entry.cost / entry.leverage +
            broker.valueAt(ticker, ticker.price) -
            Math.sign(quantity) * entry.cost;
          if (entry.leverage > 1) margin += entry.cost / entry.leverage;
          if (quantity < 0) expect(entry.leverage).toBeGreaterThan(1);
        }
        expect(Math.abs(worth - broker.equity)).toBeLessThanOrEqual(1);
        expect(Math.abs(margin - broker.marginUsed)).toBeLessThanOrEqual(1);
        expect(freeCashAfter(recent, broker.cash)).toBe(broker.freeCash);
      }
      const simulation = new Simulation(resolveSpec(checkSpec(spec), market), market, undefined, {
        agent: () => agent,
      });
      await simulation.playTo(simulation.totalSteps);
      const log = simulation.takeLog();
      expect(logSchema.parse(log)).toEqual(log);
      expect(findImbalance(log, CASH * 1e6)).toBeUndefined();
      const fills = eventsOfType(log.events, 'fill');
      seen.leveraged += fills.filter(({ entry }) => entry?.leverage > 2).length;
      seen.shorts += fills.filter(({ position }) => position < 0).length;
      seen.liquidations += eventsOfType(log.events, 'liquidation').length;
    },
  );
  await fc.assert(property, RUNS(200));
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});
