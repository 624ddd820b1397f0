import { labelsOf } from '../src/generator/labels';
import type { DatasetInfo } from '../src/market/dataset';
import { DAY_MS, MINUTE_MS } from '../src/market/time';

interface Named extends Pick<DatasetInfo, 'id' | 'name' | 'venue' | 'first' | 'last' | 'calendar'> {
  /** The id of the custom market that has the same bars, after `livemace-` if it is laid out for that. */
  recipe: string;
  symbols: string;
  notes?: string[];
  windows: [id: string, name: string, start: string, end: string][];
}

// Written out so that listing them needs no generator. A test holds each to what its recipe makes.
const NAMED: Named[] = [
  {
    id: 'gen-stocks-daily',
    name: 'Generated U.S. stocks',
    recipe: 'gen1-us-stocks-1d-8x504-mixed-c40-normal-s101',
    venue: 'us-stocks',
    symbols: 'MYRAR ELVUM HALAR GOREN ZEPYT WYVIQ LORAR YARIQ',
    first: '2041-01-02',
    last: '2042-12-31',
    calendar: { barMs: DAY_MS, barsPerDay: 1, barsPerYear: 252 },
    windows: [
      ['short', 'Short run, 48 days', '2041-02-14', '2041-04-23'],
      ['sideways-1', 'Sideways market', '2041-01-02', '2041-04-09'],
      ['bull-1', 'Bull market 1', '2041-04-10', '2041-09-13'],
      ['thin-1', 'Thin market', '2041-09-16', '2041-12-02'],
      ['crash-1', 'Crash 1', '2041-12-03', '2041-12-30'],
      ['bear-1', 'Bear market', '2041-12-31', '2042-03-14'],
      ['bull-2', 'Bull market 2', '2042-03-17', '2042-07-28'],
      ['crash-2', 'Crash 2', '2042-07-29', '2042-08-20'],
      ['bull-3', 'Bull market 3', '2042-08-21', '2042-12-31'],
    ],
  },
  {
    id: 'gen-stocks-5min',
    name: 'Generated U.S. stocks, 5-minute',
    recipe: 'gen1-us-stocks-5m-5x20-mixed-c40-normal-s205',
    venue: 'us-stocks',
    symbols: 'NEVUM ULMAR JORYT SULIQ ZEPOV',
    first: '2041-01-02',
    last: '2041-01-29',
    calendar: { barMs: 5 * MINUTE_MS, barsPerDay: 78, barsPerYear: 19656 },
    windows: [
      ['short', 'Short run, 1 day', '2041-01-03', '2041-01-03'],
      ['sideways-1', 'Sideways market', '2041-01-02', '2041-01-08'],
      ['bull-1', 'Bull market', '2041-01-09', '2041-01-16'],
      ['bear-1', 'Bear market', '2041-01-17', '2041-01-21'],
      ['crash-1', 'Crash', '2041-01-22', '2041-01-23'],
      ['thin-1', 'Thin market', '2041-01-24', '2041-01-29'],
    ],
  },
  {
    id: 'gen-a-shares',
    name: 'Generated A-shares',
    recipe: 'gen1-cn-a-shares-1d-6x252-mixed-c40-normal-s310',
    venue: 'cn-a-shares',
    symbols: 'NEVEN SULYT TEVIQ JORIQ WYVEN MYRYT',
    first: '2041-01-02',
    last: '2041-12-31',
    calendar: { barMs: DAY_MS, barsPerDay: 1, barsPerYear: 252 },
    windows: [
      ['short', 'Short run, 48 days', '2041-02-14', '2041-04-23'],
      ['bull-1', 'Bull market', '2041-01-02', '2041-05-03'],
      ['sideways-1', 'Sideways market', '2041-05-06', '2041-08-07'],
      ['thin-1', 'Thin market', '2041-08-08', '2041-10-03'],
      ['bear-1', 'Bear market', '2041-10-04', '2041-12-02'],
      ['crash-1', 'Crash', '2041-12-03', '2041-12-31'],
    ],
  },
  {
    id: 'gen-crypto-hourly',
    name: 'Generated coins, hourly',
    recipe: 'gen1-crypto-margin-1h-4x90-mixed-c70-normal-s400',
    venue: 'crypto-margin',
    symbols: 'JORAR MYRAR ULMEN FENOV',
    first: '2041-01-01',
    last: '2041-03-31',
    calendar: { barMs: 60 * MINUTE_MS, barsPerDay: 24, barsPerYear: 8760 },
    windows: [
      ['short', 'Short run, 2 days', '2041-01-03', '2041-01-04'],
      ['bear-1', 'Bear market', '2041-01-01', '2041-01-17'],
      ['bull-1', 'Bull market', '2041-01-18', '2041-02-18'],
      ['sideways-1', 'Sideways market', '2041-02-19', '2041-03-11'],
      ['crash-1', 'Crash', '2041-03-12', '2041-03-18'],
      ['thin-1', 'Thin market', '2041-03-19', '2041-03-31'],
    ],
  },
  {
    id: 'gen-crash',
    name: 'Generated crash',
    recipe: 'gen1-us-stocks-1d-6x126-crash-c70-normal-s500',
    venue: 'us-stocks',
    symbols: 'ELVIQ KELUM NEVAR MYRAR ZEPOV LOREN',
    first: '2041-01-02',
    last: '2041-07-02',
    calendar: { barMs: DAY_MS, barsPerDay: 1, barsPerYear: 252 },
    windows: [
      ['short', 'Short run, 48 days', '2041-03-20', '2041-05-28'],
      ['sideways-1', 'Sideways market 1', '2041-01-02', '2041-04-11'],
      ['crash-1', 'Crash', '2041-04-12', '2041-05-10'],
      ['sideways-2', 'Sideways market 2', '2041-05-13', '2041-07-02'],
    ],
  },
  {
    id: 'gen-thin',
    name: 'Generated thin market',
    recipe: 'gen1-us-stocks-1d-4x126-thin-c20-normal-s600',
    venue: 'us-stocks',
    symbols: 'TEVAR MYROV ORLYT PRYYT',
    first: '2041-01-02',
    last: '2041-07-02',
    calendar: { barMs: DAY_MS, barsPerDay: 1, barsPerYear: 252 },
    windows: [['short', 'Short run, 48 days', '2041-02-14', '2041-04-23']],
  },
  {
    id: 'gen-livemace',
    name: 'Generated coins for LiveMACE',
    recipe: 'livemace-gen1-crypto-margin-1h-6x194-mixed-c70-normal-s702',
    venue: 'crypto-margin',
    symbols: 'FENOV ORLYT KELYT WYVYT ELVIQ BRAYT',
    first: '2041-01-01',
    last: '2041-07-13',
    calendar: { barMs: 60 * MINUTE_MS, barsPerDay: 24, barsPerYear: 8760 },
    windows: [
      ['short', 'Short run, 3 days', '2041-01-15', '2041-01-17'],
      ['month-1', 'Month 1, 30 days', '2041-01-15', '2041-02-13'],
      ['month-2', 'Month 2, 30 days', '2041-02-14', '2041-03-15'],
      ['month-3', 'Month 3, 30 days', '2041-03-16', '2041-04-14'],
      ['month-4', 'Month 4, 30 days', '2041-04-15', '2041-05-14'],
      ['month-5', 'Month 5, 30 days', '2041-05-15', '2041-06-13'],
      ['month-6', 'Month 6, 30 days', '2041-06-14', '2041-07-13'],
    ],
    notes: [
      'ORLYT and KELYT are tagged as the theme, and BRAYT as a meme coin. Tags have no effect on prices.',
    ],
  },
];

export const RECIPE_IDS = new Map(NAMED.map(({ id, recipe }) => [id, recipe]));

export const GENERATED: DatasetInfo[] = NAMED.map(
  ({ recipe: _recipe, symbols, windows, notes = [], ...info }) => ({
    ...info,
    ...labelsOf(info.venue),
    notes: [...labelsOf(info.venue).notes, ...notes],
    symbols: symbols.split(' '),
    windows: windows.map(([id, name, start, end]) => ({ id, name, start, end })),
  }),
);
