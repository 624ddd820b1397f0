import { describe, expect, it } from 'vitest';
import { offered, sweep } from './sweep';

const book = {
  quote: 100,
  asks: [
    { price: 100.02, size: 100 },
    { price: 100.05, size: 200 },
  ],
  bids: [
    { price: 99.98, size: 100 },
    { price: 99.95, size: 200 },
  ],
  impactSlope: 0.01,
};

const expectSweep = (actual, expected) => {
  for (const [index, stage] of ['atQuote', 'atTouch', 'atLevels', 'withImpact'].entries())
    expect(actual[stage]).toBeCloseTo(expected[index], 8);
};

describe('sweeping a book', () => {
  it('takes the best level, then the next', () => {
    expectSweep(sweep(book, 'buy', 0, 150), [15_000, 15_003, 10_002 + 5002.5, 15_004.5]);
    expectSweep(sweep(book, 'sell', 0, 150), [15_000, 14_997, 9998 + 4997.5, 14_995.5]);
  });

  it('charges impact on the excess alone', () => {
    // 900 shares past the book: 2/3 × 0.01 × 900^1.5 = 180.
    const atLevels = 10_002 + 1100 * 100.05;
    expectSweep(sweep(book, 'buy', 0, 1200), [120_000, 120_024, atLevels, atLevels + 180]);
  });

  it('costs the same in two orders as in one', () => {
    expect(sweep(book, 'buy', 0, 700).withImpact + sweep(book, 'buy', 700, 500).withImpact).toBeCloseTo(
      sweep(book, 'buy', 0, 1200).withImpact,
      8,
    );
  });

  it('has no jump where impact starts', () => {
    const nextShare = sweep(book, 'buy', 300, 1).withImpact;
    expect(nextShare).toBeCloseTo(100.05 + 0.02 / 3, 8);
  });

  it('offers only what lies within a limit', () => {
    expect([100.01, 100.02, 100.04, 100.05].map((price) => offered(book, 'buy', price))).toEqual([
      0, 100, 100, 300,
    ]);
    // 0.01 × √x = 0.20
    expect(offered(book, 'sell', 99.75)).toBeCloseTo(300 + 400, 6);
  });
});
