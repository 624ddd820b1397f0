import { BASELINES } from '../agents/names';
import { baselineTerms } from '../exchange/terms';
import type { Dataset } from '../market/dataset';
import type { RunRecord } from '../run/record';
import { Simulation } from '../run/simulation';
import type { Figures } from './figures';
import { scoreLog } from './scoring';

export type BaselineFigures = Record<(typeof BASELINES)[number]['kind'], Figures>;

/** Plays every baseline over a run's steps so far, in its market and under its costs. */
export async function playBaselines(run: RunRecord, dataset: Dataset): Promise<BaselineFigures> {
  const figures: Partial<BaselineFigures> = {};
  for (const agent of BASELINES) {
    const simulation = new Simulation({ ...baselineTerms(run.setup), warmUpSteps: 0, agent }, dataset);
    await simulation.playTo(run.stepsDone - run.setup.warmUpSteps);
    figures[agent.kind] = scoreLog(run, simulation.takeLog());
  }
  return figures as BaselineFigures;
}
