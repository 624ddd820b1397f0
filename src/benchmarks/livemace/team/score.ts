import type { Scorer } from '../../../process/scores';

export const scoreTeam: Scorer = () => ({});
