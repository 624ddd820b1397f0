import type { Entry } from './entry';
import { INDICATORS } from './indicators';
import { PUZZLES } from './puzzles';

/** The router reads every name and description, so a change here changes its requests. */
export const CATALOGUE: Entry[] = [...INDICATORS, ...PUZZLES];
