import {
  EXPERIMENT_VERSION,
  type ExperimentState,
  termsSchema,
  USUAL_AT_ONCE,
} from '../experiments/experiment';
import { cellLabel, checkGrid } from '../experiments/grid';
import type { Connection } from '../models/connection';
import type { ToolServer } from '../models/tool-server';
import { parseOrThrow, withoutUndefined } from '../schema';
import { db } from '../storage/database';
import { editExperiment, experiments, getExperiment } from '../storage/experiments';
import { lockedIds } from '../storage/run-locks';
import { newRunId, removeRun, updateRun } from '../storage/runs';
import { checkCells, estimateGrid } from './estimates';
import { cellsIn, stateOf } from './experiment-state';
import { createRun } from './new-runs';

function assertBudgetCanHold(budget: number | null | undefined, unpriced: string[]): void {
  if (typeof budget === 'number' && unpriced.length > 0)
    throw new Error(
      `A budget needs the price of ${unpriced.join(' and ')}, which is unknown. Give the price, or no budget.`,
    );
}

async function createExperiment(input: unknown, terms: unknown, connections: Connection[]): Promise<string> {
  const grid = checkGrid(input);
  const { budget, concurrency = USUAL_AT_ONCE } = parseOrThrow(termsSchema, terms, 'Bad experiment');
  const { runs, modelRuns, problems, unpriced, heldOut } = await checkCells(grid, connections);
  for (const { message, cells } of problems) throw new Error([cells[0], message].filter(Boolean).join(': '));
  for (const { start, end } of heldOut)
    throw new Error(
      `${start} to ${end} is held out for a last test. Choose other days, or open it on purpose (openHeldOut).`,
    );
  if (modelRuns > 0 && budget === undefined)
    throw new Error('An experiment with a model needs a budget in dollars, or null for none.');
  assertBudgetCanHold(budget, unpriced);
  return experiments.add({
    version: EXPERIMENT_VERSION,
    id: newRunId(),
    createdAt: Date.now(),
    grid,
    budget: budget ?? null,
    concurrency,
    runIds: Array(runs).fill(null),
    failures: {},
    accounts: {},
  });
}

/** Not those that came from a file, nor forks. */
function membersOf(id: string) {
  return db.runs.filter((run) => run.experiment?.id === id && !run.imported && !run.parent).toArray();
}

/** What the page asks for, holding the experiment's lock wherever runs are made or removed. */
export const experimentDesk = {
  estimateGrid,
  createExperiment,
  experiment: async (id: string): Promise<ExperimentState> => stateOf(await getExperiment(id)),
  experiments: async (): Promise<ExperimentState[]> =>
    Promise.all((await experiments.toArray()).sort((a, b) => b.createdAt - a.createdAt).map(stateOf)),

  async setTerms(id: string, input: unknown, connections: Connection[]): Promise<void> {
    const terms = withoutUndefined(parseOrThrow(termsSchema, input, 'Bad experiment'));
    const { grid, budget } = await getExperiment(id);
    if (budget === null && typeof terms.budget === 'number')
      assertBudgetCanHold(terms.budget, (await checkCells(grid, connections)).unpriced);
    await editExperiment(id, (experiment) => Object.assign(experiment, terms));
  },

  /** A tab that closed between making a run and noting it has left an empty run behind. */
  async sweepExperiment(id: string): Promise<void> {
    const { accounts } = await getExperiment(id);
    for (const run of await membersOf(id))
      if (!accounts[run.id] && run.stepsDone === 0) await removeRun(run.id);
  },

  /** Puts failed cells back in line, and those whose runs were deleted. */
  async reopenCells(id: string, cells: number[]): Promise<void> {
    const state = await experimentDesk.experiment(id);
    for (const cell of cells) if (!state.cells[cell]) throw new Error(`This experiment has no cell ${cell}.`);
    await editExperiment(id, ({ failures, runIds }) => {
      for (const cell of cells) {
        delete failures[cell];
        if (state.cells[cell].status === 'deleted') runIds[cell] = null;
      }
    });
  },

  /** The cell's run, made if need be. Undefined if it was deleted, or if someone else is driving it. */
  async runOfCell(
    id: string,
    cell: number,
    connections: Connection[],
    toolServers: ToolServer[],
  ): Promise<string | undefined> {
    const experiment = await getExperiment(id);
    const known = experiment.runIds[cell];
    if (known) return (await db.runs.get(known)) && !(await lockedIds())?.has(known) ? known : undefined;
    const { spec, ...labels } = cellsIn(experiment)[cell];
    const { name } = experiment.grid;
    const run = await createRun(
      { ...spec, name: cellLabel({ ...labels, entrant: labels.entrant || name }).slice(0, 200) },
      connections.find((connection) => spec.agent.kind === 'llm' && connection.id === spec.agent.connection),
      toolServers,
      { id, name },
    );
    const { agent } = run.setup;
    // The connection may point elsewhere by now, where the price is unknown.
    if (agent.kind === 'llm' && !agent.price && experiment.budget !== null) {
      await removeRun(run.id);
      assertBudgetCanHold(experiment.budget, [agent.model]);
    }
    await editExperiment(id, ({ runIds, accounts }) => {
      runIds[cell] = run.id;
      accounts[run.id] = { billed: 0, unconfirmed: 0, unpricedCalls: 0, calling: 0 };
    });
    return run.id;
  },

  noteFailure: (id: string, cell: number, message: string): Promise<void> =>
    editExperiment(id, ({ failures }) => {
      failures[cell] = message;
    }),

  noteHalt: (id: string, message: string | undefined): Promise<void> =>
    editExperiment(id, (experiment) => Object.assign(experiment, { message })),

  /** Gives the ids of the runs that went with it. */
  async removeExperiment(id: string, withRuns: boolean): Promise<string[]> {
    const { budget } = await getExperiment(id);
    const [runs, locked] = [await membersOf(id), await lockedIds()];
    const busy = runs.find((run) => locked?.has(run.id));
    if (busy) throw new Error(`"${busy.name}" is running. Pause it first.`);
    for (const { id: runId, status, spend, setup } of runs) {
      if (withRuns) await removeRun(runId);
      // Without the budget, it would go on with no cap at all.
      else if (budget !== null && status !== 'finished' && setup.agent.kind === 'llm')
        await updateRun(runId, { spend: { ...spend, cap: spend.cap ?? spend.billed + spend.unconfirmed } });
    }
    await experiments.delete(id);
    return withRuns ? runs.map((run) => run.id) : [];
  },
};
