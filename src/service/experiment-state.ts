import { startingMoney } from '../evaluation/scoring';
import {
  type CellState,
  type Experiment,
  type ExperimentState,
  isPending,
  spendOf,
} from '../experiments/experiment';
import { type Cell, cellsOf } from '../experiments/grid';
import type { RunRecord } from '../run/record';
import { db } from '../storage/database';
import { lockedIds } from '../storage/run-locks';

/** A saved grid never changes. */
const expanded = new Map<string, Cell[]>();

export function cellsIn({ id, grid }: Experiment): Cell[] {
  const cells = expanded.get(id) ?? cellsOf(grid);
  expanded.set(id, cells);
  return cells;
}

function progressOf(
  run: RunRecord,
  failure: string | undefined,
  live: boolean,
): Pick<CellState, 'status' | 'message'> {
  if (run.status === 'finished') return { status: run.stepsDone < run.totalSteps ? 'stopped' : 'finished' };
  if (run.status === 'running' && live) return { status: 'running' };
  return failure ? { status: 'failed', message: failure } : { status: 'paused' };
}

export async function stateOf(experiment: Experiment): Promise<ExperimentState> {
  const { id, createdAt, budget, concurrency, message, grid, runIds, failures } = experiment;
  const runs = await db.runs.bulkGet(runIds.map((runId) => runId ?? ''));
  const locked = await lockedIds();
  const cells = cellsIn(experiment).map(({ spec: _, ...labels }, cell): CellState => {
    const [run, failure] = [runs[cell], failures[cell]];
    if (!run) {
      const status = runIds[cell] ? 'deleted' : failure ? 'failed' : 'waiting';
      return { ...labels, status, done: 0, ...(status === 'failed' && { message: failure }) };
    }
    return {
      ...labels,
      ...progressOf(run, failure, locked?.has(run.id) ?? false),
      runId: run.id,
      done: run.stepsDone / run.totalSteps,
      ...(run.stepsDone > 0 && { netReturn: run.equity / startingMoney(run) - 1 }),
    };
  });
  const agents = cellsIn(experiment).map(({ spec }) => spec.agent);
  const open = cells.some((cell) => isPending(cell) || cell.status === 'running');
  const rest = open ? 'paused' : cells.some(({ status }) => status === 'failed') ? 'failed' : 'finished';
  return {
    ...{ id, name: grid.name, createdAt, budget, concurrency },
    status: locked?.has(id) ? 'running' : rest,
    ...(open && message && { message }),
    shared: grid.axes.flatMap(({ levels }) => (levels.length === 1 ? levels[0].label : [])),
    spend: spendOf(experiment),
    connections: [...new Set(agents.flatMap((agent) => (agent.kind === 'llm' ? agent.connection : [])))],
    cells,
  };
}
