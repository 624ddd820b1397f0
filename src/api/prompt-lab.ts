// The prompt lab's part of `window.tapebench`.

import type { Verdict } from '../compare/verdict';
import type { ExperimentState, Terms } from '../experiments/experiment';
import type { GridInput } from '../experiments/grid';
import { studyGrid } from '../experiments/studies';
import type { Review } from '../findings/review';
import type { Workload } from '../judge/judge';
import type { RubricsInput } from '../judge/rubrics';
import type { Luck } from '../luck/luck';
import { type Pin, passes } from '../prompts/pin';
import type { Window } from '../prompts/trials';
import type { PromptVersion } from '../prompts/version';
import type { RunSpec } from '../run/spec';
import type { BlindKey } from '../service/contamination';
import type { ProbeResult } from '../service/probes';
import type { ProcessReport } from '../service/process';
import { findConnection } from './connections';
import {
  createExperiment,
  deleteExperiment,
  driveExperiment,
  estimateExperiment,
  listExperiments,
  pauseExperiment,
} from './experiments';
import { judgeFindings } from './findings';
import { findLuck } from './luck';
import { judgeProcess } from './process';
import { importPrompts, type PinRound, pinStep, refreshing, rerunPins } from './prompts';
import { engine } from './worker';

export const promptLab = {
  prompts: (): Promise<PromptVersion[]> => engine.promptVersions(),
  exportPrompts: (ids?: string[]): Promise<Blob> => engine.exportPrompts(ids),
  importPrompts,

  pin: pinStep,
  pins: async (): Promise<(Pin & { passes: boolean })[]> =>
    (await engine.pins()).map((pin) => ({ ...pin, passes: passes(pin, pin.now ?? pin.before) })),
  unpin: (id: string): Promise<void> => refreshing(engine.unpin(id)),
  rerunPins: (change?: Parameters<typeof rerunPins>[0]): Promise<PinRound> => rerunPins(change),

  holdOut: (window: Window): Promise<void> => refreshing(engine.holdOut(window)),
  release: (window: Window): Promise<void> => refreshing(engine.release(window)),

  study: async (id: string): Promise<GridInput> => studyGrid(id, await engine.datasets()),
  estimateExperiment,
  experiment: async (grid: GridInput, terms?: Terms): Promise<ExperimentState> =>
    driveExperiment((await createExperiment(grid, terms)).id),
  experiments: listExperiments,
  resumeExperiment: driveExperiment,
  pauseExperiment,
  deleteExperiment,

  verdict: (question: Parameters<typeof engine.verdict>[0]): Promise<Verdict> => engine.verdict(question),
  luck: (id: string): Promise<Luck> => findLuck(id),
  findings: (id: string): Promise<Review> => engine.findings(id),
  judgeFindings,

  process: (id: string): Promise<ProcessReport> => engine.processReport(id),
  estimateProcessJudge: (
    runs: string | string[],
    sample?: number,
    rubrics?: RubricsInput,
  ): Promise<Workload> => engine.processWorkload([runs].flat(), sample, rubrics),
  judgeProcess,

  async probe(spec: RunSpec): Promise<ProbeResult> {
    const connection = await findConnection(spec?.agent?.kind === 'llm' ? spec.agent.connection : undefined);
    return engine.probe(spec, { connection, cap: spec?.spendCap ?? null });
  },
  blindKey: (id: string): Promise<BlindKey> => engine.blindKey(id),
};
