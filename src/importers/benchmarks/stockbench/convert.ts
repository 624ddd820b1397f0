import { type Dataset, type Series, seriesOf } from '../../../market/dataset';
import type { Archive } from '../archive';
import { benchmarkDataset, type Description, paperWindow, TRADING_DAYS } from '../benchmark-dataset';
import { readBars } from './bars';
import { readDividends, readShareCount } from './company';
import { readNews } from './news';

/** In the order in which the benchmark executes orders. */
export const COMPANIES: Record<string, string> = {
  GS: 'Goldman Sachs',
  MSFT: 'Microsoft',
  HD: 'Home Depot',
  V: 'Visa',
  SHW: 'Sherwin-Williams',
  CAT: 'Caterpillar',
  MCD: "McDonald's",
  UNH: 'UnitedHealth Group',
  AXP: 'American Express',
  AMGN: 'Amgen',
  TRV: 'Travelers',
  CRM: 'Salesforce',
  JPM: 'JPMorgan Chase',
  IBM: 'IBM',
  HON: 'Honeywell',
  BA: 'Boeing',
  AMZN: 'Amazon',
  AAPL: 'Apple',
  PG: 'Procter & Gamble',
  JNJ: 'Johnson & Johnson',
};

const DESCRIPTION: Description = {
  id: 'stockbench',
  name: 'StockBench: 20 Dow stocks',
  venue: 'us-stocks',
  calendar: TRADING_DAYS,
  notes: [
    'All twenty are large survivors, chosen by the authors. Prices are not adjusted for dividends, which are paid in cash.',
    'Every stock lacks 10 and 13 January 2025, and all but GS, MSFT, HD and V lack 11 to 19 February. News is thin before March.',
    "News times are true UTC. The source's Finnhub times are eight hours ahead.",
    "The source's market value, P/E, yield and 52-week range come from a later date, and are left out. Only a share count is estimated from them, where the stock pays a dividend.",
    "The paper's rising market runs to August, but the data ends in July.",
  ],
  windows: [
    paperWindow('2025-03-03', '2025-06-30'),
    { id: 'falling', name: 'Falling market', start: '2025-01-02', end: '2025-04-30' },
    { id: 'rising', name: 'Rising market', start: '2025-05-01', end: '2025-07-31' },
  ],
};

export async function convertStockBench(archive: Archive): Promise<Dataset[]> {
  const series: Series[] = [];
  for (const [symbol, name] of Object.entries(COMPANIES)) {
    const bars = await readBars(archive, symbol);
    const sharesOutstanding = readShareCount(archive, symbol);
    series.push({
      ...seriesOf(symbol, bars, readDividends(archive, symbol, bars)),
      name,
      ...(sharesOutstanding && { sharesOutstanding }),
    });
  }
  const news = readNews(archive, Object.keys(COMPANIES));
  return [benchmarkDataset('stockbench', DESCRIPTION, { series, news })];
}
