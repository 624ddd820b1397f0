// Arithmetic on the caller's own figures. No rate or price is looked up.
import { z } from '../../../../schema';
import { between, type Entry, entry, need, numbers, positive, range, real, toPlaces, whole } from './entry';
import { mean, normalCdf, spread } from './series';

const rate = between(-99, 1000).describe('In percent, for each period');
const share = between(0, 100);
const periods = whole(1, 1200);
const flows = numbers.describe('One for each period, the first now. Outlays are negative');

const grown = (percent: number, count: number): number =>
  range(count).reduce((value) => value * (1 + percent / 100), 1);
const presentValue = (cash: number[], percent: number): number =>
  cash.reduceRight((later, flow) => flow + later / (1 + percent / 100), 0);

export const finance = (): Entry[] => [
  entry(
    'position_size',
    3,
    'The quantity that loses a set percentage of equity if the price goes from entry to stop.',
    { equity: positive, risk_percent: share, entry: positive, stop: positive },
    (input) => {
      need(input.entry !== input.stop, 'The stop must differ from the entry.');
      const quantity = (input.equity * input.risk_percent) / 100 / Math.abs(input.entry - input.stop);
      return { quantity, notional: quantity * input.entry };
    },
  ),
  entry(
    'break_even_price',
    3,
    'The exit price at which a trade just pays its fee on both fills.',
    { entry: positive, fee_percent: between(0, 50), direction: z.enum(['long', 'short']) },
    (input) => {
      const fee = ((input.direction === 'long' ? 1 : -1) * input.fee_percent) / 100;
      return (input.entry * (1 + fee)) / (1 - fee);
    },
  ),
  entry(
    'kelly_fraction',
    2,
    "The share of capital that Kelly's rule stakes on a bet. Negative means no bet.",
    { win_chance: between(0, 1), payoff: positive.describe('A win over a loss') },
    ({ win_chance, payoff }) => win_chance - (1 - win_chance) / payoff,
  ),
  entry(
    'reward_to_risk',
    2,
    "A trade's reward over its risk, and the share of wins at which it breaks even.",
    { entry: positive, stop: positive, target: positive },
    (input) => {
      const ratio = (input.target - input.entry) / (input.entry - input.stop);
      need(
        ratio > 0 && input.entry !== input.stop,
        'The stop and the target must lie on either side of the entry.',
      );
      return { ratio, break_even_wins: 1 / (1 + ratio) };
    },
  ),
  entry(
    'percent_change',
    2,
    'The change from one positive value to another, in percent.',
    { from: positive, to: real },
    ({ from, to }) => (100 * (to - from)) / from,
  ),
  entry(
    'sharpe_ratio',
    2,
    'The yearly Sharpe ratio of a list of excess returns.',
    { returns: numbers, periods_a_year: positive },
    ({ returns, periods_a_year }) => (mean(returns) / spread(returns)) * Math.sqrt(periods_a_year),
  ),
  entry(
    'compound_growth_rate',
    1,
    'The steady growth in percent a period that leads from one value to another.',
    { from: positive, to: positive, periods: positive },
    (input) => toPlaces(100 * Math.expm1(Math.log(input.to / input.from) / input.periods), 8),
  ),
  entry(
    'compound_interest',
    1,
    'What a sum grows to at compound interest.',
    { principal: real, rate, periods },
    (input) => input.principal * grown(input.rate, input.periods),
  ),
  entry(
    'net_present_value',
    1,
    'The present value of cash flows at a discount rate.',
    { flows, rate },
    (input) => presentValue(input.flows, input.rate),
  ),
  entry(
    'internal_rate_of_return',
    1,
    'The rate in percent at which cash flows are worth nothing now. They must change sign once.',
    { flows },
    (input) => {
      const signs = input.flows.map(Math.sign).filter(Boolean);
      need(
        signs.filter((sign, place) => sign === -signs[place - 1]).length === 1,
        'The flows must change sign exactly once.',
      );
      const paid = input.flows.slice(input.flows.findIndex(Boolean));
      const isAbove = (percent: number): boolean => Math.sign(presentValue(paid, percent)) === signs[0];
      let [low, high] = [-99, 10_000];
      need(isAbove(high) && !isAbove(low), 'The rate is not between -99% and 10,000%.');
      for (const _ of range(80)) {
        const middle = (low + high) / 2;
        if (isAbove(middle)) high = middle;
        else low = middle;
      }
      return toPlaces(low, 8);
    },
  ),
  entry(
    'bond_price',
    1,
    'The price of a bond of face value 100, just after a coupon.',
    { coupon: share.describe('For each period'), rate, periods },
    (input) =>
      presentValue([0, ...range(input.periods - 1).fill(input.coupon), 100 + input.coupon], input.rate),
  ),
  entry(
    'option_price',
    1,
    'Black-Scholes prices of a European call and put, with no dividends.',
    {
      spot: between(1e-6, 1e7),
      strike: between(1e-6, 1e7),
      years: between(1e-6, 100),
      rate_percent: between(-10, 100),
      volatility_percent: between(0.01, 1000),
    },
    (input) => {
      const width = (input.volatility_percent / 100) * Math.sqrt(input.years);
      const strike = input.strike * Math.exp((-input.rate_percent / 100) * input.years);
      const d1 = Math.log(input.spot / strike) / width + width / 2;
      const call = input.spot * normalCdf(d1) - strike * normalCdf(d1 - width);
      return { call: toPlaces(call, 4), put: toPlaces(call - input.spot + strike, 4) };
    },
  ),
  entry(
    'loan_payment',
    1,
    'The level payment that clears a loan.',
    { principal: positive, rate, periods },
    (input) => input.principal / presentValue([0, ...range(input.periods).fill(1)], input.rate),
  ),
  entry(
    'declining_depreciation',
    0,
    "A machine's book value at the end of each year, by double declining balance.",
    { cost: positive, salvage: between(0, 1e15), years: whole(2, 100) },
    ({ cost, salvage, years }) => {
      need(salvage <= cost, 'The salvage value is above the cost.');
      return range(years).map((year) => Math.max(salvage, cost * grown(-200 / years, year + 1)));
    },
  ),
  entry(
    'split_bill',
    0,
    "Each diner's share of a bill and its tip.",
    { bill: positive, tip_percent: share, people: whole(1, 1000) },
    ({ bill, tip_percent, people }) => toPlaces((bill * (1 + tip_percent / 100)) / people, 2),
  ),
];
