import { describe, expect, test } from 'vitest';
import { load, stamped } from './testing/imports';

const DAY = 86_400_000;
const times = (list, options) => load({ 'X.csv': stamped(list) }, options);
const every = (start, minutes, count) =>
  Array.from({ length: count }, (_, at) =>
    new Date(Date.parse(`${start}Z`) + at * minutes * 60_000).toISOString().slice(0, 16),
  );
/** Across a weekend on which New York's clocks go forward. */
const MARCH = ['2024-03-06', '2024-03-07', '2024-03-08', '2024-03-11', '2024-03-12'];
const sessions = (from, minutes, count) => MARCH.flatMap((day) => every(`${day}T${from}`, minutes, count));
const NEW_YORK = { timeZone: 'America/New_York' };

test.each([
  ['daily stock bars', MARCH, {}, [DAY, 1, 252]],
  ['a Friday and a Monday', ['2024-03-08', '2024-03-11'], {}, [DAY, 1, 252]],
  ['one row', ['2024-03-08'], {}, [DAY, 1, 252]],
  ['daily bars that trade at weekends', every('2024-03-06T00:00', 1440, 7), {}, [DAY, 1, 365]],
  ['a few days on a crypto venue', MARCH.slice(0, 3), { venue: 'crypto-spot' }, [DAY, 1, 365]],
  ['15-minute stock bars', sessions('09:30', 15, 26), NEW_YORK, [900_000, 26, 6552]],
  ['part of one session', every('2024-03-06T14:30', 15, 3), {}, [900_000, 26, 6552]],
  ['extended hours, which pass midnight UTC', sessions('04:00', 60, 16), NEW_YORK, [3_600_000, 16, 4032]],
  [
    'hours after a short first bar',
    MARCH.flatMap((day) => [`${day}T09:30`, ...every(`${day}T10:00`, 60, 6)]),
    {},
    [3_600_000, 7, 1764],
  ],
  ['minutes round the clock', every('2024-03-06T00:00', 1, 10_000), {}, [60_000, 1440, 525_600]],
  [
    'currencies, which open on Sunday evening',
    [...every('2024-03-03T22:00', 60, 120), ...every('2024-03-10T22:00', 60, 120)],
    {},
    [3_600_000, 24, 6048],
  ],
  ['weeks, one after a holiday', ['2024-01-08', '2024-01-16', '2024-01-22'], {}, [7 * DAY, 52 / 252, 52]],
  ['months', ['2024-01-31', '2024-02-29', '2024-03-28'], {}, [30 * DAY, 12 / 252, 12]],
  ['corrected figures', sessions('09:30', 15, 26), { barsPerDay: 20, daysPerYear: 250 }, [900_000, 20, 5000]],
  ['a corrected interval', ['2024-01-08', '2024-01-15'], { interval: '1d' }, [DAY, 1, 252]],
])('the calendar of %s', async (_, list, options, [barMs, barsPerDay, barsPerYear]) => {
  expect((await times(list, options)).calendar).toEqual({ barMs, barsPerDay, barsPerYear });
});

describe('a daily bar is at midnight UTC of its trading date', () => {
  const seconds = (...stamps) => stamps.map((stamp) => Date.parse(stamp) / 1000);
  test.each([
    ['New York midnight', ['2024-03-08 00:00:00-05:00', '2024-03-11 00:00:00-04:00']],
    ['Shanghai midnight', ['2024-03-08T00:00+08:00', '2024-03-11T00:00+08:00']],
    ['the close, with no zone', ['2024-03-08 16:00', '2024-03-11 16:00']],
    ['the New York open in seconds', seconds('2024-03-08T14:30Z', '2024-03-11T13:30Z')],
    ['the New York close in seconds', seconds('2024-03-08T21:00Z', '2024-03-11T20:00Z')],
    ['Shanghai midnight in seconds', seconds('2024-03-07T16:00Z', '2024-03-10T16:00Z')],
    ['the evening open of currencies', seconds('2024-03-07T22:00Z', '2024-03-10T21:00Z')],
  ])('stamped at %s', async (_, list) =>
    expect((await times(list)).stamps).toEqual(['2024-03-08', '2024-03-11']),
  );

  test('in the zone that the user names', async () => {
    const list = seconds('2024-03-05T11:00Z', '2024-03-06T11:00Z');
    expect((await times(list, { timeZone: 'Pacific/Auckland' })).stamps).toEqual([
      '2024-03-06',
      '2024-03-07',
    ]);
    expect((await times(seconds('2024-03-05', '2024-03-06'), NEW_YORK)).stamps).toEqual([
      '2024-03-05',
      '2024-03-06',
    ]);
  });
});

test('times without a zone are UTC unless the user names one', async () => {
  const list = ['2024-07-01 09:30', '2024-07-01 09:45'];
  expect((await times(list)).stamps).toEqual(['2024-07-01T09:30', '2024-07-01T09:45']);
  expect((await times(list, NEW_YORK)).stamps).toEqual(['2024-07-01T13:30', '2024-07-01T13:45']);
});

test('the hour that comes twice in autumn makes two bars', async () => {
  const list = ['00:00', '01:00', '01:00', '02:00'].map((clock) => `2024-11-03 ${clock}`);
  expect((await times(list, NEW_YORK)).stamps).toEqual(every('2024-11-03T04:00', 60, 4));
});

test('mixed intervals are refused, but a thinly traded symbol is not', async () => {
  const minutes = stamped(every('2024-03-06T15:00', 5, 6));
  await expect(load({ 'A.csv': minutes, 'B.csv': stamped(MARCH) })).rejects.toThrow(
    'A.csv has A in bars of 5 minutes, but B.csv has B in bars of 1 day',
  );
  await expect(
    load({ 'A.csv': minutes, 'B.csv': stamped(every('2024-03-06T15:00', 60, 3)) }),
  ).rejects.toThrow('bars of 1 hour');
  await expect(
    times([...every('2024-01-01T00:00', 1440, 20), ...every('2024-03-06T15:00', 5, 60)]),
  ).rejects.toThrow('mixed with daily bars');
  await expect(times(['2024-03-04', '2024-03-05', ...every('2024-03-06T15:00', 5, 3)])).rejects.toThrow(
    'mixed with daily bars',
  );
  const thin = stamped(['15:00', '15:10', '15:25', '15:45'].map((clock) => `2024-03-06 ${clock}`));
  expect((await load({ 'A.csv': minutes, 'B.csv': thin })).calendar.barMs).toBe(300_000);
});

test.each([
  [MARCH, '1h', 'its rows have dates but no times'],
  [MARCH, '1w', 'its bars are as little as 1 day apart'],
  [sessions('09:30', 15, 26), '1h', 'its bars are as little as 15 minutes apart'],
  [sessions('09:30', 15, 26), '5m', 'its bars are 15 minutes apart'],
])('a corrected interval must fit (case %#)', (list, interval, cause) =>
  expect(times(list, { interval })).rejects.toThrow(cause),
);
