import { deviation, mean } from '../evaluation/convention';
import { definedIn, seedOf, windowOf } from './averages';
import { type Failures, failuresOf, mostlyFailed } from './failures';
import { groupsOf } from './groups';
import { METRICS, type MetricId } from './metrics';
import { LEVEL, type PairedTest, pairedTest, untied, windowsToFind } from './paired-test';
import { type LeftOut, type Pair, pairUp, type Side } from './pairing';
import { isWhole, type Scorecard } from './scorecard';

/** With fewer, not even the same sign in every window is rarer than 1 in 20. */
export const LEAST_WINDOWS = 6;

/** What it would take to settle it. */
interface Outlook {
  /** The true difference that is assumed. Null with nothing to go by, when `moreWindows` only reaches the least. */
  effect: number | null;
  moreWindows: number;
  /** For both sides, with the seeds and repeats so far. Null if a price is unknown. */
  dollars: number | null;
}

export interface Verdict {
  metric: MetricId;
  /** `same`: equal in every window. */
  outcome: 'too few windows' | 'cannot tell' | 'same' | 'different';
  /** Null unless they differ on a metric that has a better end, and the side in front mostly gave usable replies. */
  better: 'a' | 'b' | null;
  /** In the runs that were paired. */
  failures: { a: Failures; b: Failures };
  pairs: Omit<Pair, 'cards'>[];
  leftOut: LeftOut[];
  /** Runs that count for nothing here. `unmatched`: whole, in a paired window, but on a seed that the other side lacks. */
  skippedRuns: { notWhole: number; undefined: number; unmatched: number };
  /** Over the windows. Undefined with none. */
  means?: { a: number; b: number; difference: number };
  /** Undefined with too few. */
  test?: PairedTest;
  /** The pooled deviation between repeats on one window and seed. Null with no repeats. */
  noise: { a: number | null; b: number | null };
  outlook?: Outlook;
}

function noiseOf(cards: Scorecard[], metric: MetricId): number | null {
  const cells = groupsOf(definedIn(cards, metric), (card) => `${windowOf(card)}/${seedOf(card)}`)
    .map((repeats) => repeats.map(({ scores }) => scores[metric] as number))
    .filter(({ length }) => length > 1);
  if (cells.length === 0) return null;
  const squares = cells.map((cell) => deviation(cell, 'sample') ** 2 * (cell.length - 1));
  return Math.sqrt(mean(squares) / mean(cells.map(({ length }) => length - 1)));
}

const cardsOf = (pairs: Pair[]): Scorecard[] => pairs.flatMap(({ cards }) => [...cards.a, ...cards.b]);

function outlookOf(pairs: Pair[], wanted: number | null): Outlook | undefined {
  const differences = pairs.map(({ difference }) => difference);
  const effect = (pairs.length > 1 && (wanted || Math.abs(mean(differences)))) || null;
  if (effect === null && pairs.length >= LEAST_WINDOWS) return undefined;
  const needed = effect === null ? 0 : windowsToFind(effect, deviation(differences, 'sample'));
  // A tie does not count towards the least, and ties are taken to go on at their rate so far.
  const differing = untied(differences);
  const least = differing > 0 ? Math.ceil((LEAST_WINDOWS * pairs.length) / differing) : LEAST_WINDOWS;
  const moreWindows = Math.max(0, Math.max(needed, least) - pairs.length);
  const bills = cardsOf(pairs).map(({ scores }) => scores.spend);
  const priced = pairs.length > 0 && !bills.includes(null);
  const spent = bills.reduce((sum: number, bill) => sum + (bill ?? 0), 0);
  return { effect, moreWindows, dollars: priced ? (spent / pairs.length) * moreWindows : null };
}

/** B against A. `effect` is the difference worth finding; by default, the one seen. */
export function verdictOf(a: Side, b: Side, metric: MetricId, effect: number | null = null): Verdict {
  const { pairs, leftOut } = pairUp(a, b, metric);
  const differences = pairs.map(({ difference }) => difference);
  const test = pairs.length >= LEAST_WINDOWS ? pairedTest(differences) : undefined;
  const tied = differences.every((difference) => difference === 0);
  const outcome = !test ? 'too few windows' : tied ? 'same' : test.p < LEVEL ? 'different' : 'cannot tell';

  const whole = [...a.cards, ...b.cards];
  const defined = definedIn(whole, metric);
  const paired = new Set(pairs.map(({ window }) => window.key));
  const over = (field: 'a' | 'b' | 'difference'): number => mean(pairs.map((pair) => pair[field]));
  const failed = (side: 'a' | 'b'): Failures => failuresOf(pairs.flatMap(({ cards }) => cards[side]));
  const failures = { a: failed('a'), b: failed('b') };
  const wanted = METRICS[metric].better;
  const leader = (wanted === 'higher') === over('difference') > 0 ? 'b' : 'a';
  return {
    metric,
    outcome,
    better: outcome === 'different' && wanted && !mostlyFailed(failures[leader]) ? leader : null,
    failures,
    pairs: pairs.map(({ cards: _, ...pair }) => pair),
    leftOut,
    skippedRuns: {
      notWhole: [...a.runs, ...b.runs].filter((run) => !isWhole(run)).length,
      undefined: whole.length - defined.length,
      unmatched: defined.filter((card) => paired.has(windowOf(card))).length - cardsOf(pairs).length,
    },
    means: pairs.length > 0 ? { a: over('a'), b: over('b'), difference: over('difference') } : undefined,
    test,
    noise: { a: noiseOf(a.cards, metric), b: noiseOf(b.cards, metric) },
    outlook: outcome === 'different' || outcome === 'same' ? undefined : outlookOf(pairs, effect),
  };
}
