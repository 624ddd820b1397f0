import fc from 'fast-check';
import { expect, it } from 'vitest';
import { asOrderList, costs, marketFrom, marketMoves, RUNS, script } from '../testing/arbitraries';
import { marketOf } from '../testing/markets';
import { trade } from '../testing/play';

it('logs the same run whether or not its orders meet the full checks', async () => {
  const seen = new Set();
  const cash = fc.integer({ min: 1000, max: 200_000 });
  const rules = fc.constantFrom({}, { lot: 10 }, { leastQuantity: 40 });
  const property = fc.asyncProperty(
    marketMoves,
    script,
    fc.record({ costs, cash, rules }),
    async (moves, orders, spec) => {
      const play = (guardrails) =>
        trade(marketOf(...marketFrom(moves)), asOrderList(orders), { ...spec, guardrails });
      // A guardrail that is never reached sends every order through the full checks.
      const [plain, checked] = [await play({}), await play({ tradesPerDay: 1000 })];
      expect(plain.log).toEqual(checked.log);
      for (const { via, cause } of plain.log.events) seen.add(via ?? cause);
    },
  );
  await fc.assert(property, RUNS(150));
  expect([...seen]).toEqual(expect.arrayContaining(['book', 'cash', 'shares', 'invalid', 'liquidity']));
});
