import type { Scorer } from '../../../process/scores';

export const scoreRouting: Scorer = () => ({});
export const scoreCalls: Scorer = () => ({});
