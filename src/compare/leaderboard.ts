import { deviation, mean } from '../evaluation/convention';
import { definedIn, meanOf, seedOf, windowOf } from './averages';
import type { Entrant } from './entrants';
import { groupsOf } from './groups';
import { METRIC_IDS, type MetricId, type Scores } from './metrics';
import { ranksOf } from './ranks';
import type { Scorecard } from './scorecard';
import { type RunWindow, windowsOf } from './windows';

interface Figure {
  mean: number | null;
  /** The sample deviation of the seeds' means. Null without two seeds that cover every window. */
  spread: number | null;
  /** The runs left out because the metric is undefined for them. */
  undefinedIn: number;
}

export interface Standing {
  entrant: Entrant;
  /** Its runs in the board's windows. */
  cards: Scorecard[];
  /** Undefined unless it has finished every one of them. */
  figures?: Record<MetricId, Figure>;
  composite: number | null;
  rank: number | null;
}

/** The windows that all who have finished anything have finished. Failing that, the one that most have. */
export function sharedWindows(entrants: readonly Entrant[]): RunWindow[] {
  const done = entrants.map(({ cards }) => new Set(cards.map(windowOf))).filter(({ size }) => size > 0);
  const count = ({ key }: RunWindow): number => done.filter((keys) => keys.has(key)).length;
  const all = windowsOf(entrants.flatMap(({ cards }) => cards.map(({ run }) => run)));
  const shared = all.filter((window) => count(window) === done.length);
  return shared.length > 0 ? shared : all.sort((a, b) => count(b) - count(a)).slice(0, 1);
}

function zScores(values: number[]): number[] {
  const [centre, spread] = [mean(values), deviation(values, 'sample')];
  return values.map((value) => (spread > 1e-12 ? (value - centre) / spread : 0));
}

type Parts = Pick<Scores, 'totalReturn' | 'maxDrawdown' | 'sortino'>;

/** StockBench's: [z(return) − z(drawdown) + z(Sortino)] / 3, across the entries that have all three. */
export function compositesOf(entries: readonly Parts[]): (number | null)[] {
  const parts = ['totalReturn', 'maxDrawdown', 'sortino'] as const;
  const scored = entries.filter((entry) => parts.every((part) => entry[part] !== null));
  const [gain, fall, sortino] = parts.map((part) => zScores(scored.map((entry) => entry[part] as number)));
  return entries.map((entry) => {
    const place = scored.indexOf(entry);
    return place < 0 ? null : (gain[place] - fall[place] + sortino[place]) / 3;
  });
}

const windowCount = (cards: Scorecard[]): number => new Set(cards.map(windowOf)).size;

function figureOf(cards: Scorecard[], metric: MetricId): Figure {
  const defined = definedIn(cards, metric);
  const seeds = groupsOf(defined, seedOf).filter((own) => windowCount(own) === windowCount(defined));
  return {
    mean: meanOf(defined, metric),
    spread:
      seeds.length > 1
        ? deviation(
            seeds.map((own) => meanOf(own, metric) as number),
            'sample',
          )
        : null,
    undefinedIn: cards.length - defined.length,
  };
}

export function leaderboardOf(entrants: readonly Entrant[], windows: readonly RunWindow[]): Standing[] {
  const keys = new Set(windows.map(({ key }) => key));
  const rows = entrants.map((entrant) => {
    const cards = entrant.cards.filter((card) => keys.has(windowOf(card)));
    if (keys.size === 0 || windowCount(cards) < keys.size) return { entrant, cards };
    const figures = Object.fromEntries(METRIC_IDS.map((metric) => [metric, figureOf(cards, metric)]));
    return { entrant, cards, figures: figures as Standing['figures'] };
  });
  const composites = compositesOf(
    rows.map(({ figures }) => ({
      totalReturn: figures?.totalReturn.mean ?? null,
      maxDrawdown: figures?.maxDrawdown.mean ?? null,
      sortino: figures?.sortino.mean ?? null,
    })),
  );
  const ranks = ranksOf(composites);
  return rows.map((row, place) => ({ ...row, composite: composites[place], rank: ranks[place] }));
}
