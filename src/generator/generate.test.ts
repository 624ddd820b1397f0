import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { VENUES } from '../exchange/venue';
import { barsOf } from '../market/dataset';
import { HOURS, inSession, localStamp, tradingDay, VENUE_IDS } from '../market/hours';
import { countBefore, DAY_MS, isoDate, timesBetween } from '../market/time';
import { generate, generateFromId } from './generate';
import { INTERVALS } from './recipe';

describe('a recipe', () => {
  it('is held in the id, which makes the same market again; another seed does not', () => {
    const recipe = {
      seed: 9,
      venue: 'cn-a-shares',
      interval: '30m',
      symbols: 3,
      days: 7,
      regime: 'bear',
      correlation: 0.57,
      news: 'heavy',
    };
    const dataset = generate(recipe);
    expect(dataset).toMatchObject({ id: 'gen1-cn-a-shares-30m-3x7-bear-c57-heavy-s9', origin: 'generated' });
    expect(generateFromId(dataset.id)).toEqual(dataset);
    expect(generate({ ...recipe, seed: 10 }).hash).not.toBe(dataset.hash);
  });

  it.each([
    [{ symbols: 101 }, /symbols: needs a whole number from 1 to 100/],
    [{ days: 2.5 }, /days: needs a whole number/],
    [{ seed: '7' }, /seed: needs a whole number/],
    [{ correlation: 0.333 }, /correlation: .* in hundredths/],
    [{ regime: 'boom' }, /regime: .*"bull"/],
    [{ symbol: 3 }, /"symbol"/],
    [{ symbols: 100, interval: '1m', days: 52 }, /2,028,000 bars, and the limit is 2,000,000/],
  ])('%o is refused with its cause', (recipe, message) => {
    expect(() => generate(recipe)).toThrow(message);
  });

  it.each([
    ['gen1-us-stocks-1d-8x252', /not the id of a generated market/],
    ['gen1-us-stocks-1d-08x252-bull-c40-none-s1', /not the id of a generated market/],
    ['gen1-us-stocks-1m-100x2520-bull-c40-none-s1', /the limit is/],
    ['gen2-us-stocks-1d-8x252-bull-c40-none-s1', /another version/],
  ])('is not read from %s', (id, message) => {
    expect(() => generateFromId(id)).toThrow(message);
  });

  it('meets no function that browsers compute differently', () => {
    const source = readdirSync('src/generator')
      .filter((name) => !name.endsWith('.test.ts'))
      .map((name) => readFileSync(`src/generator/${name}`, 'utf8'))
      .join('\n');
    const used = new Set(source.match(/(?<=Math\.)\w+/g));
    expect([...used].sort()).toEqual(['abs', 'ceil', 'floor', 'max', 'min', 'round', 'sqrt']);
    expect(source.match(/\w+ \*\* \w+/g)).toEqual(['2 ** 31']);
  });
});

describe.each(VENUE_IDS)('%s', (venue) => {
  it.each(Object.keys(INTERVALS))('has sound %s bars, on the tick and in session', (interval) => {
    const { series, times, calendar, news } = generate({
      venue,
      interval,
      symbols: 2,
      days: interval === '1d' ? 600 : 6,
    });
    const { lot, tickAt } = VENUES[venue];
    const onTick = (price) => Math.abs(price / tickAt(price) - Math.round(price / tickAt(price))) < 1e-6;
    const sound = ({ open, high, low, close, volume }) =>
      low > 0 &&
      low <= Math.min(open, close) &&
      high >= Math.max(open, close) &&
      [open, high, low, close].every(onTick) &&
      volume > 0 &&
      (lot < 1 || volume % lot === 0);
    expect(series.flatMap(barsOf).filter((bar) => !sound(bar))).toEqual([]);
    expect([...times].filter((time) => !inSession(HOURS[venue], time, calendar.barMs))).toEqual([]);
    expect(news.filter(({ time }) => !inSession(HOURS[venue], time, 1) || times.includes(time))).toEqual([]);
    const days = new Set([...times].map((time) => tradingDay(time, calendar.barMs, HOURS[venue].zone)));
    expect(times.length).toBe(days.size * calendar.barsPerDay);
  });

  it('has as many bars in a year as its calendar says, each at midnight UTC', () => {
    const { times, calendar } = generate({ venue, symbols: 1, days: 800 });
    expect(calendar.barsPerYear).toBe(venue.startsWith('crypto') ? 365 : 252);
    expect(timesBetween(times, '2042-01-01', '2042-12-31')).toHaveLength(calendar.barsPerYear);
    expect(times.every((time) => time % DAY_MS === 0)).toBe(true);
  });
});

describe('hours', () => {
  const stamps = ({ times, calendar, venue }) =>
    [...times].map((time) => localStamp(time, calendar.barMs, HOURS[venue].zone).slice(11));

  it('open New York at 09:30 through ten years of clock changes', () => {
    const opens = stamps(generate({ interval: '1h', symbols: 1, days: 2520 })).filter(
      (_, bar) => bar % 7 === 0,
    );
    expect(new Set(opens)).toEqual(new Set(['09:30-05:00', '09:30-04:00']));
    expect(generate({ interval: '5m', days: 1 }).calendar).toEqual({
      barMs: 300_000,
      barsPerDay: 78,
      barsPerYear: 78 * 252,
    });
  });

  it('stop for lunch in Shanghai', () => {
    expect(stamps(generate({ venue: 'cn-a-shares', interval: '1h', days: 1 }))).toEqual([
      '09:30+08:00',
      '10:30+08:00',
      '13:00+08:00',
      '14:00+08:00',
    ]);
  });
});

it.each([{ days: 1000 }, { days: 60, interval: '30m', regime: 'crash' }])(
  'keeps A-shares of %o within 10% of the last close, and sometimes locks them',
  (recipe) => {
    const { series, calendar } = generate({ ...recipe, venue: 'cn-a-shares', symbols: 20 });
    const cents = (price) => Math.round(price * 100);
    const bars = series.flatMap((one) =>
      barsOf(one)
        .slice(calendar.barsPerDay)
        .map((bar, index) => {
          const last = cents(one.close[index - (index % calendar.barsPerDay) + calendar.barsPerDay - 1]);
          return { ...bar, floor: Math.round((last * 9) / 10), ceiling: Math.round((last * 11) / 10) };
        }),
    );
    expect(
      bars.filter(({ low, high, floor, ceiling }) => cents(low) < floor || cents(high) > ceiling),
    ).toEqual([]);
    expect(bars.some(({ close, floor }) => cents(close) === floor)).toBe(true);
    expect(bars.some(({ close, ceiling }) => cents(close) === ceiling)).toBe(true);
  },
);

it('takes a dividend out of the price at the open', () => {
  const { series } = generate({ symbols: 40, days: 2520, regime: 'sideways' });
  const drops = series.flatMap(({ time, open, close, actions }) =>
    actions.map((action) => {
      const bar = countBefore(time, action.time);
      return (close[bar - 1] - open[bar]) / action.dividend;
    }),
  );
  // 20 payers over 40 quarters. A night's noise is about one dividend, so the mean is good to about 0.04.
  expect(drops).toHaveLength(800);
  expect(Math.abs(drops.reduce((sum, drop) => sum + drop) / 800 - 1)).toBeLessThan(0.16);
  expect(generate({ venue: 'crypto-spot' }).series.flatMap(({ actions }) => actions)).toEqual([]);
});

it.each([1, 100])('makes %d symbols, each with its own ticker', (symbols) => {
  expect(new Set(generate({ symbols, days: 5 }).symbols).size).toBe(symbols);
});

it.each([2, 5, 31, 700])('splits %d mixed days into spells that leave none out', (days) => {
  const { windows, times } = generate({ days, symbols: 1 });
  const spells = windows.filter(({ id }) => id !== 'short');
  const dates = spells.flatMap(({ start, end }) => [...timesBetween(times, start, end)]);
  expect(dates.map(isoDate)).toEqual([...times].map(isoDate));
  if (days >= 5) expect(new Set(spells.map(({ id }) => id.split('-')[0])).size).toBe(5);
});
