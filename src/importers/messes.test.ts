import { describe, expect, test } from 'vitest';
import { isoDate } from '../market/time';
import { HEADER, load, stamped } from './testing/imports';

const BAR = ['2024-01-15 1000.5 1200 990.25 1100 12000'];
const ROW = '2024-01-15,1000.5,1200,990.25,1100,12000';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  [
    'semicolons and decimal commas',
    'Date;Open;High;Low;Close;Volume\n15.01.2024;1.000,5;1200;990,25;1100;12.000',
  ],
  [
    'tabs and spaces between thousands',
    'Date\tOpen\tHigh\tLow\tClose\tVolume\n2024-01-15\t1 000,5\t1\u202f200\t990,25\t1100\t12 000',
  ],
  ['a byte-order mark and Windows line ends', `\ufeff${HEADER}\r\n${ROW}\r\n`],
  ['old Mac line ends', `${HEADER}\r${ROW}\r`],
  ['UTF-16', utf16(`\ufeff${HEADER}\r\n${ROW}`)],
  ['UTF-16 with no mark', utf16(`${HEADER}\n${ROW}`)],
  ['big-endian UTF-16', utf16(`\ufeff${HEADER}\n${ROW}`).swap16()],
  [
    'GBK',
    Buffer.concat([
      Buffer.from('c8d5c6da2cbfaac5cc2cd7eeb8df2cd7eeb5cd2ccad5c5cc', 'hex'),
      Buffer.from(`,Volume\n${ROW}`),
    ]),
  ],
  [
    'Windows-1252',
    Buffer.from(
      'Datum,Eröffnung,Hoch,Tief,Schluss,Volumen\n2024-01-15,£1000.5,£1200,£990.25,£1100,12000',
      'latin1',
    ),
  ],
  [
    'Windows-1252 with a no-break space before each euro sign',
    Buffer.from(
      'Date;Open;High;Low;Close;Volume\n15/01/2024;1000,5\xa0\x80;1200\xa0\x80;990,25\xa0\x80;1100\xa0\x80;12000',
      'latin1',
    ),
  ],
  ['a title that names columns too', `Stock,Price,Open,High,Low,Volume\n${HEADER}\n${ROW}`],
  [
    'other letter case and padding',
    ` DATE , open ,HIGH, Low (USD),close_price, VOLUME\n${ROW.replaceAll(',', ' , ')}`,
  ],
  [
    'a title, blank rows and a footer',
    `Prices, daily; from my broker\nExported,2024-02-01\n\n${HEADER}\n,,,,,\n${ROW}\n\nSource: my broker`,
  ],
  ['a line that names the separator', `sep=;\n${`${HEADER}\n${ROW}`.replaceAll(',', ';')}`],
  ['currency signs and thousands', `${HEADER}\n2024-01-15, "$1,000.50","US$ 1,200",990.25 €,1'100,"12,000"`],
  ['an unnamed column of dates', `,Open,High,Low,Close,Volume\n${ROW}`],
  ['trailing commas', `${HEADER},\n${ROW},,`],
  ['rows of units and totals', `${HEADER}\n,USD,USD,USD,USD,shares\n${ROW}\nTotal,,,,,12000`],
  ['no header', ROW],
  ['a repeated header and row', `${HEADER}\n${ROW}\n${HEADER}\n${ROW}`],
])('reads %s', async (_, content) => expect((await load({ 'X.csv': content })).bars).toEqual(BAR));

test('a clean file gives no warnings, whichever way it runs', async () => {
  expect(await load({ 'X.csv': stamped(['2024-01-04', '2024-01-03', '2024-01-02']) })).toMatchObject({
    stamps: ['2024-01-02', '2024-01-03', '2024-01-04'],
    warnings: '',
  });
});

test('a symbol is one symbol however it is typed, and a company name is none', async () => {
  const typed = await load({
    'all.csv': ['Date,Symbol,Close', '2024-01-02,AAA,5', '2024-01-03,aaa,6', '2024-01-04,ＡＡＡ,7'],
  });
  expect(typed).toMatchObject({
    symbols: ['AAA'],
    last: '2024-01-04',
    warnings: expect.stringContaining('aaa into AAA'),
  });
  expect((await load({ 'AAPL.csv': ['Date,Name,Close', '2024-01-02,Apple Inc,5'] })).symbols).toEqual([
    'AAPL',
  ]);
});

test('two accents in a row are not Chinese', async () => {
  const text = Buffer.from('Date,Symbol,Close\n2024-01-02,Ação,5', 'latin1');
  expect((await load({ 'X.csv': text })).symbols).toEqual(['Ação']);
});

test.each([
  [['Stock,Price', 'Date,Close']],
  [['Stock,Data', 'Date,Close']],
  [['Stock,Price', 'Exported,2024-02-01', 'Date,Close']],
  [['Stock,Price', 'Date,AAPL']],
])('the header is the last of %j', async (top) => {
  expect(await load({ 'X.csv': [...top, '2024-01-02,5', '2024-01-03,6'] })).toMatchObject({
    symbols: ['X'],
    bars: ['2024-01-02 5 5 5 5 0', '2024-01-03 6 6 6 6 0'],
  });
});

test('names are symbols if a second one comes, however far down', async () => {
  const rows = (name) =>
    Array.from(
      { length: 40 },
      (_, day) => `${isoDate(Date.UTC(2024, 0, 1 + day))},${name},${name.length + day}`,
    );
  const { series } = await load({ 'all.csv': ['Date,Name,Close', ...rows('Apple'), ...rows('Tesla Inc')] });
  expect(series.map(({ symbol, close }) => [symbol, close.length, close[0]])).toEqual([
    ['Apple', 40, 5],
    ['Tesla Inc', 40, 9],
  ]);
  const one = await load({ 'AAPL.csv': ['Date,Name,Close', ...rows('Apple'), 'Source,my broker'] });
  expect(one.symbols).toEqual(['AAPL']);
});

test.each([
  ['10.5 €', 'us-stocks', 'Prices marked € are taken as they stand, not converted, and are shown as USD.'],
  ['HK$10.5', 'us-stocks', 'Prices marked HK$ are taken as they stand, not converted, and are shown as USD.'],
  ['$10.5', 'cn-a-shares', 'Prices marked $ are taken as they stand, not converted, and are shown as CNY.'],
  ['$10.5', 'us-stocks', undefined],
  ['10.5 USDT', 'crypto-spot', undefined],
  ['￥10.5', 'cn-a-shares', undefined],
])('the currency of %s on %s', async (cell, venue, note) => {
  const { notes, series } = await load({ 'X.csv': ['Date,Close', `2024-01-02,${cell}`] }, { venue });
  expect(notes.find((text) => text.includes('marked'))).toBe(note);
  expect(series[0].close[0]).toBe(10.5);
});

test('a symbol that starts late is noted', async () => {
  const { notes } = await load({
    'A.csv': stamped(['2024-01-02', '2024-01-03', '2024-01-04']),
    'B.csv': stamped(['2024-01-03', '2024-01-04']),
  });
  expect(notes[0]).toMatch(/^Some symbols start after the data does: B on 2024-01-03\. Buy and hold/);
});

describe('dates', () => {
  test('a time of day in its own column joins a date that a spreadsheet gave a midnight', async () => {
    const lines = ['Date,Time,Close', '2024-01-02 00:00:00,9:30 AM,5', '2024-01-02 00:00:00,1:30 PM,5'];
    expect((await load({ 'X.csv': lines })).stamps).toEqual(['2024-01-02T09:30', '2024-01-02T13:30']);
  });

  test.each([
    '2024/1/15',
    '20240115',
    '15-Jan-24',
    '"Jan 15, 2024"',
    '"Monday, 15 January 2024"',
    '2024年1月15日',
    '45306',
    '1/15/2024 12:00:00 AM',
  ])('%s is 15 January', async (cell) =>
    expect((await load({ 'X.csv': stamped([cell]) })).stamps).toEqual(['2024-01-15']),
  );

  test('an ambiguous order is asked, in a layout with day-first variants too', async () => {
    const files = { 'X.csv': ['Date,Price,Open,High,Low,Vol.,Change %', '01/02/2024,5,5,6,4,1K,1%'] };
    await expect(load(files)).rejects.toThrow(
      /X\.csv, row 2: the date "01\/02\/2024" is ambiguous.*day or the month.*dateOrder/,
    );
    expect((await load(files, { dateOrder: 'day-first' })).stamps).toEqual(['2024-02-01']);
    expect((await load(files, { dateOrder: 'month-first' })).stamps).toEqual(['2024-01-02']);
  });

  test('evidence far down the file settles the order', async () => {
    const { stamps } = await load({ 'X.csv': stamped([...Array(20_000).fill('12/02/2024'), '13/02/2024']) });
    expect(stamps).toEqual(['2024-02-12', '2024-02-13']);
  });

  test('a date in the other order is a bad row', async () => {
    await expect(load({ 'X.csv': stamped(['13/02/2024', '14/02/2024', '02/15/2024']) })).rejects.toThrow(
      `row 4: "02/15/2024" is not a date in this file's day-first order`,
    );
  });

  test.each([
    [
      ['24-01-15', '24-01-16', '24-01-17'],
      ['2024-01-15', '2024-01-16', '2024-01-17'],
    ],
    [
      ['24/01/17', '24/01/16', '24/01/15'],
      ['2024-01-15', '2024-01-16', '2024-01-17'],
    ],
    [['99-01-15'], ['1999-01-15']],
    [
      ['15/01/24', '16/01/24', '17/01/24'],
      ['2024-01-15', '2024-01-16', '2024-01-17'],
    ],
    [['01/16/24'], ['2024-01-16']],
    [['1/16/24'], ['2024-01-16']],
  ])('%j shows where its year is', async (cells, stamps) =>
    expect((await load({ 'X.csv': stamped(cells) })).stamps).toEqual(stamps),
  );

  test.each([[['24-01-15']], [['31/12/21', '31/12/22', '31/12/23']], [['24-01-01', '24-02-01', '24-03-01']]])(
    '%j does not show where its year is',
    (cells) => expect(load({ 'X.csv': stamped(cells) })).rejects.toThrow(/row 2.*two digits.*"year-first"/),
  );

  test('the option says where a short year is, but does not answer for a long one', async () => {
    const files = { 'X.csv': stamped(['24-01-15']) };
    expect((await load(files, { dateOrder: 'year-first' })).stamps).toEqual(['2024-01-15']);
    expect((await load(files, { dateOrder: 'day-first' })).stamps).toEqual(['2015-01-24']);
    await expect(load({ 'X.csv': stamped(['01/02/2024']) }, { dateOrder: 'year-first' })).rejects.toThrow(
      'the day or the month',
    );
  });

  test('yearly dividends are not taken for three days running', () =>
    expect(
      load({
        'X.csv': stamped(['2021-01-04']),
        'dividends.csv': ['Date,Dividend', '15/05/21,1', '15/05/22,1', '15/05/23,1'],
      }),
    ).rejects.toThrow('"15/05/21" is ambiguous'));

  test('full stops settle nothing: the user is asked', async () => {
    await expect(load({ 'X.csv': stamped(['01.02.2024']) })).rejects.toThrow('"01.02.2024" is ambiguous');
  });
});

describe('numbers', () => {
  const closes = (...cells) => ({
    'X.csv': ['Date;Close', ...cells.map((cell, at) => `2024-01-0${at + 2};${cell}`)],
  });

  test('an ambiguous mark is asked', async () => {
    await expect(load(closes('1.234'))).rejects.toThrow(
      /row 2: the number "1\.234" is ambiguous.*decimalMark/,
    );
    expect((await load(closes('1.234'), { decimalMark: ',' })).series[0].close[0]).toBe(1234);
    expect((await load(closes('1.234'), { decimalMark: '.' })).series[0].close[0]).toBe(1.234);
  });

  test('another cell settles it', async () => {
    expect([...(await load(closes('1.234', '999,5'))).series[0].close]).toEqual([1234, 999.5]);
    expect([...(await load(closes('1,234', '0,999'))).series[0].close]).toEqual([1.234, 0.999]);
    expect([...(await load(closes('1,234', '999.5'))).series[0].close]).toEqual([1234, 999.5]);
  });
});

describe('missing columns', () => {
  test('closes alone make flat bars with no volume, and notes say so', async () => {
    const { bars, notes } = await load({ 'X.csv': ['Date,Close', '2024-01-02,5', '2024-01-03,6'] });
    expect(bars).toEqual(['2024-01-02 5 5 5 5 0', '2024-01-03 6 6 6 6 0']);
    expect(notes).toEqual([expect.stringContaining('no opens'), expect.stringContaining('no volume for X')]);
  });

  test("beside full bars, a close is not shown at the others' open", async () => {
    const { bars } = await load({
      'A.csv': ['Date,Close', '2024-01-02,5', '2024-01-03,6'],
      'B.csv': stamped(['2024-01-02', '2024-01-03']),
    });
    expect(bars[1]).toBe('2024-01-03 5 6 5 6 0');
  });
});

describe('bad rows', () => {
  const rows = (...lines) => ({ 'X.csv': ['A title', HEADER, '2024-01-02,5,6,4,5,10', '', ...lines] });

  test.each([
    ['2024-01-03,5,4,6,5,10', 'the high, 4, is below the low, 6'],
    ['2024-01-03,5,6,0,5,10', 'the low is 0, but prices must be positive'],
    ['2024-01-03,-5,6,4,5,10', 'the open is -5, but prices must be positive'],
    ['2024-01-03,5,6,4,5x,10', 'the close "5x" is not a number'],
    ['2024-01-03,5,6,4,1e999,10', 'the close "1e999" is not a number'],
    ['2024-01-03,5,6,4', 'the close is missing'],
    ['2024-01-03,5,6,4,5,-1', 'the volume is -1'],
    ['2024-01-03,5,6,4,5,1,000', 'it has 7 cells where there are 6 columns'],
    ['2024-02-30,5,6,4,5,10', '"2024-02-30" is not a date'],
    ['1.70415E+12,5,6,4,5,10', 'the time "1.70415E+12" was rounded by a spreadsheet'],
    [',5,6,4,5,10', 'it has no date'],
    ['2024-01-03,"5,6,4,5,10', 'a quotation mark is not closed'],
    [
      '2024-01-02,5,6,4,6,10',
      'a conflicting duplicate of X at 2024-01-02: its close is 6, but X.csv, row 3 has 5',
    ],
  ])('%s', (line, cause) => expect(load(rows(line))).rejects.toThrow(`X.csv, row 5: ${cause}`));

  test('many are counted, and may be skipped', async () => {
    const files = rows(...Array(20).fill('2024-01-03,5,4,6,5,10'));
    await expect(load(files)).rejects.toThrow(/^20 rows cannot be imported.*row 12:.*And 12 more/s);
    expect(await load(files, { skipBadRows: true })).toMatchObject({
      stamps: ['2024-01-02'],
      warnings: expect.stringContaining('Skipped 20 bad rows'),
    });
  });

  test('advice goes with a row that stops the import, but not with one that was skipped', async () => {
    const files = rows('2024-01-03,5,4,6,5,10');
    await expect(load(files)).rejects.toThrow('below the low, 6. Correct or remove the row.');
    expect((await load(files, { skipBadRows: true })).warnings).toBe(
      'Skipped 1 bad row.\nX.csv, row 5: the high, 4, is below the low, 6.',
    );
  });

  test('rows keep their numbers past cells of several lines and across pieces of the file', async () => {
    const lines = [
      `${HEADER},Note`,
      ...Array(20_000).fill('2024-01-02,5,6,4,5,10,"a\r\nb"'),
      '2024-01-03,5,4,6,5,10,',
    ];
    await expect(load({ 'X.csv': lines.join('\r\n') })).rejects.toThrow(/^1 row .*row 40002: the high/s);
  });

  test('lesser faults are mended with a warning', async () => {
    const { bars, warnings } = await load(
      rows('2024-01-02,5,6,4,5,10', '2024-01-03,null,null,null,null,null', '2024-01-04,3,6,4,7,10'),
    );
    expect(bars).toEqual(['2024-01-02 5 6 4 5 10', '2024-01-04 3 7 3 7 10']);
    expect(warnings.split('\n').sort()).toEqual([
      'Dropped duplicate rows that repeat others exactly (X.csv, row 5).',
      'Dropped rows whose prices are blank or null (X.csv, row 6).',
      'Widened the high or low to take in an open or close outside them (X.csv, row 7).',
    ]);
  });
});
