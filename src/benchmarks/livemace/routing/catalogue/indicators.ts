// Read from the closed bars of the run's market, in today's shares.
import type { Desk } from '../../../../agents/agent';
import type { Bar } from '../../../../market/dataset';
import { localStamp } from '../../../../market/hours';
import { counted, intervalText } from '../../../../text';
import { findTicker, listedTickers } from '../../../common';
import { symbolArgument } from '../../arguments';
import { type Entry, entry, need, type Relevance, ShortHistory, sum, whole } from './entry';
import { correlation, deviation, last, mean, quantile, returnsOf, slope, smoothed } from './series';

const LOOKBACK = 500;
const RANKED = 10;
const LEAST_PERIOD = 2;

const symbol = symbolArgument.max(40);
const periodOf = (usual: number) =>
  whole(LEAST_PERIOD, 200).nullish().describe(`In bars. ${usual} by default`);
const closes = (bars: Bar[]): number[] => bars.map(({ close }) => close);
const typical = ({ high, low, close }: Bar): number => (high + low + close) / 3;
const wilder = (values: number[], period: number): number => last(smoothed(values, period, 1 / period));
const changes = (bars: Bar[]): number[] => bars.slice(1).map(({ close }, place) => close - bars[place].close);

function barsOf(desk: Desk, name: string): Bar[] {
  const bars = findTicker(desk, name)?.history(LOOKBACK);
  need(bars, `There is no symbol "${name}" in this market.`);
  return bars;
}

const tooFew = (who: string, bars: number, needed: number): string =>
  `${who} ${counted(bars, 'closed bar')}, and this needs ${needed}.`;

/** Over the `wanted` period, or else the longest that `bars` allow, down to `least`. */
function overPeriod(
  who: string,
  bars: number,
  wanted: number,
  least: number,
  work: (period: number) => unknown,
): unknown {
  if (bars > wanted) return work(wanted);
  const note = tooFew(who, bars, wanted + 1);
  if (bars <= least) return new ShortHistory(note);
  return new ShortHistory(`${note} The result is for a period of ${bars - 1}.`, work(bars - 1));
}

interface Window {
  period: number;
  /** The last `period` bars. */
  bars: Bar[];
  /** The same, and the one before them. */
  linked: Bar[];
  /** All of the look-back, for an average that never forgets. */
  all: Bar[];
  desk: Desk;
}

function indicator(
  name: string,
  relevance: Relevance,
  usual: number,
  about: string,
  work: (window: Window) => unknown,
): Entry {
  return entry(name, relevance, about, { symbol, period: periodOf(usual) }, (input, desk) => {
    const all = barsOf(desk, input.symbol);
    return overPeriod(`${input.symbol} has`, all.length, input.period ?? usual, LEAST_PERIOD, (period) =>
      work({ period, bars: all.slice(-period), linked: all.slice(-period - 1), all, desk }),
    );
  });
}

export const indicators = (): Entry[] => [
  entry(
    'get_market_clock',
    4,
    `The market's time, the length of its bars, the symbols that cannot be traded now, and how many closed bars (up to ${LOOKBACK}) every trading symbol has.`,
    {},
    (_, desk) => {
      const { market, broker } = desk;
      const listed = market.tickers.filter(({ price }) => !Number.isNaN(price));
      return {
        time: localStamp(market.time, market.calendar.barMs, broker.terms.venue.zone),
        bar: intervalText(market.calendar.barMs),
        not_tradable: listed.filter((one) => !one.trading || broker.stoppage(one)).map((one) => one.symbol),
        closed_bars: Math.min(LOOKBACK, ...listedTickers(desk).map(({ closedBars }) => closedBars)),
      };
    },
  ),
  entry(
    'rank_returns',
    4,
    `Ranks the market's symbols by their return over the last bars, and gives the best and worst ${RANKED}.`,
    { period: periodOf(24) },
    (input, desk) => {
      const tickers = listedTickers(desk);
      const longest = Math.max(0, ...tickers.map(({ closedBars }) => closedBars));
      return overPeriod('The longest history has', longest, input.period ?? 24, 1, (period) => {
        const ranked = tickers
          .filter(({ closedBars }) => closedBars > period)
          .map((ticker) => {
            const prices = closes(ticker.history(period + 1));
            return { symbol: ticker.symbol, percent: 100 * (last(prices) / prices[0] - 1) };
          })
          .sort((a, b) => b.percent - a.percent);
        return ranked.filter((_, place) => place < RANKED || place >= ranked.length - RANKED);
      });
    },
  ),
  indicator(
    'moving_averages',
    4,
    20,
    "The simple and exponential moving averages of a symbol's closes.",
    ({ bars, all, period }) => ({
      simple: mean(closes(bars)),
      exponential: last(smoothed(closes(all), period)),
    }),
  ),
  indicator(
    'relative_strength_index',
    4,
    14,
    "Wilder's relative strength index of a symbol, from 0 to 100.",
    ({ all, period }) => {
      const moves = wilder(changes(all).map(Math.abs), period);
      need(moves > 0, 'The price has not moved.');
      return (
        (100 *
          wilder(
            changes(all).map((change) => Math.max(change, 0)),
            period,
          )) /
        moves
      );
    },
  ),
  indicator(
    'realised_volatility',
    4,
    30,
    "The sample deviation of a symbol's returns in percent, for a bar and for a year.",
    ({ linked, desk }) => {
      const bar = 100 * deviation(returnsOf(closes(linked)));
      return { bar, year: bar * Math.sqrt(desk.market.calendar.barsPerYear) };
    },
  ),
  indicator(
    'bollinger_bands',
    4,
    20,
    "A symbol's mean close, with bands two deviations above and below it.",
    ({ bars, period }) => {
      const middle = mean(closes(bars));
      const width = 2 * deviation(closes(bars)) * Math.sqrt((period - 1) / period);
      return { lower: middle - width, middle, upper: middle + width };
    },
  ),
  entry(
    'macd',
    3,
    "The gap between a symbol's exponential averages of 12 and 26 bars, and its signal line of 9.",
    { symbol },
    (input, desk) => {
      const prices = closes(barsOf(desk, input.symbol));
      if (prices.length < 34) return new ShortHistory(tooFew(`${input.symbol} has`, prices.length, 34));
      const [fast, slow] = [smoothed(prices.slice(14), 12), smoothed(prices, 26)];
      const gaps = slow.map((value, place) => fast[place] - value);
      return { macd: last(gaps), signal: last(smoothed(gaps, 9)) };
    },
  ),
  indicator(
    'average_true_range',
    3,
    14,
    "Wilder's average true range: how far a symbol moves in a bar, gaps included.",
    ({ all, period }) =>
      wilder(
        all
          .slice(1)
          .map(({ high, low }, place) => Math.max(high, all[place].close) - Math.min(low, all[place].close)),
        period,
      ),
  ),
  indicator(
    'price_channel',
    3,
    20,
    "A symbol's highest high and lowest low, and where its last close lies between them from 0 to 100 (the fast stochastic).",
    ({ bars }) => {
      const high = Math.max(...bars.map((bar) => bar.high));
      const low = Math.min(...bars.map((bar) => bar.low));
      return { high, low, stochastic: high > low ? (100 * (last(bars).close - low)) / (high - low) : null };
    },
  ),
  indicator(
    'volume_weighted_price',
    3,
    24,
    "A symbol's typical price over its last bars, weighted by volume.",
    ({ bars }) => {
      const volume = sum(bars.map((bar) => bar.volume));
      need(volume > 0, 'These bars have no volume.');
      return sum(bars.map((bar) => typical(bar) * bar.volume)) / volume;
    },
  ),
  indicator(
    'on_balance_volume',
    3,
    20,
    "The volume of a symbol's rising bars less that of its falling bars.",
    ({ bars, linked }) => sum(changes(linked).map((change, place) => Math.sign(change) * bars[place].volume)),
  ),
  indicator(
    'price_drawdown',
    3,
    100,
    "The deepest fall of a symbol's close from a peak, and its fall now, in percent.",
    ({ bars }) => {
      let peak = 0;
      const falls = closes(bars).map((close) => {
        peak = Math.max(peak, close);
        return 100 * (1 - close / peak);
      });
      return { deepest: Math.max(...falls), now: last(falls) };
    },
  ),
  indicator(
    'value_at_risk',
    3,
    100,
    "The fifth percentile of a symbol's returns in a bar, and the mean of those at or below it, in percent.",
    ({ linked }) => {
      const returns = returnsOf(closes(linked)).map((value) => 100 * value);
      const percentile = quantile(returns, 0.05);
      return { percentile, shortfall: mean(returns.filter((value) => value <= percentile)) };
    },
  ),
  entry(
    'pair_correlation',
    3,
    "The correlation of two symbols' returns over the bars that both have, and the beta of the first to the second.",
    { symbol, other: symbol, period: periodOf(30) },
    (input, desk) => {
      const others = new Map(barsOf(desk, input.other).map(({ time, close }) => [time, close]));
      const both = barsOf(desk, input.symbol).filter(({ time }) => others.has(time));
      // Any two returns are in perfect correlation.
      return overPeriod('They share', both.length, input.period ?? 30, 3, (period) => {
        const shared = both.slice(-period - 1);
        const own = returnsOf(closes(shared));
        const theirs = returnsOf(shared.flatMap(({ time }) => others.get(time) ?? []));
        return { correlation: correlation(own, theirs), beta: slope(theirs, own) };
      });
    },
  ),
];
