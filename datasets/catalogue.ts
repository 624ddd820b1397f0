import type { Calendar, DatasetInfo, NamedWindow } from '../src/market/dataset';
import { DAY_MS } from '../src/market/time';
import { GENERATED } from './generated';

const TRADING_DAYS: Calendar = { barMs: DAY_MS, barsPerDay: 1, barsPerYear: 252 };

const SHARED_WINDOWS: NamedWindow[] = [
  { id: 'autumn-2008', name: 'Autumn 2008', start: '2008-09-02', end: '2008-10-31' },
  { id: 'dot-com-bust', name: 'Dot-com bust', start: '2000-03-27', end: '2002-10-09' },
  { id: 'crisis-2008', name: '2008 crisis', start: '2008-01-02', end: '2008-12-31' },
  { id: 'recovery', name: '2009 recovery', start: '2009-03-10', end: '2010-04-23' },
];

/** Saved runs point at these by id, so an id's bars never change: new data gets a new id. */
export const BUILT_IN: DatasetInfo[] = [
  {
    id: 'us-tech',
    name: 'U.S. tech stocks',
    origin: 'real',
    venue: 'us-stocks',
    symbols: ['AAPL', 'MSFT', 'IBM', 'GOOG', 'FB'],
    first: '2000-03-01',
    last: '2013-03-01',
    calendar: TRADING_DAYS,
    source: 'Quandl WIKI Prices, as shipped in the package bokeh-sampledata 2026.3 by the Bokeh contributors',
    licence: 'BSD-3-Clause package; it records these prices as public domain',
    notes: [
      'Prices are as quoted at the time. Splits and dividends are read from the adjusted close.',
      'All five companies are survivors, picked with hindsight. GOOG lists in August 2004 and FB in May 2012.',
      'GOOG volume is divided by 1.998, because the source restates it for a split in 2014.',
      'Current models were trained after these dates and may remember them.',
    ],
    windows: [
      ...SHARED_WINDOWS,
      { id: 'dividend-and-split', name: 'MSFT dividend, AAPL split', start: '2004-11-01', end: '2005-03-31' },
    ],
  },
  {
    id: 'sp500',
    name: 'S&P 500 index',
    origin: 'real',
    venue: 'us-stocks',
    symbols: ['SPX'],
    first: '2000-01-03',
    last: '2020-04-17',
    calendar: TRADING_DAYS,
    source: 'Yahoo Finance, as shipped in the package vega-datasets 3.3.1 by the Vega project',
    licence: 'BSD-3-Clause package; it states no separate terms for this file',
    notes: [
      'The index trades as if it were a share priced at its level. It pays no dividends.',
      'Volume is that of the whole market, so the modelled book is very deep.',
      'Until 2005 the open mostly repeats the previous close.',
      'Current models were trained after these dates and may remember them.',
    ],
    windows: [
      ...SHARED_WINDOWS,
      { id: 'crash-2020', name: '2020 crash', start: '2020-02-19', end: '2020-04-17' },
    ],
  },
  ...GENERATED,
];
