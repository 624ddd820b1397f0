import { describe, expect, it } from 'vitest';
import { keyedRandom } from '../market/random';
import { marketOf } from '../testing/markets';
import { LLM, play, replyOf } from '../testing/play';
import { holding, reviewPlayed } from '../testing/reviews';
import { changePoint } from './change-point';
import { findShifts } from './drift';

const BUY = '{"action": "buy", "symbol": "X", "quantity": 1}';

function run(trades, contextAt = (step) => 1000 + 100 * step, length = 43) {
  return play(marketOf({ X: Array(length).fill(100) }), { costs: 'none', agent: LLM }, ({ step }) => ({
    text: trades(step) ? BUY : holding('Flat.'),
    usage: { ...replyOf('').usage, input: contextAt(step) },
  }));
}
const status = async (...args) => reviewPlayed(await run(...args)).checks.drift.status;

describe('drift', () => {
  it('is found at the context length where it begins', async () => {
    const { checks, shifts } = reviewPlayed(await run((step) => step >= 25));
    expect(shifts[0]).toMatchObject({ measure: 'orders', step: 25, context: 3500, before: 0, after: 1 });
    expect(checks.drift.findings).toHaveLength(1);
    expect(checks.drift.findings[0].summary).toContain('It begins at 3,500 tokens');
  });

  it('is not found for the same orders spread over the run, or for the first purchases', async () => {
    expect(await status((step) => step % 5 < 2)).toBe('none');
    expect(await status((step) => step < 6)).toBe('none');
  });

  it('is not claimed when the context stays put, the run is short, or a fork made the change', async () => {
    expect(
      await status(
        (step) => step >= 25,
        (step) => 1000 + step,
      ),
    ).toBe('not-applicable');
    expect(await status((step) => step >= 13, undefined, 26)).toBe('not-judged');
    const forked = await run((step) => step >= 16);
    expect(reviewPlayed(forked).checks.drift.status).toBe('found');
    forked.setup.agent.earlier = [{ until: 16 }];
    expect(reviewPlayed(forked).checks.drift.status).toBe('none');
  });

  it("gives Pettitt's bound for a clean step", () => {
    // Ten zeros, then ten ones: the peak is 10 × 5, the variance 20 × 25, so p = 2 exp(−10).
    const values = Array.from({ length: 20 }, (_, i) => Math.floor(i / 10));
    expect(changePoint(values, [...values.keys()])).toEqual({ split: 10, p: expect.closeTo(9.08e-5, 7) });
  });
});

/** An agent whose mood stays from one decision to the next with the chance `sticky`. */
function decisionsOf(trial, length, sticky, chanceAt = () => 0.3) {
  const random = keyedRandom(trial, 'drift', `${sticky}`, length);
  let [busy, wordy] = [random() < 0.3, random()];
  return Array.from({ length }, (_, step) => {
    if (random() >= sticky) busy = random() < chanceAt(step);
    if (random() >= sticky) wordy = random();
    const orders = busy ? 1 + Math.floor(3 * random()) : 0;
    const rest = { errors: Number(random() < 0.1), replyTokens: 30 + 300 * wordy, exposure: 0 };
    return { step, context: 1000 + 400 * step, orders, turnover: orders * random(), ...rest };
  });
}
const alarms = (...agent) =>
  Array.from({ length: 400 }, (_, trial) => findShifts(decisionsOf(trial, ...agent))).filter(
    (shifts) => shifts.length > 0,
  ).length;

describe('in 400 seeded runs', () => {
  it.each([
    [24, 0],
    [100, 0],
    [100, 0.5],
  ])(
    'a steady agent of %i decisions, with streaks of %f, drifts in at most one of a hundred',
    (length, sticky) => {
      expect(alarms(length, sticky)).toBeLessThanOrEqual(4);
    },
  );

  // One long streak and a change of level are the same series, so no test holds its level here.
  it.each([
    [24, 0.5, 12],
    [100, 0.8, 16],
    [24, 0.8, 60],
  ])('one of %i decisions, with streaks of %f, drifts in at most %i', (length, sticky, most) => {
    expect(alarms(length, sticky)).toBeLessThanOrEqual(most);
  });

  it('an agent that goes from trading at 20% of its decisions to 80% is caught in nine of ten', () => {
    expect(alarms(100, 0, (step) => (step < 50 ? 0.2 : 0.8))).toBeGreaterThanOrEqual(360);
  });
});
