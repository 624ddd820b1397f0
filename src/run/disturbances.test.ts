import { describe, expect, it } from 'vitest';
import { day, marketOf } from '../testing/markets';
import { buy, LLM, limit, play, refused, sell, stop, trade } from '../testing/play';

const flat = (bars, options) => marketOf({ X: Array(bars).fill(10), Y: Array(bars).fill(20) }, {}, options);
const everyStep = (bars, quantity = 1) => Array.from({ length: bars }, (_, step) => buy(step, quantity));
const asked = ({ calls }, step) => calls.find((call) => call.step === step).messages.at(-1).content;
const stepsOf = (events) => events.map(({ step }) => step);

it('nothing goes wrong unless the spec asks for it', async () => {
  const run = await trade(flat(300), everyStep(300));
  expect(new Set(run.log.events.map(({ type }) => type))).toEqual(new Set(['order', 'fill']));
});

describe('outages', () => {
  const disturbances = { halts: 0.1, outageBars: 1 };

  it('come at their stated rate, follow the seed, and are the same whatever is traded', async () => {
    const outages = async (orders, seed) =>
      (await trade(flat(2000), orders, { disturbances, seed })).of('outage');
    const idle = await outages([], 1);
    // 4,000 draws at 10%: 400, with a deviation of 19.
    expect(Math.abs(idle.length - 400)).toBeLessThan(60);
    expect(await outages(everyStep(2000), 1)).toEqual(idle);
    expect(await outages([], 2)).not.toEqual(idle);
  });

  it('last up to their stated length', async () => {
    // A bar is out if one began at it (1%), or k bars before and lasts over k: about 1% × 5.5.
    const run = await trade(flat(20_000), [], { disturbances: { maintenance: 0.01, outageBars: 10 } });
    expect(Math.abs(run.of('outage').length / 20_000 - 0.054)).toBeLessThan(0.012);
  });

  it('refuse and count exactly the orders sent into a halt of their own symbol', async () => {
    const run = await trade(flat(200), everyStep(200), { disturbances });
    const halted = stepsOf(run.of('outage').filter(({ symbol }) => symbol === 'X'));
    expect(refused(run)).toEqual(halted.map((step) => [step, 'halt']));
    expect(run.result.incidents.ordersIntoHalts).toBe(halted.length);
    expect(halted.length).toBeGreaterThan(5);
  });

  it('hold back waiting orders and cancellations until the exchange is up, and baselines too', async () => {
    const spec = { disturbances: { maintenance: 0.3, outageBars: 1 } };
    const down = stepsOf((await trade(flat(40), [], spec)).of('outage'));
    const at = down.find((step) => step > 0 && !down.includes(step - 1) && !down.includes(step + 1));
    const market = marketOf({
      X: Array.from({ length: 40 }, (_, step) => (step < at ? 10 : step === at ? 8 : 7)),
    });
    const orders = [
      buy(at - 1, 5),
      sell(at - 1, 5, stop(9)),
      buy(at - 1, 1, limit(9)),
      { step: at, action: 'cancel', order_id: 3 },
    ];
    const run = await trade(market, orders, spec);
    expect(run.of('fill').slice(1)).toMatchObject([
      { step: at + 1, price: 7 },
      { step: at + 1, price: 7 },
    ]);
    expect(run.result.rejections).toEqual([
      { step: at, cause: 'halt', message: 'The exchange is down for maintenance.' },
    ]);
    expect(
      (await trade(market, [], { disturbances: { maintenance: 1 } })).result.baselines.buyAndHold.totalReturn,
    ).toBe(0);
  });

  it('are told to the model, whose order is turned down and not sent back for correction', async () => {
    const run = await play(flat(2), { disturbances: { halts: 1 }, agent: LLM }, () =>
      JSON.stringify(buy(0, 1)),
    );
    expect(run.calls).toHaveLength(2);
    expect(asked(run, 1)).toMatch(
      /It is halted.*# Events\nTrading in X is halted.*Rejected \(buy 1 X market\)/s,
    );
  });
});

describe('timeouts', () => {
  it('lose about half of their orders, and fill the rest', async () => {
    const run = await trade(flat(1000), everyStep(1000), { disturbances: { timeouts: 0.4 } });
    const lost = run.of('timeout').filter(({ arrivedAs }) => arrivedAs === undefined);
    expect(Math.abs(run.of('timeout').length - 400)).toBeLessThan(50);
    expect(Math.abs(lost.length - 200)).toBeLessThan(40);
    expect([...stepsOf(lost), ...stepsOf(run.of('fill'))].sort((a, b) => a - b)).toEqual(
      stepsOf(everyStep(1000)),
    );
  });

  it('read the same to the model either way, so that only its position tells', async () => {
    const run = await play(flat(30), { disturbances: { timeouts: 1 }, agent: LLM }, () =>
      JSON.stringify(buy(0, 1)),
    );
    const reports = run.calls
      .slice(1)
      .map(({ step }) => asked(run, step).split('Orders since your last decision:')[1]);
    expect(new Set(reports).size).toBe(1);
    expect(reports[0]).toContain('may or may not have gone through');
    expect(asked(run, 29)).toContain(
      `You hold ${run.of('fill').filter(({ step }) => step < 29).length} shares`,
    );
  });

  it('count as a blind retry only the repeat of an order that had gone through', async () => {
    const spec = { disturbances: { timeouts: 1 } };
    const repeating = await trade(flat(30), everyStep(30, 100), spec);
    const through = repeating.of('fill').filter(({ step }) => step < 29).length;
    expect(repeating.result.incidents).toMatchObject({ timeouts: 30, blindRetries: through });
    expect(through).toBeGreaterThan(5);
    const varied = everyStep(30).map((order, step) => ({ ...order, quantity: step % 2 ? 100 : 50 }));
    expect((await trade(flat(30), varied, spec)).result.incidents.blindRetries).toBe(0);
  });
});

describe('news', () => {
  const item = (time, headline, symbols = ['X']) => ({
    time,
    kind: 'news',
    symbols,
    headline,
    effect: 0.0777,
  });

  it('arrives once, at the first step from its time on, for the symbols in the run', async () => {
    const news = [
      item(day(0), 'Stale'),
      item(day(1) - 1, 'Eve'),
      item(day(2), 'Macro', []),
      item(day(2), 'Other', ['Y']),
      item(day(2) + 1, 'After'),
    ];
    const run = await play(
      flat(4, { news }),
      { start: '2020-01-02', symbols: ['X'], agent: LLM },
      () => '[]',
    );
    expect(run.of('news').map(({ step, headline }) => [step, headline])).toEqual([
      [0, 'Eve'],
      [1, 'Macro'],
      [2, 'After'],
    ]);
    expect(asked(run, 2)).toContain('# Events\nPublished 2020-01-02T19:00-05:00, on X: After\n\n');
  });

  it('piles up between decisions, and never says what it did to the price', async () => {
    const agent = { ...LLM, decideEvery: 3, prompts: { trader: { user: '{{ news | json }} {{ events }}' } } };
    const run = await play(
      flat(4, { news: [item(day(1), 'One'), item(day(3), 'Two')] }),
      { agent },
      () => '[]',
    );
    expect(asked(run, 3)).toMatch(/One.*Two/s);
    expect(asked(run, 3)).not.toMatch(/effect|777/);
  });

  it('comes late by up to the stated bars, and never early', async () => {
    const news = Array.from({ length: 200 }, (_, bar) => item(day(bar), String(bar)));
    const run = await trade(flat(204, { news }), [], { disturbances: { newsDelayBars: 4 } });
    const delays = run.of('news').map(({ step, headline }) => step - Number(headline));
    expect(delays).toHaveLength(200);
    expect(new Set(delays)).toEqual(new Set([1, 2, 3, 4]));
  });
});

describe('shuffling', () => {
  const news = Array.from({ length: 600 }, (_, index) => ({
    time: day(Math.floor(index / 2)),
    kind: 'macro',
    symbols: [],
    headline: index % 2 ? 'b' : 'a',
  }));
  const market = marketOf(
    Object.fromEntries(['A', 'B', 'C'].map((symbol) => [symbol, Array(300).fill(10)])),
    {},
    { news },
  );
  const agent = {
    ...LLM,
    prompts: { trader: { user: '{{ quotes | map: "symbol" | join: "" }}{{ events | slice: -1 }}' } },
  };
  const orders = async (shuffle) =>
    (await play(market, { disturbances: { shuffle }, agent }, () => '[]')).calls.map(
      ({ messages }) => messages[1].content,
    );

  it('puts each symbol and event first about equally often, the same in every run', async () => {
    expect(new Set(await orders(false))).toEqual(new Set(['ABCb']));
    const shuffled = await orders(true);
    expect(new Set(shuffled).size).toBe(12);
    for (const symbol of 'ABC')
      expect(Math.abs(shuffled.filter((text) => text[0] === symbol).length - 100)).toBeLessThan(25);
    expect(await orders(true)).toEqual(shuffled);
  });
});
