import type { Scorer } from '../../../process/scores';

export const scoreMemory: Scorer = () => ({});
