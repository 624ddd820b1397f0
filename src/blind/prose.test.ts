import { expect, it } from 'vitest';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { isoDate } from '../market/time';
import { marketOf } from '../testing/markets';
import { Mask } from './mask';
import { Names } from './names';
import { Prose } from './prose';

const PRICES = {
  'BTC-USDT': 30_000,
  V: 340,
  CAT: 350,
  JNJ: 160,
  MCD: 300,
  '600519.SH': 1500,
  T: 900,
  DD: 900,
  ...Object.fromEntries(
    ['VOD.L', 'SEL.L', '7203.T', 'zorb.us', '^NDX', 'EURUSD=X', 'BRK-B', 'quux'].map((one) => [one, 900]),
  ),
};
const symbols = Object.keys(PRICES);
const rows = Object.fromEntries(symbols.map((symbol) => [symbol, [PRICES[symbol]]]));
const dataset = marketOf(rows, {}, { times: ['2025-02-20'] });
dataset.series[5].name = '贵州茅台';
const mask = new Mask(
  { symbols, seed: 1, venue: 'us-stocks', start: '2025-02-20', end: '2025-02-20', warmUpSteps: 0 },
  dataset,
);
const prose = new Prose(mask, Names.of(dataset, symbols));

/** `<V>` is that symbol's alias, and `<2025-03-03>` that day once shifted. */
const filled = (text) =>
  text.replace(/<(.+?)>/g, (_, real) =>
    /^\d+-/.test(real) ? isoDate(Date.parse(real) + mask.shift) : mask.alias(real),
  );

it.each([
  ['Visa (NYSE:V) and Johnson and Johnson, or J&J', '<V> (NYSE:<V>) and <JNJ>, or <JNJ>'],
  ['McDONALD’S and McDonalds', '<MCD> and <MCD>'],
  [
    'A cat, a visa, a V-shaped bounce, T+1, Caterpillar, CAT',
    'A cat, a visa, a V-shaped bounce, T+1, <CAT>, <CAT>',
  ],
  ['Acme Inc. (ACME) says ACME beat Nvidia', 'Acme Inc. (<ACME>) says <ACME> beat <NVDA>'],
  [
    'bitcoin tops 31,000 or 29k, up 12%: analysisbtc',
    '<BTC-USDT> tops [amount] or [amount], up 12%: analysis<BTC-USDT>',
  ],
  ['$1.77 a share, $3.5 billion, 12 cents, 40 stores', '[amount] a share, [amount], [amount], 40 stores'],
  [
    'March 3, then 4th of March 2024, Dec. 30 and 2025/03/05',
    '<2025-03-03>, then <2024-03-04>, <2024-12-30> and <2025-03-05>',
  ],
  [
    'Q1 2025, FY25, the third quarter of 2024, in May, 3/4/25',
    '[quarter], [year], the [quarter] of [year], in [month], [date]',
  ],
  ['VOD jumps, 7203 and ZORB slip, quux too', '<VOD.L> jumps, <7203.T> and <zorb.us> slip, <quux> too'],
  ['NDX, ^NDX, EURUSD and EUR/USD', '<^NDX>, <^NDX>, <EURUSD=X> and <EURUSD=X>'],
  ['Funds sell BRK, BRK.B and VOD.L', 'Funds sell <BRK-B>, <BRK-B> and <VOD.L>'],
  ['On 20200103, 03Jan2020 or 03JAN20', 'On <2020-01-03>, <2020-01-03> or [date]'],
  ['Volume was 20201399 or 120200103', 'Volume was 20201399 or 120200103'],
  ['Prices may march on, and 5 may fall', 'Prices may march on, and 5 may fall'],
  [
    '贵州茅台(600519)2025年3月涨到1520元，3月3日',
    '<600519.SH>(<600519.SH>)[month]涨到[amount]，<2025-03-03>',
  ],
])('masks the news "%s"', (headline, expected) => {
  const item = { time: Date.UTC(2025, 1, 21), kind: 'news', symbols: [], headline };
  expect(prose.document(item).headline).toBe(filled(expected));
});

it.each([
  ['Buy Visa under $330. Keep $500 in cash.', 'Buy <V> under [amount]. Keep $500 in cash.'],
  ['It is 2025. {{ cash | minus: 2025 }}', 'It is [year]. {{ cash | minus: 2025 }}'],
  [
    '{% if symbol == "CAT" %}Sell by 2025-03-03{% endif %}',
    '{% if symbol == "<CAT>" %}Sell by <2025-03-03>{% endif %}',
  ],
  ['Write dates as YYYY-MM-DD.', 'Write dates as YYYY-MM-DD.'],
])('masks the prompt "%s"', (source, expected) => {
  expect(prose.template(source)).toBe(filled(expected));
});

it('leaves every built-in prompt as it is', () => {
  const texts = Object.values(BENCHMARKS).flatMap(({ scaffold }) =>
    Object.values(scaffold.roles).flatMap(({ prompt }) => Object.values(prompt)),
  );
  expect(texts.map((text) => prose.template(text))).toEqual(texts);
});
