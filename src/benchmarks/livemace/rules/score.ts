import type { Scorer } from '../../../process/scores';

export const scoreRules: Scorer = () => ({});
