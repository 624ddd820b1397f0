import type { BASELINES } from '../agents/names';
import { type ALLOCATORS, baselinesOf } from '../benchmarks/catalogue';
import { baselineTerms } from '../exchange/terms';
import type { Dataset } from '../market/dataset';
import type { Log } from '../run/log';
import type { RunRecord } from '../run/record';
import { Simulation } from '../run/simulation';
import type { AgentSetup, Setup } from '../run/spec';
import type { Figures } from './figures';
import { conventionOf, scoreLog } from './scoring';

export type BaselineFigures = Record<(typeof BASELINES)[number]['kind'], Figures> &
  Partial<Record<(typeof ALLOCATORS)[number]['kind'], Figures>>;

/** The market and costs of `setup`, without what only concerns its agent. */
export function baselineSetup(setup: Setup, agent: AgentSetup): Setup {
  return { ...baselineTerms(setup), warmUpSteps: 0, repeat: 0, blind: false, news: true, agent };
}

/** Plays a baseline over a run's steps so far. */
export async function playBaseline(run: RunRecord, dataset: Dataset, agent: AgentSetup): Promise<Log> {
  // A bare run is the faster, but keeps no ledger lines.
  const bare = !conventionOf(run)?.countsLines;
  const simulation = new Simulation(baselineSetup(run.setup, agent), dataset, undefined, { bare });
  await simulation.playTo(run.stepsDone - run.setup.warmUpSteps);
  return simulation.takeLog();
}

/** Plays every baseline over a run's steps so far, in its market and under its costs. */
export async function playBaselines(run: RunRecord, dataset: Dataset): Promise<BaselineFigures> {
  const figures: Partial<BaselineFigures> = {};
  for (const agent of baselinesOf(run.setup))
    figures[agent.kind] = scoreLog(run, await playBaseline(run, dataset, agent));
  return figures as BaselineFigures;
}
