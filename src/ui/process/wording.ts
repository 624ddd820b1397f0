import { MEANINGS, needsJudge } from '../../process/meanings';
import type { Reading } from '../../process/reading';
import type { ScoreId } from '../../process/scores';
import { decimal } from '../../text';
import { NO_FIGURE } from '../shared/format';

export const NOT_JUDGED = 'not judged';

export function scoreText(id: ScoreId, score: number): string {
  const { count, top } = MEANINGS[id];
  return count ? decimal(score, 0, 1) : decimal(score, top ? 1 : 3);
}

/** What stands in for a score that none of these runs has. */
export function gapText(id: ScoreId, readings: Reading[]): string {
  if (!needsJudge(id)) return NO_FIGURE;
  const { topic, parts = [] } = MEANINGS[id];
  const topics = topic ? [topic] : parts.flatMap((part) => MEANINGS[part].topic ?? []);
  if (topics.some((one) => readings.every(({ cases }) => !cases[one]))) return 'nothing to judge';
  const judged = id === 'MS' && readings.some(({ scores }) => parts.every((part) => scores[part] !== null));
  return judged ? 'needs a base run' : NOT_JUDGED;
}

/** Such as "TCS", or "Stock". */
export const shortName = (id: ScoreId): string => (MEANINGS[id].count ? MEANINGS[id].name : id);

export const signedText = (value: number, least: number, most = least): string => {
  const size = decimal(Math.abs(value), least, most);
  return /[1-9]/.test(size) ? `${value < 0 ? '−' : '+'}${size}` : size;
};
