import { cellLabel, cellsOf, checkGrid } from '../experiments/grid';
import { billOf } from '../models/bill';
import type { Connection } from '../models/connection';
import { hashText } from '../models/tape';
import { overlaps, type Window } from '../prompts/trials';
import type { Forecast } from '../run/forecast';
import type { LlmSetup } from '../run/spec';
import { db } from '../storage/database';
import { messageOf } from '../text';
import { forecastOf } from './forecasts';
import { assertCapCanHold, type Prepared, prepare } from './prepare';

/** A grid is estimated again at every change, and most of its cells stay as they were. */
const sized = new Map<string, Forecast>();
const MOST_SIZED = 2000;

/** Seeds, repeats and models share one forecast of tokens. */
async function tokensOf(prepared: Prepared, agent: LlmSetup): Promise<Forecast> {
  const alike = { ...agent, connection: '', model: '', price: null, temperature: null };
  const key = hashText(
    JSON.stringify([prepared.dataset.hash, { ...prepared.setup, seed: 0, repeat: 0, agent: alike }]),
  );
  if (sized.size > MOST_SIZED) sized.clear();
  const tokens = sized.get(key) ?? (await forecastOf(prepared, agent));
  sized.set(key, tokens);
  return tokens;
}

export interface GridCheck {
  runs: number;
  /** Those with a model. */
  modelRuns: number;
  /** The models whose price is unknown. */
  unpriced: string[];
  /** The held-out days that a model would see, and that the grid does not open. */
  heldOut: Window[];
  /** Each cause once, with the cells that it stops. */
  problems: { message: string; cells: string[] }[];
}

/** Checks every cell as its run will be checked. `visit` gets each one that has a model. */
export async function checkCells(
  input: unknown,
  connections: Connection[],
  visit?: (prepared: Prepared, agent: LlmSetup) => Promise<void>,
): Promise<GridCheck> {
  const cells = cellsOf(checkGrid(input));
  const held = await db.heldOut.toArray();
  const [unpriced, heldOut] = [new Set<string>(), new Set<Window>()];
  const problems = new Map<string, string[]>();
  let modelRuns = 0;
  for (const cell of cells) {
    try {
      const named = cell.spec.agent.kind === 'llm' ? cell.spec.agent.connection : undefined;
      const connection = connections.find(({ id }) => id === named);
      const prepared = await prepare(cell.spec, connection);
      const { agent } = prepared.setup;
      if (agent.kind === 'person') throw new Error('Trading by hand cannot be part of an experiment.');
      if (agent.kind !== 'llm') continue;
      if (!connection) throw new Error(`There is no connection named "${named}". Connect it first.`);
      assertCapCanHold(prepared.setup, prepared.spec.spendCap ?? null);
      modelRuns++;
      if (!agent.price) unpriced.add(agent.model);
      for (const window of held)
        if (!prepared.spec.openHeldOut && overlaps(window, prepared.setup)) heldOut.add(window);
      await visit?.(prepared, agent);
    } catch (error) {
      problems.set(messageOf(error), [...(problems.get(messageOf(error)) ?? []), cellLabel(cell)]);
    }
  }
  return {
    runs: cells.length,
    modelRuns,
    unpriced: [...unpriced],
    heldOut: [...heldOut],
    problems: [...problems].map(([message, cells]) => ({ message, cells })),
  };
}

export interface Estimate extends GridCheck, Omit<Forecast, 'dollars'> {
  /** For the models whose price is known. Replies that are already on a tape are counted too. */
  dollars: number;
  /** Roughly the most that one call sets aside while it is in flight. */
  dearestCall: number;
}

/** The worst case counts each byte as a token. */
const BYTES_A_TOKEN = 4;

export async function estimateGrid(input: unknown, connections: Connection[]): Promise<Estimate> {
  const total = { calls: 0, inputTokens: 0, outputTokens: 0, dollars: 0, dearestCall: 0 };
  const check = await checkCells(input, connections, async (prepared, agent) => {
    const { calls, inputTokens, outputTokens } = await tokensOf(prepared, agent);
    const bill = (input: number, output: number): number =>
      agent.price ? billOf({ input, output, cached: 0, cacheWrite: 0 }, agent.price) : 0;
    total.calls += calls;
    total.inputTokens += inputTokens;
    total.outputTokens += outputTokens;
    total.dollars += bill(inputTokens, outputTokens);
    const worst = bill((BYTES_A_TOKEN * inputTokens) / Math.max(1, calls), agent.maxOutputTokens);
    total.dearestCall = Math.max(total.dearestCall, worst);
  });
  return { ...check, ...total };
}
