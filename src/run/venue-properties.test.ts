import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { costTotals } from '../evaluation/figures';
import { holdingsAfter } from '../evaluation/holdings';
import { findImbalance } from '../evaluation/reconcile';
import { tradeProfits } from '../evaluation/trades';
import { VENUES } from '../exchange/venue';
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
} from '../testing/arbitraries';
import { marketOf } from '../testing/markets';
import { trade } from '../testing/play';
import { logSchema } from './log';

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Each venue as it comes, and with shorts and leverage turned on. `size` makes an order's quantity its own. */
const SET_UPS = [
  ['us-stocks', (quantity) => quantity, 20_000],
  ['cn-a-shares', (quantity) => Math.ceil(quantity / 100) * 100, 20_000],
  ['crypto-spot', (quantity) => Number((quantity * 1.01234567).toFixed(8)), 20_000],
  ['crypto-margin', (quantity) => Number((quantity * 0.987654).toFixed(6)), 5000],
].flatMap(([venue, size, cash]) => [
  { name: venue, venue, size, cash, margin: venue === 'crypto-margin' },
  {
    name: `${venue}, 20 times`,
    venue,
    size,
    cash: 2500,
    margin: true,
    rules: { shorting: true, maxLeverage: 20 },
  },
]);

const hindrances = roughMarket.map(({ rules: _, ...others }) => others);

describe.each(SET_UPS)('$name', ({ venue, size, cash, rules, margin }) => {
  const { moneyScale } = VENUES[venue];
  const start = cash * moneyScale;
  const run = (market, orders, spec) =>
    trade(
      market,
      asOrderList(orders).map((order) =>
        order.quantity ? { ...order, quantity: size(order.quantity) } : order,
      ),
      { venue, cash, rules, ...spec },
    );

  it('keeps books that reconcile, and a liquidation releases all its margin', async () => {
    const seen = { fills: 0, liquidations: 0, shorts: 0, financing: 0 };
    const property = fc.asyncProperty(
      marketMoves,
      costs,
      script,
      hindrances,
      async (moves, costs, orders, more) => {
        const [rows, actions] = marketFrom(moves);
        const { log, of, setup } = await run(marketOf(rows, actions), orders, { costs, ...more });
        expect(findImbalance(logSchema.parse(log), start)).toBeUndefined();

        // Positions and gross profit, rebuilt from the events and the bars without the engine's running totals.
        const held = { X: 0, Y: 0 };
        let gross = 0;
        for (const [index, event] of log.events.entries()) {
          if (event.type === 'fill') {
            const sign = event.side === 'buy' ? 1 : -1;
            held[event.symbol] += sign * event.quantity;
            gross -= sign * event.value;
            expect(Math.abs(event.value - event.quote * event.quantity * moneyScale)).toBeLessThan(0.51);
            expect(
              Math.min(event.commission, event.tax, event.spread, event.depth, event.impact),
            ).toBeGreaterThanOrEqual(0);
          }
          if (event.type === 'split') {
            expect(Math.abs(event.position - held[event.symbol] * event.ratio)).toBeLessThan(
              Math.min(VENUES[venue].lot, 1) * 1.001,
            );
            held[event.symbol] = event.position;
          }
          if ('cash' in event) gross += event.cash;
          if ('position' in event) expect(event.position).toBeCloseTo(held[event.symbol], 9);
          if (event.type !== 'liquidation') continue;
          const forced = log.events
            .slice(index)
            .findIndex(({ via }, at, rest) => via === 'liquidation' && rest[at + 2]?.via !== 'liquidation');
          const after = holdingsAfter(log.events.slice(0, index + forced + 1));
          expect([after.positions.size, after.openOrders.size]).toEqual([0, 0]);
          if (event.when !== 'open') expect(log.gross[event.step]).toBe(0);
        }
        const lastClose = (symbol) => rows[symbol].findLast(Boolean)?.[3] ?? 0;
        for (const symbol of SYMBOLS)
          expect(Math.abs(log.closing[symbol] - held[symbol] * lastClose(symbol) * moneyScale)).toBeLessThan(
            0.51,
          );
        const { total, financing } = costTotals(log.events);
        const net = log.equity.at(-1) - start;
        expect(gross + sum(Object.values(log.closing)) - total).toBe(net);
        expect(sum(tradeProfits(log)) - financing).toBe(net);

        // No account that is still in the market ends a bar under its maintenance margin.
        const { liquidateAt, maxLeverage } = setup.rules;
        log.gross.forEach((value, step) => {
          if (value > 0) expect(log.equity[step]).toBeGreaterThanOrEqual((value / maxLeverage) * liquidateAt);
          if (!margin) expect(log.cash[step]).toBeGreaterThanOrEqual(0);
        });
        seen.fills += of('fill').length;
        seen.liquidations += of('liquidation').length;
        seen.shorts += of('fill').filter(({ position }) => position < 0).length;
        seen.financing += of('financing').length;
      },
    );
    await fc.assert(property, RUNS(200));
    expect(seen.fills).toBeGreaterThan(200);
    for (const count of [seen.liquidations, seen.shorts, seen.financing])
      expect(margin ? count > 20 : count === 0).toBe(true);
  });

  it('changes equity by costs alone while prices stand still, through splits and dividends', async () => {
    const action = fc.oneof(
      fc.constant({}),
      fc.constant({}),
      fc.constantFrom(
        { split: 2 },
        { split: 1.5 },
        { split: 0.25 },
        { dividend: 0.5 },
        { split: 2, dividend: 0.25 },
      ),
    );
    let exposed = 0;
    const property = fc.asyncProperty(
      fc.array(action, { minLength: BARS, maxLength: BARS }),
      costs,
      script,
      hindrances,
      async (actions, costs, orders, more) => {
        let price = 50;
        const taken = [];
        const X = actions.map(({ split = 1, dividend = 0 }, bar) => {
          if (bar === 0 || price / split < 5 || price / split > 500) return price;
          price = price / split - dividend;
          taken.push({ bar, split, dividend });
          return price;
        });
        const { log } = await run(marketOf({ X, Y: Array(BARS).fill(48.37) }, { X: taken }), orders, {
          costs,
          ...more,
        });
        log.equity.forEach((equity, step) => {
          const events = log.events.filter((event) => event.step <= step);
          // Each sum of money, and each of the two positions, is rounded once to the smallest unit.
          const roundings = events.filter((event) => 'position' in event).length + 2;
          expect(Math.abs(equity - (start - costTotals(events).total))).toBeLessThanOrEqual(roundings / 2);
        });
        exposed += log.events.filter(
          ({ type, position }) =>
            (type === 'split' || type === 'dividend') && (margin ? position < 0 : position > 0),
        ).length;
      },
    );
    await fc.assert(property, RUNS(150));
    expect(exposed).toBeGreaterThan(20);
  });
});
