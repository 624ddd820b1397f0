import { describe, expect, test } from 'vitest';
import { Newswire } from '../market/newswire';
import { actionsOf, HEADER, load, stamped } from './testing/imports';

describe('end stamps', () => {
  // biome-ignore format: a case reads best on one line
  test.each([
    ['Fridays, one a holiday', ['2024-03-22', '2024-03-28', '2024-04-05'], {}, ['2024-03-18', '2024-03-25', '2024-04-01']],
    ['Sundays round the clock', ['2024-01-07', '2024-01-14'], { venue: 'crypto-spot' }, ['2024-01-01', '2024-01-08']],
    ['month ends', ['2024-01-31', '2024-02-29', '2024-03-28'], {}, ['2024-01-01', '2024-02-01', '2024-03-01']],
    ['quarters, the last unfinished', ['2023-12-31', '2024-03-31', '2024-06-30', '2024-09-30', '2024-12-31', '2025-01-15'], {},
      ['2023-10-01', '2024-01-01', '2024-04-01', '2024-07-01', '2024-10-01', '2025-01-01']],
    ['Mondays said to be ends', ['2024-01-08', '2024-01-15'], { stampedAt: 'end' }, ['2024-01-02', '2024-01-09']],
  ])('%s move to their starts', async (_, dates, options, stamps) =>
    expect(await load({ 'X.csv': stamped(dates) }, options)).toMatchObject({
      stamps,
      warnings: expect.stringContaining(`stampedAt to "start" (X ${dates[0]} to ${stamps[0]})`),
    }),
  );

  test.each([
    ['Mondays, one a holiday', ['2024-01-08', '2024-01-16', '2024-01-22'], {}],
    ['first trading days', ['2024-01-02', '2024-02-01', '2024-03-01'], {}],
    ['Fridays said to be starts', ['2024-01-05', '2024-01-12'], { stampedAt: 'start' }],
  ])('%s stay', async (_, stamps, options) =>
    expect(await load({ 'X.csv': stamped(stamps) }, options)).toMatchObject({ stamps, warnings: '' }),
  );

  test("closes alone stay, and so do Investing.com's Sundays", async () => {
    const closes = await load({ 'X.csv': ['Date,Close', '2024-01-05,5', '2024-01-12,6'] });
    expect(closes.stamps).toEqual(['2024-01-05', '2024-01-12']);
    const sundays = ['Date,Price,Open,High,Low,Change %', '01/14/2024,5,5,6,4,0%', '01/21/2024,5,5,6,4,0%'];
    expect((await load({ 'X.csv': sundays })).stamps).toEqual(['2024-01-14', '2024-01-21']);
  });

  test("a Wednesday's news waits for the next week's open", async () => {
    const dataset = await load({
      'X.csv': stamped(['2024-01-05', '2024-01-12', '2024-01-19']),
      'news.csv': ['time,headline', '2024-01-10 12:00,Up'],
    });
    const wire = new Newswire(dataset, { symbols: ['X'], start: dataset.times[0], seed: 0, delayBars: 0 });
    expect([...dataset.times].map((time) => wire.deliver(time).length)).toEqual([0, 0, 1]);
  });
});

describe('an action within a week', () => {
  const [BEFORE, DURING, AFTER] = ['100,101,99,100', '100,101,49,50', '50,51,49,50'];
  const weeks = (prices, actions, dates = ['2024-01-01', '2024-01-08', '2024-01-15']) =>
    load({
      'X.csv': [HEADER, ...prices.map((bar, at) => `${dates[at]},${bar},10`)],
      'actions.csv': ['Date,Split,Dividend', ...actions],
    });

  test.each([[undefined], [['2024-01-05', '2024-01-12', '2024-01-19']]])(
    'takes effect at its open, which is restated (dates %j)',
    async (dates) => {
      const dataset = await weeks([BEFORE, DURING, AFTER], ['2024-01-10,2:1,'], dates);
      expect(actionsOf(dataset)).toEqual([['2024-01-08', 2, 0]]);
      expect(dataset.bars[1]).toBe('2024-01-08 50 50.5 49 50 10');
    },
  );

  test('may be in the first week or the last', async () => {
    const first = await weeks([DURING, AFTER], ['2024-01-03,2:1,']);
    expect([first.bars[0], actionsOf(first)]).toEqual(['2024-01-01 50 50.5 49 50 10', []]);
    expect(actionsOf(await weeks([BEFORE, DURING], ['2024-01-10,2:1,']))).toEqual([['2024-01-08', 2, 0]]);
  });

  test('restates the low of a reverse split', async () => {
    const { bars } = await weeks([BEFORE, '100,1020,98,1000'], ['2024-01-10,1:10,']);
    expect(bars[1]).toBe('2024-01-08 1000 1020 980 1000 10');
  });

  test('leaves a bar that is already restated, and prices that are already adjusted', async () => {
    const restated = await weeks([BEFORE, AFTER, AFTER], ['2024-01-10,2:1,']);
    expect([restated.bars[1], actionsOf(restated)]).toEqual([
      '2024-01-08 50 51 49 50 10',
      [['2024-01-08', 2, 0]],
    ]);
    expect(actionsOf(await weeks([AFTER, AFTER, AFTER], ['2024-01-10,2:1,']))).toEqual([]);
  });

  test('pays a dividend from before the split on the old shares', async () => {
    // A share at 100 becomes two at 49, with 1 in cash for each.
    const dataset = await weeks([BEFORE, '100,101,48,49'], ['2024-01-09,,2', '2024-01-11,2:1,']);
    expect(actionsOf(dataset)).toEqual([['2024-01-08', 2, 1]]);
    expect(dataset.bars[1]).toBe('2024-01-08 49 49.5 48 49 10');
  });

  test('goes to the next open from a weekend', async () => {
    const dataset = await weeks([BEFORE, '98,99,97,98'], ['2024-01-06,,2']);
    expect([dataset.bars[1], actionsOf(dataset)]).toEqual([
      '2024-01-08 98 99 97 98 10',
      [['2024-01-08', 1, 2]],
    ]);
  });

  test.each([
    ['2024-01-01', '2024-01-08'],
    ['2024-01-05', '2024-01-12'],
  ])('comes before the close that shows it, with closes dated %s and %s', async (first, second) => {
    const dataset = await load({
      'X.csv': ['Date,Close', `${first},100`, `${second},50`],
      'splits.csv': ['Date,Split', '2024-01-10,2:1'],
    });
    expect(actionsOf(dataset)).toEqual([[second, 2, 0]]);
  });

  test('counts once if it is in a column and in a list', async () => {
    const dataset = await load({
      'X.csv': [`${HEADER},Dividend`, `2024-01-01,${BEFORE},10,0`, '2024-01-08,100,101,97,98,10,2'],
      'dividends.csv': ['Date,Dividend', '2024-01-10,2'],
    });
    expect(actionsOf(dataset)).toEqual([['2024-01-08', 1, 2]]);
  });
});
