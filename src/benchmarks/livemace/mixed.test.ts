import { describe, expect, it } from 'vitest';
import { resolveCosts } from '../../exchange/costs';
import { CostLab } from '../../lab/cost-lab';
import { ownCosts, reprice, subjectOf } from '../../lab/reprice';
import { Crowd } from '../../luck/crowd';
import { deal } from '../../luck/deal';
import { follower } from '../../luck/follower';
import { playbookOf } from '../../luck/playbook';
import { mixedMarket } from '../../testing/mixed-market';
import { brieflyFilled, buy, calling, LLM, play, trade } from '../../testing/play';

const BASE = { benchmark: 'livemace-base' };
const S = { symbol: 'S' };
const market = mixedMarket({ X: [100, 100, 100], S: [300, null, 300] });
const open = (symbol, more) => ['execute_trade', { operation: 'open', symbol, usd_amount: 1000, ...more }];

/** The tools' answers to calls at one step. */
async function answersAt(at, ...calls) {
  const played = await play(market, { ...BASE, agent: { ...LLM, decideEvery: 1 } }, ({ step, index }) =>
    step === at && index < calls.length ? calling(calls[index]) : '<TRADE_DONE>',
  );
  return { ...played, answers: played.of('tool').map(({ output }) => JSON.parse(output)) };
}

describe("LiveMACE's tools in one account of coins and stocks", () => {
  it('short whole shares at 1× into cash, beside leveraged coins', async () => {
    const { answers, of } = await answersAt(
      0,
      open('S', { leverage: 2 }),
      open('S', { direction: 'short' }),
      open('X', { leverage: 5 }),
    );
    expect(answers[0].error).toContain('take no leverage');
    // Three shares bring 900 less 0.90. Ten coins then take 200 and 0.70.
    expect(answers[1]).toMatchObject({ quantity: 3, costs: 0.9, account: { cash: 10_899.1 } });
    expect(answers[2].account).toMatchObject({
      cash: 10_698.4,
      equity: 9998.4,
      margin_used: 200,
      positions: [
        { symbol: 'X', market: 'CRYPTO', leverage: 5 },
        { symbol: 'S', market: 'US', direction: 'short', leverage: 1 },
      ],
    });
    // 0.00125% of the 800 that is borrowed, and nothing on the short.
    expect(of('financing')[0]).toMatchObject({ interest: 10_000, borrowFee: 0 });
  });

  it('cut all_in to the shares that cash pays for', async () => {
    const { answers } = await answersAt(0, ['execute_trade', { operation: 'all_in', ...S }]);
    expect(answers[0]).toMatchObject({ quantity: 33, account: { cash: 90.1 } });
  });

  it('say that a stock is closed', async () => {
    const { answers, calls } = await answersAt(1, ['get_market_snapshot', S], open('S'));
    expect(answers[0]).toEqual({ symbol: 'S', market: 'US', price: 300, market_status: 'closed' });
    expect(answers[1].error).toContain('its market is closed');
    expect(calls[1].messages[1].content).toContain('X (CRYPTO): 100\nS (US): 300, market closed');
    expect(calls[1].messages[0].content).toContain('Stocks take no leverage');
  });
});

it("offers AI-Trader's agent one pair of tools for both", async () => {
  const { calls } = await play(
    market,
    { benchmark: 'ai-trader-crypto', dataset: 'test', agent: LLM },
    () => '',
  );
  expect(JSON.stringify(calls[0].tools.find(({ name }) => name === 'buy'))).toContain(
    'for a stock, a whole number of shares',
  );
});

describe("a baseline keeps a closed stock's share for its open", () => {
  const late = mixedMarket({ X: [100, 100], S: [null, 300] });
  const fillsOf = async (kind) =>
    brieflyFilled(await play(late, { ...BASE, costs: 'none', agent: { kind } }));

  it.each([
    // 5,000 each, 4,750 each, and half of 4,000 each.
    ['buy-and-hold', 50, 16],
    ['rebalance', 47.5, 15],
    ['grid', 20, 6],
  ])('%s', async (kind, coins, shares) => {
    expect(await fillsOf(kind)).toEqual([
      [0, 'buy', coins, 100],
      [1, 'buy', shares, 300],
    ]);
  });
});

describe('the cost lab', () => {
  const rising = mixedMarket({ X: [100, 110], S: [300, 310] });
  async function labOf(spec) {
    const { setup, log } = await trade(rising, [buy(0, 10), buy(0, 3, S)], { ...BASE, ...spec });
    const subject = subjectOf({ setup, stepsDone: 2 }, log, rising);
    return { log, subject, own: { costs: ownCosts(setup), delay: 0, scale: 1 } };
  }

  it('gives the run back at its own costs, and applies other costs to both', async () => {
    const { log, subject, own } = await labOf({ costs: 'livemace-crypto' });
    const equityAt = (change) => reprice(subject, { ...own, ...change }).log.equity[1] / 1e6;
    expect(reprice(subject, own).log.equity).toEqual(log.equity);
    expect(equityAt({ costs: resolveCosts('none') })).toBe(10_130);
    expect(equityAt({ costs: resolveCosts({ commissionBps: 100 }) })).toBe(10_111);
    // 13 coins, and 3.9 shares to the nearest one.
    expect(equityAt({ costs: resolveCosts('none'), scale: 1.3 })).toBe(13_170);
  });

  it.each([
    ['livemace-crypto', 1.6e6],
    ['none', 0.9e6],
  ])("counts the stocks' fees as fees where the coins' costs are %s", async (costs, fees) => {
    const { subject, own } = await labOf({ costs });
    const report = new CostLab(subject).report(own);
    expect(report).toMatchObject({ gross: 130e6, effects: { missed: 0, fees: -fees }, net: 130e6 - fees });
    expect(report.breakEvenBps).toBeCloseTo((1e4 * 130) / 1900, 0);
  });
});

it('the luck crowd swaps stocks only for stocks, in whole shares once they open', async () => {
  const hours = (price) => [price, price, null, null, price, price];
  const four = mixedMarket({ X: Array(6).fill(100), Y: Array(6).fill(10), S: hours(300), S2: hours(70) });
  const { setup, log } = await trade(four, [buy(1, 10, S)], BASE);
  const book = playbookOf(setup, log, four);
  const hands = [...deal(book, 20, 1)];
  expect(new Set(hands.map(({ symbols }) => symbols[2]))).toEqual(new Set([2, 3]));
  const late = { symbols: [0, 1, 3, 2], steps: [2], copies: [1], twin: false };
  const crowd = new Crowd(setup, four, [follower(book, late, 0)]);
  const [{ broker, market: view }] = crowd.members;
  const held = log.time.map(() => {
    crowd.step();
    return broker.position(view.tickers[3]).quantity;
  });
  // 3,000 is 42.86 shares at 70.
  expect(held).toEqual([0, 0, 0, 0, 43, 43]);
});
