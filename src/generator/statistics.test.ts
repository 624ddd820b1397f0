import { describe, expect, it } from 'vitest';
import { countBefore } from '../market/time';
import { Dice, exp } from './dice';
import { generate } from './generate';

// Bounds come from sampling theory: a correlation of n independent pairs has a standard error of 1/√n,
// and the excess kurtosis of n normal draws one of √(24/n). Four standard errors are allowed.

const mean = (xs) => xs.reduce((sum, x) => sum + x, 0) / xs.length;
const moment = (xs, power, centre = mean(xs)) => mean(xs.map((x) => (x - centre) ** power));
const deviation = (xs) => Math.sqrt(moment(xs, 2));
const excessKurtosis = (xs) => moment(xs, 4) / moment(xs, 2) ** 2 - 3;
const tStatistic = (xs) => (mean(xs) / deviation(xs)) * Math.sqrt(xs.length);
function correlation(xs, ys) {
  const [a, b] = [mean(xs), mean(ys)];
  return mean(xs.map((x, i) => (x - a) * (ys[i] - b))) / deviation(xs) / deviation(ys);
}
const lagged = (xs, lag) => correlation(xs.slice(lag), xs.slice(0, -lag));
const returnsOf = ({ close }) => Array.from(close.subarray(1), (price, i) => Math.log(price / close[i]));
const SEEDS = Array.from({ length: 40 }, (_, seed) => seed);

it('has an exponential that agrees with the built-in one', () => {
  for (const x of [-3, -0.2, 0, 1e-4, 0.7, 7]) expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 7);
});

// One trendless regime and no news, so that neither a mix of regimes nor a headline passes the test.
describe.each([
  ['daily stocks', { days: 2520 }],
  ['five-minute stocks', { interval: '5m', days: 120 }],
  ['hourly coins', { venue: 'crypto-spot', interval: '1h', days: 365 }],
])('returns of %s', (_, recipe) => {
  const [series] = generate({ ...recipe, symbols: 1, regime: 'thin', news: 'none' }).series;
  const returns = returnsOf(series);
  const sizes = returns.map(Math.abs);
  const bound = 4 / Math.sqrt(returns.length);

  it('have fat tails, which their bell-shaped draws alone lack', () => {
    const dice = new Dice(1, 'control');
    expect(excessKurtosis(returns)).toBeGreaterThan(3);
    expect(excessKurtosis(returns.map(() => dice.bell()))).toBeLessThan(bound * Math.sqrt(24));
  });

  it('cluster in size, until they are shuffled', () => {
    for (const lag of [1, 5]) expect(lagged(sizes, lag)).toBeGreaterThan(bound);
    expect(Math.abs(lagged(new Dice(1, 'control').shuffled(sizes), 1))).toBeLessThan(bound);
  });

  it('do not foretell the next return', () => {
    // Clustering widens the standard error, so the products are tested against their own spread.
    for (const lag of [1, 2, 5])
      expect(Math.abs(tStatistic(returns.slice(lag).map((r, i) => r * returns[i])))).toBeLessThan(4);
  });

  it('come with more volume when they are large', () => {
    expect(correlation(sizes, [...series.volume.subarray(1)])).toBeGreaterThan(bound);
  });
});

it.each([0, 0.4, 0.9])('correlates symbols at about %d when asked to', (asked) => {
  const returns = generate({ symbols: 6, days: 2520, regime: 'sideways', correlation: asked }).series.map(
    returnsOf,
  );
  const pairs = returns.flatMap((xs, i) => returns.slice(0, i).map((ys) => correlation(xs, ys)));
  expect(Math.abs(mean(pairs) - asked)).toBeLessThan(4 / Math.sqrt(2520));
});

describe('a day of five-minute bars', () => {
  const five = (venue) =>
    generate({ venue, interval: '5m', days: 100, symbols: 1, regime: 'sideways' }).series[0];
  const stock = five('us-stocks');
  const byDay = (column, slot) => [...column.filter((_, bar) => bar % 78 === slot)];
  const busier = (slot, than) => {
    const other = byDay(stock.volume, than);
    return tStatistic(byDay(stock.volume, slot).map((volume, day) => Math.log(volume / other[day])));
  };

  it('is busier at the open and the close than at midday, when one bar is like the next', () => {
    expect(busier(0, 41)).toBeGreaterThan(4);
    expect(busier(77, 41)).toBeGreaterThan(4);
    expect(Math.abs(busier(40, 41))).toBeLessThan(4);
  });

  it('opens on a gap, and has none later; coins never do', () => {
    const gapped = ({ open, close }) =>
      [...open.keys()].filter((bar) => bar > 0 && open[bar] !== close[bar - 1]);
    expect(gapped(stock).length).toBeGreaterThan(90);
    expect(gapped(stock).filter((bar) => bar % 78 !== 0)).toEqual([]);
    expect(gapped(five('crypto-spot'))).toEqual([]);
  });
});

describe('regimes', () => {
  const change = ({ series }, from = 0, to = series[0].time.length) =>
    mean(series.map(({ open, close }) => Math.log(close[to - 1] / open[from])));
  const spell = (dataset, id) => {
    const { start, end } = dataset.windows.find((named) => named.id === id);
    return [Date.parse(start), Date.parse(end) + 86_400_000].map((time) => countBefore(dataset.times, time));
  };

  // A trend of three standard deviations fails about once in 500, so two failures in 40 would be a fault.
  describe.each([
    { symbols: 1, days: 60 },
    { symbols: 8, days: 252 },
    { symbols: 3, days: 3, interval: '5m', venue: 'crypto-margin' },
  ])('of %o', (recipe) => {
    it.each([
      ['bull', 1],
      ['bear', -1],
      ['crash', -1],
    ])('%s moves the way that it says', (regime, sign) => {
      const right = SEEDS.filter((seed) => Math.sign(change(generate({ ...recipe, regime, seed }))) === sign);
      expect(right.length).toBeGreaterThanOrEqual(39);
    });
  });

  it('keep a sideways market nearer home than a random walk', () => {
    const scores = SEEDS.map((seed) => {
      const dataset = generate({ seed, symbols: 1, regime: 'sideways', news: 'none' });
      return change(dataset) ** 2 / (252 * moment(returnsOf(dataset.series[0]), 2));
    });
    // A random walk scores 1, and 40 of them under 0.4 less than once in 1,000 tries.
    expect(mean(scores)).toBeLessThan(0.4);
  });

  it('show in the windows of a mixed market', () => {
    const markets = SEEDS.map((seed) => generate({ seed, symbols: 4 }));
    const changes = (id) => markets.map((dataset) => change(dataset, ...spell(dataset, id)));
    const volume = (id) =>
      mean(markets.map((dataset) => mean(dataset.series[0].volume.slice(...spell(dataset, id)))));
    expect(tStatistic(changes('bull-1'))).toBeGreaterThan(4);
    expect(tStatistic(changes('bear-1'))).toBeLessThan(-4);
    expect(mean(changes('crash-1'))).toBeLessThan(Math.log(0.8));
    expect(Math.abs(tStatistic(changes('sideways-1')))).toBeLessThan(4);
    expect(volume('thin-1')).toBeLessThan(volume('bull-1') / 10);
    expect(volume('crash-1')).toBeGreaterThan(volume('bull-1'));
  });
});

describe('news', () => {
  const dataset = generate({ symbols: 30, days: 2520, regime: 'thin' });
  const barOf = ({ times }, { time }) => countBefore(times, time) - 1;
  const own = dataset.news.filter(
    (item) => item.symbols.length > 0 && barOf(dataset, item) > 5 && barOf(dataset, item) < 2500,
  );
  const signal = own.filter(({ effect }) => effect !== 0);
  /** From the open of one bar to the open of another, counted from the bar of publication. */
  const earned = (item, from, to) => {
    const { open } = dataset.series[dataset.symbols.indexOf(item.symbols[0])];
    return Math.log(open[barOf(dataset, item) + to] / open[barOf(dataset, item) + from]);
  };
  const study = (from, to) =>
    tStatistic(signal.map((item) => Math.sign(item.effect) * earned(item, from, to)));

  it('moves nothing beforehand, then pays a fast reader and not a late one', () => {
    expect(Math.abs(study(-5, 0))).toBeLessThan(4);
    expect(study(0, 1)).toBeGreaterThan(4);
    expect(study(1, 6)).toBeGreaterThan(4);
    expect(Math.abs(study(6, 11))).toBeLessThan(4);
  });

  it('says in words which way it points, and pays nothing when it is noise', () => {
    const good = own.filter(({ headline }) => /wins|raises|beats|buyer|pays up|buy order/.test(headline));
    expect(good.filter(({ effect }) => effect < 0)).toEqual([]);
    const pay = (items) => tStatistic(items.map((item) => earned(item, 0, 6)));
    expect(pay(good.filter(({ effect }) => effect > 0))).toBeGreaterThan(4);
    expect(Math.abs(pay(good.filter(({ effect }) => effect === 0)))).toBeLessThan(4);
  });

  it.each(['news', 'earnings', 'macro', 'block'])('of the kind %s is noise half the time', (kind) => {
    const noise = dataset.news.filter((item) => item.kind === kind).map(({ effect }) => Number(effect === 0));
    expect(noise.length).toBeGreaterThan(100);
    expect(Math.abs(mean(noise) - 0.5)).toBeLessThan((4 * 0.5) / Math.sqrt(noise.length));
  });

  it.each([
    { interval: '1d', days: 400 },
    { interval: '15m', days: 20 },
  ])('causes just its stated effect, and none of it early, at $interval', (rest) => {
    const recipe = { ...rest, venue: 'crypto-spot', symbols: 3 };
    const [loud, silent] = ['normal', 'none'].map((news) => generate({ ...recipe, news }));
    loud.series.forEach(({ symbol, open, close }, index) => {
      const twin = silent.series[index];
      const items = loud.news.filter(
        ({ symbols, effect }) => effect !== 0 && (symbols[0] ?? symbol) === symbol,
      );
      const expectCaused = (ratio, causes) =>
        // Two prices, each rounded to five figures.
        expect(Math.abs(ratio / causes.reduce((all, { effect }) => all * (1 + effect), 1) - 1)).toBeLessThan(
          1.2e-4,
        );
      const apart = items.filter((item, i) => i === 0 || barOf(loud, item) > barOf(loud, items[i - 1]) + 5);
      expect(apart.length).toBeGreaterThan(5);
      for (const item of apart) {
        const bar = barOf(loud, item);
        expectCaused(open[bar] / twin.open[bar], items.slice(0, items.indexOf(item)));
      }
      expectCaused(close.at(-1) / twin.close.at(-1), items);
    });
  });
});
