import { BASELINES } from '../agents/names';
import { baselineTerms } from '../exchange/terms';
import type { Dataset } from '../market/dataset';
import type { RunRecord } from '../run/record';
import { Simulation } from '../run/simulation';
import { type Figures, figuresOf } from './figures';
import { startingMoney } from './result';

export type BaselineFigures = Record<(typeof BASELINES)[number]['kind'], Figures>;

/** Plays every baseline over a run's steps so far, in its market and under its costs. */
export async function playBaselines(run: RunRecord, dataset: Dataset): Promise<BaselineFigures> {
  const figures: Partial<BaselineFigures> = {};
  for (const agent of BASELINES) {
    const simulation = new Simulation({ ...baselineTerms(run.setup), agent }, dataset);
    await simulation.playTo(run.stepsDone);
    figures[agent.kind] = figuresOf(simulation.takeLog(), startingMoney(run), run.calendar.barsPerYear);
  }
  return figures as BaselineFigures;
}
