import type { NewsItem } from '../market/dataset';
import type { Dice } from './dice';

export type StoryKind = Exclude<NewsItem['kind'], '10-Q' | '10-K'>;

/** A story told as good news and as bad. {n} is a seeded figure, and {size} the size of an order. */
type Story = [good: string, bad: string];

const COMPANY: Story[] = [
  ['{name} wins a supply contract that runs for {n} years', '{name} loses a customer of {n} years'],
  ['{name} raises its sales forecast by {n}%', '{name} cuts its sales forecast by {n}%'],
  ['Regulators clear the new product from {name}', 'Regulators open an inquiry into {name}'],
  ['{name} plans to buy back {n}% of its shares', '{name} plans to issue {n}% more shares at a discount'],
  ['A court sides with {name} in a patent dispute', 'A court rules against {name} in a patent dispute'],
  ['{name} opens its new site {n} months early', 'A fire shuts a {name} site for {n} weeks'],
  ['A larger rival weighs a bid for {name}', 'A suitor walks away from talks with {name}'],
  ['A broker tells clients to buy {name}', 'A broker tells clients to sell {name}'],
  ['Orders at {name} run {n}% ahead of last year', 'Unsold stock at {name} is up {n}% on last year'],
  ['{name} refinances its debt on easier terms', 'The finance chief of {name} leaves without notice'],
];

const COIN: Story[] = [
  ['A large exchange is to list {name}', 'A large exchange is to drop {name}'],
  ['{name} passes a security audit', 'A flaw is found in the code of {name}'],
  ['An upgrade to {name} goes live without a hitch', '{name} stops confirming transfers for {n} hours'],
  ['Holders of {name} vote to burn {n}% of its coins', 'Early backers of {name} unlock {n}% of its coins'],
  ['A payments firm adopts {name}', 'A payments firm stops accepting {name}'],
  ['Active wallets on {name} grow by {n}% in a week', 'Deposits on {name} shrink by {n}% in a week'],
  ['Regulators close their file on {name}', 'Regulators summon the team behind {name}'],
];

const EARNINGS: Story[] = [
  [
    'Quarterly profit at {name} beats forecasts by {n}%',
    'Quarterly profit at {name} misses forecasts by {n}%',
  ],
  ['{name} reports wider margins for the quarter', '{name} reports thinner margins for the quarter'],
  ['{name} posts record revenue and lifts its outlook', '{name} posts a surprise loss and drops its outlook'],
  ['Revenue at {name} comes in {n}% above estimates', 'Revenue at {name} comes in {n}% below estimates'],
];

const COIN_EARNINGS: Story[] = [
  [
    'Quarterly fee income on {name} beats forecasts by {n}%',
    'Quarterly fee income on {name} misses forecasts by {n}%',
  ],
  [
    'The treasury of {name} reports a quarterly surplus',
    'The treasury of {name} reports a quarterly shortfall',
  ],
];

const MACRO: Story[] = [
  ['Inflation comes in 0.{n} points below forecasts', 'Inflation comes in 0.{n} points above forecasts'],
  ['The central bank hints at lower rates', 'The central bank hints at higher rates'],
  ['Employers hire {n}% more people than expected', 'Claims for jobless pay jump by {n}%'],
  ['Trade talks end in a deal to lower tariffs', 'Trade talks break down and new tariffs loom'],
  ['Factory orders rise by {n}%', 'Factory orders fall by {n}%'],
  ['Banks say they are lending more freely', 'A mid-sized lender asks for emergency funds'],
  ['The government drafts a package of tax cuts', 'The government drafts a higher tax on capital gains'],
  ['Energy prices ease as supply returns', 'Energy prices leap as supply is cut'],
];

const BLOCK: Story[] = [
  ['One buyer takes {size} of {name}', 'One seller unloads {size} of {name}'],
  ['A buy order for {size} sweeps the offers in {name}', 'A sell order for {size} hits the bids in {name}'],
  ['A fund pays up for {size} of {name}', 'A fund accepts a discount on {size} of {name}'],
];

/** What is said after the headline: first where it seems to matter, then where it seems not to. */
const COLOUR: Record<StoryKind, [weighty: string[], slight: string[]]> = {
  news: [
    [
      'A formal statement confirms it.',
      'Few analysts had allowed for it.',
      'Two separate sources give the same account.',
    ],
    [
      'The only source is an unsigned post.',
      'Talk of it has gone round for weeks.',
      'Analysts call the sums involved small.',
    ],
  ],
  earnings: [
    ['The change comes from the core business.', 'Analysts are redoing their figures for next year.'],
    ['One-off items explain most of it.', 'Many traders had expected as much.'],
  ],
  macro: [
    ['Economists had not seen it coming.', 'Bond traders are changing their bets on rates.'],
    ['Such reports are often revised.', 'Officials had signalled it last week.'],
  ],
  block: [
    ['Dealers think there is more to come.', 'The account has a record of good timing.'],
    ['Dealers put it down to routine rebalancing.', 'It appears to hedge another position.'],
  ],
};

export interface Facts {
  kind: StoryKind;
  good: boolean;
  weighty: boolean;
  isCoin: boolean;
  name: string;
  size: string;
}

export function writeUp(dice: Dice, facts: Facts): Pick<NewsItem, 'headline' | 'summary'> {
  const { kind, good, weighty, isCoin, name, size } = facts;
  const stories = {
    news: isCoin ? COIN : COMPANY,
    earnings: isCoin ? COIN_EARNINGS : EARNINGS,
    macro: MACRO,
    block: BLOCK,
  };
  const story = dice.pick(stories[kind])[good ? 0 : 1];
  return {
    headline: story
      .replace('{n}', String(2 + dice.below(8)))
      .replace('{name}', name)
      .replace('{size}', size),
    summary: dice.pick(COLOUR[kind][weighty ? 0 : 1]),
  };
}
