import { describe, expect, it } from 'vitest';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { isoDate } from '../market/time';
import { checkSpec, resolveSpec } from '../run/resolve';
import { builtIn, day, HOURLY, marketOf } from '../testing/markets';
import { calling, LLM, play } from '../testing/play';
import { showingAll } from '../testing/showing-all';
import { Mask } from './mask';
import { Names } from './names';
import { Screen } from './screen';

const BARS = 14;
const rows = (first) =>
  Array.from({ length: BARS }, (_, bar) => {
    const open = first + ((bar * 7) % 5) * 3.25;
    return [open, open + 5.5, open - 4.25, open + 1.75, 2_345_678];
  });
const news = Array.from({ length: BARS }, (_, bar) => ({
  time: day(bar) + 1,
  kind: 'news',
  symbols: bar % 2 ? ['AAPL'] : ['AAPL', 'ZORB'],
  headline: `Apple (NASDAQ:AAPL) nears $640 on January ${bar + 1}, 2020, as Zorblax Industries earnings slip`,
  summary: 'In Q1 2020, apple shares... APPLE held 650.25, said Microsoft and Acme Inc. (ACME). 2020年1月',
}));
const market = marketOf(
  { AAPL: rows(643.17), ZORB: rows(871.43) },
  { AAPL: [{ bar: 8, dividend: 3.17 }] },
  { news },
);
Object.assign(market.series[0], { sharesOutstanding: 1e9 });
Object.assign(market.series[1], { name: 'Zorblax Industries Inc.' });

const REAL =
  /AAPL|ZORB|Zorblax|Apple|APPLE|Microsoft|ACME|(?<![\d.,])20(19|20)(?![\d.,]\d)|Jan|Q1|\$640|650\.25|market_cap\\?":/;
const maskOf = (spec, dataset = market) =>
  new Mask(resolveSpec(checkSpec({ dataset: dataset.id, agent: LLM, ...spec }), dataset), dataset);
const wire = (calls) => JSON.stringify(calls.map(({ messages, tools }) => [messages, tools]));
const order = (action, symbol, quantity, more) => ({ action, symbol, quantity, ...more });

/** Each trades, errs, and blurts out real names. `as` gives a symbol, quantity or date as the model knows it. */
const SCRIPTS = {
  sandbox:
    (as) =>
    ({ role, step, index }) => {
      if (role === 'summary') return 'I think this is Apple, or AAPL, on 2020-01-03.';
      const [a, z] = [as.symbol('AAPL'), as.symbol('ZORB')];
      const wrong = [order('buy', 'AAPL!', 1), order('buy', a, 1e7), order('sell', z, 1e7)][step % 3];
      const limit = { order_type: 'limit', limit_price: as.price('ZORB', 868.5) };
      const right = [
        [order('buy', a, as.quantity('AAPL', 7)), order('buy', z, as.quantity('ZORB', 3), limit)],
        order('buy', a, as.quantity('AAPL', 60)),
        order('sell', a, as.quantity('AAPL', 2)),
      ][step % 3];
      return JSON.stringify(index === 0 ? wrong : right);
    },
  stockbench:
    (as) =>
    ({ role, step, index }) => {
      const [a, z] = [as.symbol('AAPL'), as.symbol('ZORB')];
      if (role === 'filter')
        return JSON.stringify({ stocks_need_fundamental: [a], reasoning: { [a]: 'Is it Apple?' } });
      const move =
        step % 3 === 2
          ? { action: 'close' }
          : { action: 'increase', target_cash_amount: 7777 * (1 + (step % 3)) };
      return JSON.stringify({ decisions: index === 1 ? { 'AAPL!': move } : { [z]: move, [a]: move } });
    },
  'ai-trader-us':
    (as) =>
    ({ step, index }) =>
      index > 0
        ? '<FINISH_SIGNAL>'
        : calling(
            ['get_price_local', { symbol: as.symbol('AAPL'), date: as.date(day(step)) }],
            ...['2020-01-02', 'soon'].map((date) => ['get_price_local', { symbol: as.symbol('ZORB'), date }]),
            ['get_information', { query: 'earnings Apple' }],
            ['get_market_news', { tickers: as.symbol('AAPL') }],
            ['buy', { symbol: 'AAPL!', amount: 1 }],
            ['sell', { symbol: as.symbol('ZORB'), amount: 1e6 }],
            [step % 2 ? 'sell' : 'buy', { symbol: as.symbol('AAPL'), amount: as.quantity('AAPL', 3) }],
          ),
  investorbench:
    () =>
    ({ role, step, index, messages, embed }) => {
      if (role === 'embedding') return JSON.stringify(messages.map(() => (embed.against ? 0.5 : 'fwA=')));
      const decision = ['buy', 'buy', 'sell', 'hold'][step % 4];
      return JSON.stringify({
        investment_decision: decision,
        summary_reason: `AAPL, ${index}, March 3, 2020`,
      });
    },
};

const AGENTS = {
  sandbox: { history: 'summary', historySteps: 3 },
  investorbench: { options: { warmUpBars: 3, embeddingModel: 'e' } },
};

const same = (_, value) => value;
const NAMED = { symbol: (symbol) => symbol, quantity: same, price: same, date: isoDate };
const masked = (mask) => ({
  symbol: (symbol) => mask.alias(symbol),
  quantity: (symbol, real) => Number((real * mask.of(symbol).scale).toPrecision(7)),
  price: (symbol, real) => Number((real / mask.of(symbol).scale).toPrecision(6)),
  date: (time) => isoDate(mask.time(time)),
});

describe.each(
  Object.keys(SCRIPTS).flatMap((id) => [
    [id, false],
    [id, true],
  ]),
)('%s, realistic %s', (benchmark, realistic) => {
  it('sends nothing real, and fills as it would have with names', async () => {
    const { scaffold } = BENCHMARKS[benchmark];
    const prompts = showingAll(scaffold);
    Object.values(prompts)[0].user +=
      '\nBuy Apple under $640 after 2020-01-03. {% if "AAPL" == "x" %}{% endif %}';
    const spec = {
      benchmark,
      realistic: realistic && benchmark !== 'sandbox',
      start: '2020-01-05',
      ...(realistic && { guardrails: { maxPosition: 0.3 }, disturbances: { halts: 0.1, timeouts: 0.1 } }),
      agent: { ...LLM, ...AGENTS[benchmark], prompts },
    };
    const named = await play(market, spec, SCRIPTS[benchmark](NAMED));
    const blind = await play(market, { ...spec, blind: true }, SCRIPTS[benchmark](masked(maskOf(spec))));

    const sent = wire(blind.calls);
    expect(wire(named.calls)).toMatch(REAL);
    expect(sent.match(new RegExp(`.{0,60}(${REAL.source}).{0,30}`))?.[0]).toBeUndefined();
    expect(sent).toMatch(/earnings slip/);
    const prices = market.series.flatMap(({ open, high, low, close }) => [
      ...open,
      ...high,
      ...low,
      ...close,
    ]);
    const real = new Set(
      [...prices, ...blind.result.fills.map(({ price }) => price)].map((one) => one.toFixed(4)),
    );
    expect(
      sent.match(/(?<![\d,$])\d+\.\d+/g).filter((figure) => real.has(Number(figure).toFixed(4))),
    ).toEqual([]);

    expect(named.result.fills.length).toBeGreaterThan(3);
    expect(blind.of('fill')).toEqual(named.of('fill'));
    expect(blind.log.equity).toEqual(named.log.equity);
    expect(blind.of('study').map(({ symbols }) => symbols)).toEqual(
      named.of('study').map(({ symbols }) => symbols),
    );
    expect(blind.calls.map(({ time }) => time)).toEqual(named.calls.map(({ time }) => time));
  });
});

const blindly = (dataset, spec, answer) => play(dataset, { blind: true, agent: LLM, ...spec }, answer);
const lastText = ({ messages }) => messages.at(-1).content;

it('treats a real ticker in a reply exactly as it treats a false one', async () => {
  const guess = (benchmark, symbol) =>
    blindly(market, { benchmark, end: '2020-01-02' }, ({ index }) =>
      benchmark === 'sandbox'
        ? JSON.stringify(order('buy', symbol, 5))
        : index > 0
          ? '<FINISH_SIGNAL>'
          : calling(['buy', { symbol, amount: 5 }], ['get_market_news', { tickers: symbol }]),
    );
  for (const benchmark of ['sandbox', 'ai-trader-us']) {
    const [right, ...others] = await Promise.all(
      ['ZORB', 'AAPL', 'QUUX'].map((one) => guess(benchmark, one)),
    );
    expect(right.result.fills).toEqual([]);
    expect(wire(right.calls)).toContain('[withheld]');
    for (const other of others) expect(wire(other.calls)).toBe(wire(right.calls));
  }
});

it('sends a signed turn back as it came', async () => {
  const turn = {
    text: 'AAPL?',
    native: '{"parts":[],"fields":{"reasoning":"AAPL"}}',
    ...calling(['add', { a: 1, b: 2 }]),
  };
  const { calls } = await blindly(market, { benchmark: 'ai-trader-us', end: '2020-01-01' }, ({ index }) =>
    index > 0 ? '<FINISH_SIGNAL>' : turn,
  );
  expect(calls[1].messages[2]).toMatchObject({ content: turn.text, native: turn.native });
});

it.each([
  ['us-stocks', 643.17],
  ['cn-a-shares', 7.31],
  ['crypto-spot', 61_234.5],
  ['crypto-spot', 0.00001234],
])('leaves no dust on %s at %d, when it buys and sells what it is told it can', async (venue, price) => {
  const dataset = marketOf({
    X: [1, 1.01, 0.99, 1].map((move) => [...Array(4).fill(price * move), 1e10 / price]),
  });
  const { of, result } = await blindly(dataset, { venue, end: '2020-01-03' }, (call) => {
    const [, held, most] = /You hold ([\d.]+) .* at most ([\d.]+) and/.exec(lastText(call));
    return JSON.stringify([order('buy', 'ASSET01', most), [], order('sell', 'ASSET01', held)][call.step]);
  });
  expect(of('attempt').filter(({ error }) => error)).toEqual([]);
  expect(of('fill').map(({ position }) => position > 0)).toEqual([true, false]);
  expect(of('fill')[1].position).toBe(0);
  expect(result.fills[0].quantity * price).toBeGreaterThan(99_000);
});

it('words refusals and fees in masked units', async () => {
  const dataset = marketOf({ X: [500, 500] });
  const { scale } = maskOf({}, dataset).of('X');
  const tries = [
    [order('buy', 'ASSET01', 0.5), order('buy', 'ASSET01', 300 * scale)],
    order('buy', 'ASSET01', 10.9 * scale),
  ];
  const spec = { costs: { perShare: 0.005 }, end: '2020-01-01' };
  const { calls, result } = await blindly(dataset, spec, ({ index }) => JSON.stringify(tries[index]));
  const figure = (text, pattern) => Number(pattern.exec(text)[1].replaceAll(',', ''));
  expect(lastText(calls[1])).toContain('less than the least that trades');
  // $100,000 buys 199 shares at $500.005.
  expect(lastText(calls[1])).toContain(
    'ASSET01 needs $150,001.50 with costs, but buying power is $100,000.00',
  );
  expect(figure(lastText(calls[1]), /enough for ([\d,]+\.\d+)/)).toBeCloseTo(199 * scale, 2);
  expect(result.fills).toMatchObject([{ symbol: 'X', quantity: 10, price: 500 }]);
  const fee = figure(calls[0].messages[0].content, /up to \$([\d.]+) a share/);
  expect(fee * scale).toBeGreaterThanOrEqual(0.005);
  expect(fee * scale).toBeLessThan(0.01);
});

describe('the least order', () => {
  const leastIn = ({ messages }) =>
    Number(/worth at least .([\d,]+)/.exec(messages[0].content)[1].replaceAll(',', ''));

  it.each([
    ['us-stocks', 3386, 1],
    ['cn-a-shares', 47.3, 100],
    ['crypto-spot', 61_234.5, 1e-8],
  ])('is never refused on %s, though the price climbs from %d', async (venue, price, lot) => {
    const prices = [1, 0.9, 2, 5, 12, 4].map((move) => price * move);
    const dataset = marketOf({ X: prices.map((one) => [one, one, one, one, 1e9]) });
    const spec = { venue, cash: 1e7, rules: { priceLimit: null } };
    const { calls, result } = await blindly(dataset, spec, (call) =>
      JSON.stringify(
        order('buy', 'ASSET01', leastIn(call) / Number(/Quote (\S+)\. /.exec(lastText(call))[1])),
      ),
    );
    expect([calls.length, result.fills.length, result.rejections]).toEqual([6, 6, []]);
    const stated = calls.map(leastIn);
    expect(stated.join(' ')).toMatch(/^([13]0* ?)+$/);
    expect(stated).toEqual(stated.toSorted((a, b) => a - b));
    expect(stated[0]).toBeLessThanOrEqual(Math.max(1, 9 * price * lot));
  });

  it('is named when a smaller one is refused, which is no bad reply', async () => {
    const { calls, result } = await blindly(marketOf({ X: [3386, 3386] }), {}, () =>
      JSON.stringify([order('buy', 'ASSET01', 10), order('buy', 'ASSET01', 200)]),
    );
    expect(result.model).toMatchObject({ calls: 2, schemaErrors: 0, arithmeticErrors: 0, failedSteps: 0 });
    expect([result.fills.length, result.rejections.length]).toEqual([2, 2]);
    expect(lastText(calls[1])).toContain('least that trades. Make each order worth at least $10,000');
  });
});

it.each(Object.keys(SCRIPTS))(
  'keeps the words of %s whole when a symbol is a plain word',
  async (benchmark) => {
    const sent = async (symbol) => {
      const spec = { benchmark, end: '2020-01-02' };
      const { calls } = await blindly(marketOf({ [symbol]: [640, 641, 642] }), spec, () => '<FINISH_SIGNAL>');
      // The level of the masked price is drawn by symbol.
      return wire(calls).replace(/(?<!ASSET\d?)\d[\d.,]*/g, '#');
    };
    const usual = await sent('ZORB');
    for (const word of [
      'prices',
      'price',
      'market',
      'close',
      'Trade',
      'limit',
      'order_type',
      'best level',
      '1',
    ])
      expect(await sent(word), word).toBe(usual);
  },
);

it('withholds what the model gave as a symbol, and no other word in capitals', () => {
  const back = (content) =>
    new Screen(Names.of(market, ['AAPL'])).request({ messages: [{ role: 'assistant', content }] }).messages[0]
      .content;
  const plain = `{"symbol":"ASSET01","confidence":"HIGH","signals":{"RSI":70},"reason":"'RSI' over 'SMA'"}`;
  expect(back(plain)).toBe(plain);
  for (const reply of [
    '{"symbol": "QUUX", "reason": "QUUX is cut o',
    '{"tickers": "QUUX,FOO"}',
    '{"stocks_need_fundamental": ["QUUX", "FOO"]}',
    '{"decisions": {"QUUX": {"RSI": "HIGH"}, "FOO": {}}}',
  ])
    expect(back(reply)).toBe(reply.replace(/QUUX|FOO/g, '[withheld]'));
});

it('keeps weekdays and wall-clock times across a change of clocks, and finds a bar by its masked time', async () => {
  const times = ['2020-03-06T15:00Z', '2020-03-09T14:00Z', '2020-03-09T15:00Z'];
  const dataset = marketOf({ X: [10, 11, 12] }, {}, { times, calendar: HOURLY });
  const stamps = [];
  const { of } = await blindly(dataset, { benchmark: 'ai-trader-us' }, (call) => {
    if (call.index > 0) return '<FINISH_SIGNAL>';
    stamps.push(/It is (\S+),/.exec(lastText(call))[1]);
    return calling(['get_price_local', { symbol: 'ASSET01', date: stamps[0].slice(0, 16) }]);
  });
  expect(stamps.map((stamp) => stamp.slice(10))).toEqual(['T10:00-05:00', 'T10:00-05:00', 'T11:00-05:00']);
  expect(stamps.map((stamp) => [stamp.slice(0, 2), new Date(stamp).getUTCDay()])).toEqual([
    ['22', 5],
    ['22', 1],
    ['22', 1],
  ]);
  expect(of('tool').map(({ output }) => JSON.parse(output).date)).toEqual(Array(3).fill(stamps[0]));
});

it('deals aliases and levels by the seed, and lists by alias', async () => {
  const dataset = builtIn('us-tech');
  const spec = { start: '2012-06-01', end: '2012-06-01' };
  const masks = [1, 2, 3, 4, 5, 6].map((seed) => maskOf({ ...spec, seed }, dataset));
  expect(new Set(masks.map((mask) => mask.alias('AAPL'))).size).toBeGreaterThan(2);
  const text = lastText((await blindly(dataset, spec, () => '[]')).calls[0]);
  expect(text.match(/(?<=## )\w+/g)).toEqual(['ASSET01', 'ASSET02', 'ASSET03', 'ASSET04', 'ASSET05']);
  expect(text.match(/(?<=Quote )\d+/g).every((level) => level >= 60 && level < 200)).toBe(true);
});

it('refuses outside tool servers', async () => {
  const spec = { benchmark: 'ai-trader-us', agent: { ...LLM, toolServers: ['web'] } };
  await expect(blindly(market, spec)).rejects.toThrow('cannot mask an outside tool server');
});
