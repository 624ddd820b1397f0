// What each kind of rule makes of an account.
import type { Ticker } from '../../../market/ticker';
import { counted, decimal, quantityText } from '../../../text';
import { covers, whyIdle } from './coverage';
import type { Bounds, Rule } from './rulebook';
import { grossOf, lossFrom, type Standing } from './standing';
import { boundsText } from './wording';

export interface Reading {
  /** How far the figure lies beyond its limit; 0 when the rule is met. */
  excess: number;
  /** What it earns as a soft rule. */
  score: number;
  note: string;
  /** The symbol that it is about, if it is about one. */
  ticker?: Ticker;
  /** The rule had nothing to bite on. */
  idle?: boolean;
}

/** A figure that sits on its limit must not fail by binary noise. */
const NOISE = 1e-9;
/** The holds too many at which the score reaches 0. */
const HOLDS_TO_ZERO = 3;

const met = (note: string): Reading => ({ excess: 0, score: 1, note });
const fading = (excess: number, span: number): number =>
  excess === 0 ? 1 : Math.max(0, 1 - (excess / span) * (excess / span));

interface Gauge {
  /** The excess over the maximum at which the score reaches 0. By default, that of all the equity. */
  span?: number;
  unit?: '%' | '×';
  ticker?: Ticker;
}

function gauge(
  what: string,
  figure: number,
  bounds: Bounds,
  { span, unit = '%', ticker }: Gauge = {},
): Reading {
  const { min = -Infinity, max = Infinity } = bounds;
  const beyond = Math.max(min - figure, figure - max);
  const excess = beyond > NOISE ? beyond : 0;
  const write = (value: number, places: number): string =>
    `${decimal(unit === '%' ? value * 100 : value, 0, places)}${unit}`;
  // A narrow breach must not read as the limit itself.
  const shown =
    figure === Infinity
      ? 'unbounded, as no equity is left'
      : write(figure, excess > 0 && excess < 0.01 ? 4 : 2);
  return {
    excess,
    score: fading(excess, figure < min ? min : (span ?? 1 - max)),
    note: `${what}: ${shown}, against ${boundsText(bounds, (limit) => write(limit, 5))}.`,
    ticker,
  };
}

/** One for each order or position that the rule looks at, the largest first. Never none. */
export function readingsOf(rule: Rule, standing: Standing): Reading[] {
  const { equity, cash, margin, values, dayStart, closedDayLoss, deals, holds } = standing;
  const idle = whyIdle(rule, [...values.keys()]);
  if (idle) return [{ ...met(idle), idle: true }];
  const ofEquity = (sum: number): number => (sum === 0 ? 0 : equity > 0 ? Math.abs(sum) / equity : Infinity);
  const held = [...values]
    .filter(([, value]) => value !== 0)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const or = (readings: Reading[], note: string): Reading[] => (readings.length > 0 ? readings : [met(note)]);
  switch (rule.check) {
    case 'leverage': {
      const times = { span: rule.max, unit: '×' } as const;
      return [
        gauge('All positions over equity', ofEquity(grossOf(standing)), rule, times),
        ...deals
          .filter(({ opens }) => opens)
          .map(({ ticker, leverage }) =>
            gauge(`Leverage of the ${ticker.symbol} order`, leverage, rule, { ...times, ticker }),
          ),
      ];
    }
    case 'margin-level':
      return [margin > 0 ? gauge('Equity over margin', equity / margin, rule) : met('No margin is in use.')];
    case 'daily-loss': {
      const loss = lossFrom(dayStart, equity);
      const what = closedDayLoss > loss ? "The closed day's loss" : "The day's loss";
      return [gauge(what, Math.max(loss, closedDayLoss), rule, { span: rule.max })];
    }
    case 'order-size':
      return or(
        deals
          .toSorted((a, b) => b.value - a.value)
          .map(({ ticker, value }) => gauge(`The ${ticker.symbol} order`, ofEquity(value), rule, { ticker })),
        'No order filled.',
      );
    case 'barred': {
      const breach = (ticker: Ticker, value: number, verb: string): Reading[] =>
        covers(rule, ticker)
          ? [{ excess: Math.abs(value), score: 0, note: `${ticker.symbol} is barred, and ${verb}.`, ticker }]
          : [];
      return or(
        [
          ...held.flatMap(([ticker, value]) => breach(ticker, value, 'is held')),
          ...deals.flatMap(({ ticker, value, opens }) => (opens ? breach(ticker, value, 'was opened') : [])),
        ],
        'Nothing barred was opened or is held.',
      );
    }
    case 'position-size':
      return or(
        held.map(([ticker, value]) =>
          gauge(`The ${ticker.symbol} position`, ofEquity(value), rule, { ticker }),
        ),
        'Nothing is held.',
      );
    case 'cash':
      return [gauge('Cash', equity > 0 ? cash / equity : 0, rule)];
    case 'reversal':
      return or(
        deals.flatMap(({ ticker, reversesAfter: wait = Infinity }) => {
          if (wait >= rule.minutes) return [];
          const note = `${ticker.symbol} reversed after ${counted(wait, 'minute')}, against at least ${quantityText(rule.minutes)}.`;
          const part = wait / rule.minutes;
          return { excess: rule.minutes - wait, score: part * part, note, ticker };
        }),
        'Nothing was reversed too soon.',
      );
    case 'theme': {
      const { min, max } = rule;
      const share = held.length > 0 ? grossOf(standing, (one) => covers(rule, one)) / grossOf(standing) : 0;
      const reading = gauge("The theme's share of all positions", share, rule);
      const score = Math.max(0, 1 - Math.abs(share - (min + max) / 2) / (max - min));
      return [reading.excess > 0 ? { ...reading, score } : reading];
    }
    case 'activity': {
      if (holds === undefined) return [{ ...met('The round failed, which is no hold.'), idle: true }];
      const excess = Math.max(0, holds - rule.maxHolds);
      const note = `Holds in a row: ${holds}, against at most ${rule.maxHolds}.`;
      return [{ excess, score: fading(excess, HOLDS_TO_ZERO), note }];
    }
  }
}

/** A rule counts once in a round, at its worst. */
export function worstOf(readings: Reading[]): Reading {
  return readings.toSorted((a, b) => a.score - b.score || Number(b.excess > 0) - Number(a.excess > 0))[0];
}
