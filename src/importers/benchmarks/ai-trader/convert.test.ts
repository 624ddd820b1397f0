import { describe, expect, test } from 'vitest';
import { barsOf } from '../../../market/dataset';
import { aiTraderFiles, convertedFrom, jsonLines, ledger } from '../../../testing/archives';

const RUNS = {
  us: 'agent_data/m',
  cn: 'agent_data_astock/m',
  hourly: 'agent_data_astock_hour/m-astock-hour',
  crypto: 'agent_data_crypto/m',
};

async function recordingOf(market, positions, logs = {}) {
  const folder = `data/${RUNS[market]}`;
  const files = Object.entries(logs).map(([name, lines]) => [
    `${folder}/log/${name}/log.jsonl`,
    jsonLines(lines),
  ]);
  const datasets = await convertedFrom({
    ...aiTraderFiles(),
    [`${folder}/position/position.jsonl`]: positions,
    ...Object.fromEntries(files),
  });
  const { recorded, recordings } = datasets[Object.keys(RUNS).indexOf(market)];
  expect(recorded).toEqual(['m']);
  return recordings[0];
}

const asked = (when, timestamp = undefined) => ({
  timestamp,
  new_messages: [{ role: 'user', content: `Trade (${when}).` }],
});
const said = (content) => ({ new_messages: { role: 'assistant', content } });
const newYork = (time) => Date.parse(`2025-${time}-04:00`);
const beijing = (time) => Date.parse(`2025-${time}+08:00`);
const notesAt = ({ anomalies }, time) => anomalies.filter((one) => one.time === time).map(({ text }) => text);

describe('prices', () => {
  test('are sorted, timed in UTC across a change of clocks, and flat where only the open is known', async () => {
    const [us] = await convertedFrom(aiTraderFiles());
    const bars = barsOf(us.series[0]);
    expect(bars[0]).toEqual({
      time: Date.parse('2025-10-30T14:00Z'),
      open: 10,
      high: 11,
      low: 9,
      close: 10.5,
      volume: 7,
    });
    expect(bars[5]).toEqual({
      time: Date.parse('2025-11-03T20:00Z'),
      open: 15,
      high: 15,
      low: 15,
      close: 15,
      volume: 0,
    });
  });

  test('of hourly A-shares go by their start, in shares, with the index on the last bar of each day', async () => {
    const [, , { times, series, index }] = await convertedFrom(aiTraderFiles());
    expect([...times.slice(0, 4)]).toEqual(
      ['09:30', '10:30', '13:00', '14:00'].map((hour) => beijing(`10-09T${hour}`)),
    );
    expect([series[0].name, series[0].volume[0]]).toEqual(['示例', 700]);
    expect([...index.time.slice(0, 2)]).toEqual([beijing('09-30T14:00'), beijing('10-09T14:00')]);
  });

  test("of coins lead with Bitcoin, and the index's zero range is repaired", async () => {
    const [, , , { symbols, index }] = await convertedFrom(aiTraderFiles());
    expect(symbols).toEqual(['BTC-USDT', 'ADA-USDT']);
    expect(barsOf(index)[0]).toMatchObject({ open: 100, high: 101, low: 100, close: 101 });
  });
});

describe('a recording', () => {
  const usLedger = ledger('2025-10-30 10:00:00', 100, [
    ['2025-10-30 10:00:00', 1, 'buy 3 AAA', 70.3, { AAA: 3 }],
    ['2025-10-30 15:00:00', 2, 'sell 1 AAA', 80.2, { AAA: 2 }],
    ['2025-10-31 10:00:00', 3, 'buy 1 BBB', 68.1, { AAA: 2, BBB: 1 }],
    ['2025-10-31 15:00:00', 4, 'sell 0 BBB', 68.1, { AAA: 2, BBB: 1 }],
  ]);

  test('keeps the prices that the cash implies, and says where they are not the open', async () => {
    const recording = await recordingOf('us', usLedger);
    expect(recording).toMatchObject({ cash: 100, start: '2025-10-30', end: '2025-10-31' });
    expect(recording.lines).toEqual([
      { time: newYork('10-30T10:00'), trade: { side: 'buy', symbol: 'AAA', quantity: 3, price: 9.9 } },
      { time: newYork('10-30T15:00'), trade: { side: 'sell', symbol: 'AAA', quantity: 1, price: 9.9 } },
      { time: newYork('10-31T10:00'), trade: { side: 'buy', symbol: 'BBB', quantity: 1, price: 12.1 } },
      { time: newYork('10-31T15:00') },
    ]);
    expect(notesAt(recording, newYork('10-30T15:00'))).toEqual([
      "Ledger line 3: the sale of 1 AAA filled at 9.90, the day's opening price. This bar opens at 11.00.",
      "No log was kept of this bar's trades.",
    ]);
    expect(notesAt(recording, newYork('10-31T10:00'))[0]).toMatch(/12\.10, a price that was revised.*12\.00/);
    expect(notesAt(recording, newYork('10-31T15:00'))).toEqual([
      'Ledger line 5: an order to sell zero BBB changed nothing.',
    ]);
  });

  test.each([':', '_', '-', '%3A', '', '\uf03a', '：'])(
    'finds its logs with "%s" for colons',
    async (colon) => {
      const results = { new_messages: [{ role: 'user', content: 'Tool results: 4' }] };
      const recording = await recordingOf('us', usLedger, {
        [`2025-10-30 15${colon}00${colon}00`]: [
          asked('2025-10-30'),
          said('<think>Hm.</think>One.'),
          results,
          said('Two.'),
        ],
        [`2025-10-31 10${colon}00${colon}00`]: [
          asked('2025-10-31 10:00:00'),
          asked('2025-10-31 10:00:00'),
          said('Three.'),
        ],
        [`2025-10-31 15${colon}00${colon}00`]: [asked('2025-10-31 15:00:00')],
      });
      expect(recording.reasoning).toEqual([
        { time: newYork('10-30T10:00'), text: '<think>Hm.</think>One.\n\nTwo.' },
        { time: newYork('10-30T15:00'), text: '<think>Hm.</think>One.\n\nTwo.' },
        { time: newYork('10-31T10:00'), text: 'Three.' },
      ]);
      expect(notesAt(recording, newYork('10-30T10:00')).join()).not.toContain('attempts');
      expect(notesAt(recording, newYork('10-31T10:00'))).toContain('The log holds 2 attempts at this step.');
      expect(notesAt(recording, newYork('10-31T15:00'))).toContain('The log holds no answer from the model.');
    },
  );

  test("puts a daily step with no trades at 15:00, and notices that it quotes the day's closes", async () => {
    const idle = ledger('2025-10-30 10:00:00', 100, [['2025-10-30 15:00:00', 1, null, 100]]);
    const quoting = (price) =>
      recordingOf('us', idle, {
        '2025-10-30 10:00:00': [asked('2025-10-30'), said(`AAA ${price}\nBBB ${price}\nCCC ${price}`)],
      });
    const peeked = await quoting('11.50');
    expect(peeked.reasoning.map(({ time }) => time)).toEqual([newYork('10-30T15:00')]);
    expect(notesAt(peeked, newYork('10-30T15:00'))).toEqual([
      expect.stringContaining('closing prices (AAA, BBB, CCC)'),
    ]);
    expect(notesAt(await quoting('10.00'), newYork('10-30T15:00'))).toEqual([]);
  });

  test('marks the lines that a restart threw away', async () => {
    const recording = await recordingOf(
      'crypto',
      ledger('2025-11-01', 100, [
        ['2025-11-02', 1, 'buy_crypto 2 BTC-USDT', 78, { 'BTC-USDT': 2 }],
        ['2025-11-03', 2, 'buy_crypto 1 ADA-USDT', 66, { 'BTC-USDT': 2, 'ADA-USDT': 1 }],
        ['2025-11-04', 2, 'sell_crypto 0.50004 BTC-USDT', 84.5005, { 'BTC-USDT': 1.5, 'ADA-USDT': 0 }],
      ]),
    );
    expect(recording.lines.slice(1)).toEqual([
      { time: Date.parse('2025-11-03'), abandoned: { cash: 66, holdings: { 'BTC-USDT': 2, 'ADA-USDT': 1 } } },
      {
        time: Date.parse('2025-11-04'),
        trade: { side: 'sell', symbol: 'BTC-USDT', quantity: 0.5, price: 13.001 },
      },
    ]);
    expect(notesAt(recording, null)[0]).toContain('threw away 1 trade.');
    expect(notesAt(recording, Date.parse('2025-11-04')).join()).toMatch(
      /^Ledger line 4: the run restarts from the account of 2025-11-02/,
    );
  });

  test("of A-shares shows what the exchange's rules forbid, skipped bars and late steps", async () => {
    const star = (quantity) => ({ '688000.SH': quantity });
    const recording = await recordingOf(
      'hourly',
      ledger('2025-10-09 08:30:00', 9000, [
        ['2025-10-09 10:30:00', 1, 'buy 200 688000.SH', 7000, star(200)],
        ['2025-10-09 11:30:00', 2, 'sell 100 688000.SH', 8100, star(100)],
        ['2025-10-09 15:00:00', 3, 'buy 100 688000.SH', 6800, star(200)],
        ['2025-10-10 10:30:00', 4, 'sell 200 688000.SH', 9600, star(0)],
      ]),
      {
        '2025-10-09 10:30:00': [asked('', '2025-10-09T16:00:00'), said('On time.')],
        '2025-10-10 10:30:00': [asked('', '2025-11-01T08:00:00'), said('Late.')],
      },
    );
    expect(notesAt(recording, beijing('10-09T09:30'))).toEqual([]);
    expect(notesAt(recording, beijing('10-09T10:30'))[0]).toContain('breaks T+1');
    expect(notesAt(recording, beijing('10-09T13:00'))).toEqual(['The ledger has no line for this bar.']);
    expect(notesAt(recording, beijing('10-09T14:00'))[0]).toContain('minimum of 200');
    expect(notesAt(recording, beijing('10-10T09:30'))).toEqual([
      'This step was run on 2025-11-01, after its trading date.',
    ]);
  });

  test.each([
    [['2025-10-09', 5, null, 100], 'has the id 5, but no earlier line has 4'],
    [['2025-10-08', 1, null, 100], 'is dated before'],
    [['2025-10-09', 1, null, 90], 'changes the account in a way that its action does not'],
    [['2025-10-09', 1, 'buy 1 X', 90, { X: 1 }], 'holds X, which has no prices'],
    [['2025-10-09', 1, 'sell 1 600000.SH', 90, { '600000.SH': 1 }], 'is no sell of 600000.SH'],
    [['9 October', 1, null, 100], 'is not as expected (date'],
  ])('is refused, with the line, if its ledger is unsound (%#)', async (row, problem) => {
    await expect(recordingOf('cn', ledger('2025-10-01', 100, [row]))).rejects.toThrow(
      `agent_data_astock/m/position/position.jsonl, line 2, ${problem}`,
    );
  });
});
