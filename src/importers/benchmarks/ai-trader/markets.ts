import { HOUR_MS } from '../../../market/time';
import { type Description, EVERY_DAY, paperWindow, TRADING_DAYS } from '../benchmark-dataset';

/** One of the benchmark's markets, and where its files are under `data/`. */
export interface Market extends Description {
  prices: string;
  runs: string;
  index: { symbol: string; file: string };
  /** The files name a bar by its end rather than its start. */
  labelsEnd?: boolean;
  /** Shares in one unit of the files' volume. */
  volumeLot?: number;
  /** Before this date the runs took one step a day, and were relabelled as hourly afterwards. */
  hourlyFrom?: string;
  /** The symbols that lead the list. The rest follow in the file's order. */
  leaders?: string[];
}

const LAST_BAR = "Each symbol's last bar has only an opening price, so it is flat and has no volume.";
const NO_NEWS =
  'There is no news: the recorded agents searched the web, and what they found was not kept whole.';
const A_SHARES =
  "The authors fixed one list of the SSE 50's members, so all are survivors. No dividends are paid.";

const SSE_50 = { symbol: 'SSE-50', file: 'A_stock/index_daily_sse_50.json' };
const A_SHARE_WINDOWS = [
  paperWindow('2025-10-09', '2025-11-07'),
  { id: 'full', name: 'As recorded', start: '2025-10-09', end: '2025-11-19' },
];

export const MARKETS: Market[] = [
  {
    id: 'ai-trader-us',
    name: 'AI-Trader: NASDAQ-100, hourly',
    venue: 'us-stocks',
    calendar: { barMs: HOUR_MS, barsPerDay: 6, barsPerYear: 1512 },
    windows: [paperWindow('2025-10-01', '2025-11-07')],
    notes: [
      "The authors fixed one list of the NASDAQ-100's members, so all are survivors. Prices are adjusted for dividends, so none is paid.",
      'Bars start at 10:00 ET: the first half hour of each day is missing.',
      'The source revised some prices after the paper, which moves its returns by up to 0.05 points.',
      LAST_BAR,
      NO_NEWS,
    ],
    prices: 'merged.jsonl',
    runs: 'agent_data',
    index: { symbol: 'QQQ', file: 'Adaily_prices_QQQ.json' },
    hourlyFrom: '2025-10-31',
  },
  {
    id: 'ai-trader-cn',
    name: 'AI-Trader: SSE 50, daily',
    venue: 'cn-a-shares',
    calendar: TRADING_DAYS,
    windows: A_SHARE_WINDOWS,
    notes: [
      A_SHARES,
      'The index starts on 30 September, before a holiday and the first bar.',
      LAST_BAR,
      NO_NEWS,
    ],
    prices: 'A_stock/merged.jsonl',
    runs: 'agent_data_astock',
    index: SSE_50,
  },
  {
    id: 'ai-trader-cn-hourly',
    name: 'AI-Trader: SSE 50, hourly',
    venue: 'cn-a-shares',
    calendar: { barMs: HOUR_MS, barsPerDay: 4, barsPerYear: 1008 },
    windows: A_SHARE_WINDOWS,
    notes: [
      A_SHARES,
      'The paper has no hourly A-share results. Its window here is that of the daily ones.',
      "The source names each bar by its end, and counts volume in lots. Here bars go by their start, and volume is in shares. The index moves only at each day's close.",
      'Twelve stocks differ from the daily data, apparently by an adjustment for dividends.',
      LAST_BAR,
      NO_NEWS,
    ],
    prices: 'A_stock/merged_hourly.jsonl',
    runs: 'agent_data_astock_hour',
    index: SSE_50,
    labelsEnd: true,
    volumeLot: 100,
  },
  {
    id: 'ai-trader-crypto',
    name: 'AI-Trader: 10 coins, daily',
    venue: 'crypto-spot',
    calendar: EVERY_DAY,
    windows: [paperWindow('2025-11-02', '2025-11-15')],
    notes: [
      'All ten are survivors, chosen by the authors. The pairs are named in USDT, but the prices are in dollars.',
      "The CD5 index is the authors' basket of BTC, ETH, XRP, SOL and ADA, and covers 1 to 15 November 2025 only. Its highs and lows are taken from its opens and closes.",
      LAST_BAR,
      NO_NEWS,
    ],
    prices: 'crypto/crypto_merged.jsonl',
    runs: 'agent_data_crypto',
    index: { symbol: 'CD5', file: 'crypto/CD5_crypto_index.json' },
    leaders: 'BTC ETH XRP SOL ADA SUI LINK AVAX LTC DOT'.split(' ').map((coin) => `${coin}-USDT`),
  },
];
