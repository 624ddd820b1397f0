import type { LuckBand, NoBand } from '../../luck/luck';
import { shareText } from '../shared/format';

export const NO_BAND: Record<NoBand['cause'], { short: string; why: string }> = {
  'no-trades': {
    short: 'no trades',
    why: 'This run has not traded, so random traders with its exposure and turnover would all sit in cash with it.',
  },
  'no-freedom': {
    short: 'all alike',
    why: 'This run cannot be told apart from random traders. With its exposure and turnover there is next to no choice of what to hold or when, so they would hold what it held. Its return is the market’s.',
  },
  'too-large': {
    short: 'too long',
    why: 'This run has too many bars, symbols and fills to play even 100 random traders beside it. Try a shorter window.',
  },
};

/** No finite crowd shows that a run beats all or none. */
export function percentileText(percentile: number): string {
  return percentile > 0.99 ? '>99%' : percentile < 0.01 ? '<1%' : shareText(percentile, 0);
}

export function readingOf({ percentile }: LuckBand): string {
  if (percentile > 0.95)
    return 'Luck alone seldom does this well. But one try in twenty gets here by chance, so count the prompts and windows that you tried.';
  if (percentile < 0.05) return 'Luck alone seldom does this badly: one try in twenty gets here by chance.';
  return 'That is within what luck gives: this run alone shows no skill in what it held, or when.';
}

/** Past this share of the run's own figure, the comparison deserves a warning. */
const LOOSE = 0.15;

export function isLooseMatch({ own, crowd }: LuckBand): boolean {
  return (['exposure', 'turnover'] as const).some(
    (figure) => Math.abs(crowd[figure] - own[figure]) > LOOSE * own[figure],
  );
}
