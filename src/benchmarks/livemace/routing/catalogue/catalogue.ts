import { CALCULATOR } from './calculator';
import { DATES } from './dates';
import { ENCODINGS } from './encodings';
import type { Entry } from './entry';
import { FINANCE } from './finance';
import { INDICATORS } from './indicators';
import { NUMBER_THEORY } from './number-theory';
import { PUZZLES } from './puzzles';
import { SCIENCE } from './science';
import { STATISTICS } from './statistics';
import { TEXT } from './text';
import { UNITS } from './units';

/** The router reads every name and description, so a change here changes its requests. */
export const CATALOGUE: Entry[] = [
  INDICATORS,
  CALCULATOR,
  STATISTICS,
  FINANCE,
  DATES,
  UNITS,
  TEXT,
  ENCODINGS,
  NUMBER_THEORY,
  SCIENCE,
  PUZZLES,
].flat();
