import { z } from '../../../../schema';
import {
  between,
  type Entry,
  entry,
  need,
  numbers,
  positive,
  range,
  real,
  sum,
  toPlaces,
  whole,
} from './entry';
import { correlation, deviation, mean, normalCdf, quantile, slope, spread } from './series';

const values = numbers;
const pair = { x: numbers, y: numbers };
const weights = z.array(between(0, 1e15)).min(2).max(1000);

/** Equal values share the mean of their places. */
const ranksOf = (list: number[]): number[] =>
  list.map(
    (value) => (list.filter((one) => one < value).length + list.filter((one) => one <= value).length + 1) / 2,
  );

function sharesOf(list: number[]): number[] {
  const total = sum(list);
  need(total > 0, 'The weights add up to nothing.');
  return list.map((weight) => weight / total);
}

export const statistics = (): Entry[] => [
  entry(
    'describe_numbers',
    2,
    'The mean, median, sample deviation and range of a list of numbers.',
    { values },
    ({ values }) => ({
      mean: mean(values),
      median: quantile(values, 0.5),
      deviation: deviation(values),
      least: Math.min(...values),
      most: Math.max(...values),
    }),
  ),
  entry(
    'percentile',
    2,
    'A percentile of a list of numbers, with linear interpolation.',
    { values, percent: between(0, 100) },
    ({ values, percent }) => quantile(values, percent / 100),
  ),
  entry(
    'z_score',
    2,
    "How many sample deviations a value lies from a list's mean.",
    { values, value: real },
    ({ values, value }) => (value - mean(values)) / spread(values),
  ),
  entry(
    'linear_regression',
    2,
    'The least-squares line through pairs of numbers, and their correlation.',
    pair,
    ({ x, y }) => ({
      slope: slope(x, y),
      intercept: mean(y) - slope(x, y) * mean(x),
      correlation: y.some((value) => value !== y[0]) ? correlation(x, y) : null,
    }),
  ),
  entry('rank_correlation', 2, "Spearman's rank correlation of two lists.", pair, ({ x, y }) =>
    correlation(ranksOf(x), ranksOf(y)),
  ),
  entry('weighted_mean', 2, 'The mean of values under weights.', { values, weights }, (input) => {
    need(input.values.length === input.weights.length, 'Each value needs one weight.');
    return sum(sharesOf(input.weights).map((share, place) => share * input.values[place]));
  }),
  entry(
    'find_outliers',
    1,
    'The values more than one and a half interquartile ranges beyond the quartiles.',
    { values },
    ({ values }) => {
      const [low, high] = [quantile(values, 0.25), quantile(values, 0.75)];
      return values.filter((value) => value < low - 1.5 * (high - low) || value > high + 1.5 * (high - low));
    },
  ),
  entry(
    'skewness_and_kurtosis',
    1,
    'The skewness and excess kurtosis of a list, taken as a whole population.',
    { values },
    ({ values }) => {
      const [middle, width] = [mean(values), spread(values) * Math.sqrt(1 - 1 / values.length)];
      const scores = values.map((value) => (value - middle) / width);
      return {
        skewness: mean(scores.map((x) => x * x * x)),
        kurtosis: mean(scores.map((x) => x * x * x * x)) - 3,
      };
    },
  ),
  entry(
    'geometric_mean',
    1,
    'The geometric mean of positive numbers.',
    { values: z.array(positive).min(2).max(1000) },
    ({ values }) => Math.exp(mean(values.map(Math.log))),
  ),
  entry(
    'most_common_values',
    1,
    'The mode of a list: all values that occur most often.',
    { values },
    ({ values }) => {
      const counts = new Map<number, number>();
      for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
      const most = Math.max(...counts.values());
      return [...counts.keys()].filter((value) => counts.get(value) === most);
    },
  ),
  entry(
    'normal_probability',
    1,
    'The chance that a standard normal variable is at most z.',
    { z: real },
    (input) => toPlaces(normalCdf(input.z), 9),
  ),
  entry(
    'binomial_probability',
    1,
    'The chance of exactly so many successes in independent trials.',
    { trials: whole(1, 1000), successes: whole(0, 1000), chance: between(0, 1) },
    ({ trials, successes, chance }) => {
      const next = (odds: number[]): number[] =>
        odds.map((own, count) => own * (1 - chance) + (odds[count - 1] ?? 0) * chance);
      return range(trials).reduce(next, [1, ...range(successes).fill(0)])[successes];
    },
  ),
  entry(
    'poisson_probability',
    1,
    'The chance of exactly so many events, when they arrive at random with a known mean.',
    { mean: between(0, 500), events: whole(0, 1000) },
    (input) =>
      range(input.events).reduce(
        (chance, count) => (chance * input.mean) / (count + 1),
        Math.exp(-input.mean),
      ),
  ),
  entry(
    'shannon_entropy',
    1,
    'The entropy in bits of a distribution, given as counts or weights.',
    { weights },
    (input) => sum(sharesOf(input.weights).map((share) => (share > 0 ? -share * Math.log2(share) : 0))),
  ),
];
