import { type Bar, type Dataset, type NewsItem, seriesOf } from '../../../market/dataset';
import { DAY_MS } from '../../../market/time';
import { z } from '../../../schema';
import type { Archive } from '../archive';
import {
  benchmarkDataset,
  type Description,
  EVERY_DAY,
  paperWindow,
  price,
  TRADING_DAYS,
} from '../benchmark-dataset';
import { splitHeadline } from './headline';

type Asset = Omit<Description, 'id'>;

const SHARED_NOTES = [
  'There is one price a day and no volume, so each bar is flat.',
  "News has a date but no time, and some of it came after that day's close. Each item counts as published at the end of its day, so it is read on the next row.",
  "Each news item ends in the source's sentiment tag.",
];

function stock(name: string, ...notes: string[]): Asset {
  return {
    name,
    venue: 'us-stocks',
    calendar: TRADING_DAYS,
    // The published figures end a day before the data does.
    windows: [paperWindow('2020-10-01', '2021-05-05')],
    notes: [
      'The company is a survivor, chosen by the authors. Prices appear to be closes adjusted for dividends, so none is paid.',
      'News and filings read as machine summaries, and many news items are about other companies.',
      ...notes,
    ],
  };
}

function coin(name: string, start: string, ...notes: string[]): Asset {
  return {
    name,
    venue: 'crypto-spot',
    calendar: EVERY_DAY,
    windows: [paperWindow(start, '2023-11-05')],
    notes: [
      'The coin is a survivor, chosen by the authors. News is in lower case, with headline and body run together.',
      ...notes,
    ],
  };
}

const ASSETS: Record<string, Asset> = {
  MSFT: stock('Microsoft', 'About 97% of the news is tagged positive.'),
  JNJ: stock('Johnson & Johnson'),
  UVV: stock('Universal Corporation'),
  HON: stock('Honeywell'),
  NFLX: stock('Netflix', "57 trading days are missing. It is not among the paper's assets."),
  BTC: coin('Bitcoin', '2023-04-05'),
  ETH: coin(
    'Ether',
    '2023-04-03',
    "30 days of the paper's window are missing, so some returns span several days.",
  ),
};

const texts = z.array(z.string()).nullish();
const fileSchema = z.record(
  z.iso.date(),
  z.object({ prices: price, news: texts, '10k': texts, '10q': texts }),
);
const KINDS = [
  ['news', 'news'],
  ['10q', '10-Q'],
  ['10k', '10-K'],
] as const;

function convertAsset(archive: Archive, symbol: string, { name, notes, ...asset }: Asset): Dataset {
  const path = `data/${symbol.toLowerCase()}.json`;
  const rows = archive.json(path, fileSchema);
  const bars: Bar[] = [];
  const news: NewsItem[] = [];
  for (const date of Object.keys(rows).sort()) {
    const time = Date.parse(date);
    const close = rows[date].prices;
    bars.push({ time, open: close, high: close, low: close, close, volume: 0 });
    for (const [field, kind] of KINDS)
      for (const text of new Set(rows[date][field]))
        if (text.trim())
          news.push({ time: time + DAY_MS - 1, kind, symbols: [symbol], ...splitHeadline(text) });
  }
  if (bars.length === 0) throw archive.fault(path, 'holds no prices');
  const description = {
    ...asset,
    id: `investorbench-${symbol.toLowerCase()}`,
    name: `InvestorBench: ${name}`,
    notes: [...notes, ...SHARED_NOTES],
  };
  return benchmarkDataset('investorbench', description, {
    series: [{ ...seriesOf(symbol, bars), name }],
    news,
  });
}

export function convertInvestorBench(archive: Archive): Dataset[] {
  return Object.entries(ASSETS).map(([symbol, asset]) => convertAsset(archive, symbol, asset));
}
