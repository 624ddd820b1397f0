import { calculator } from './calculator';
import { dates } from './dates';
import { encodings } from './encodings';
import type { Entry } from './entry';
import { finance } from './finance';
import { indicators } from './indicators';
import { numberTheory } from './number-theory';
import { puzzles } from './puzzles';
import { science } from './science';
import { statistics } from './statistics';
import { textTools } from './text';
import { units } from './units';

/**
 * The router reads every name and description, so a change here changes its requests.
 * The tables are functions, so that only a run which routes builds them and the page's bundle drops them.
 */
export const catalogue = (): Entry[] =>
  [
    indicators(),
    calculator(),
    statistics(),
    finance(),
    dates(),
    units(),
    textTools(),
    encodings(),
    numberTheory(),
    science(),
    puzzles(),
  ].flat();
