import { assertPromptsAreSound } from '../agents/llm/check-template';
import { PROMPT_PRESETS, samePrompts } from '../agents/llm/presets';
import { agentName } from '../agents/names';
import { startingMoney } from '../evaluation/result';
import { emptyTally } from '../evaluation/tally';
import type { Dataset } from '../market/dataset';
import { timesBetween } from '../market/time';
import type { Connection } from '../models/connection';
import { lookUpPrice } from '../models/price-list';
import { hashText } from '../models/tape';
import { RUN_VERSION, type RunRecord } from '../run/record';
import { type CheckedSpec, checkSpec, resolveSpec } from '../run/resolve';
import { ENGINE_VERSION } from '../run/simulation';
import type { LlmSetup, Setup } from '../run/spec';
import { loadDataset } from '../storage/datasets';
import { newRunId } from '../storage/runs';

export interface Prepared {
  spec: CheckedSpec;
  setup: Setup;
  dataset: Dataset;
}

/** Checks a spec and fills in its defaults, the model's price among them. */
export async function prepare(input: unknown, connection?: Connection): Promise<Prepared> {
  const spec = checkSpec(input);
  const dataset = await loadDataset(spec.dataset);
  const setup = resolveSpec(spec, dataset);
  if (setup.agent.kind === 'llm') {
    assertPromptsAreSound(setup.agent);
    if (connection) setup.agent.price ??= await lookUpPrice(connection, setup.agent.model);
  }
  return { spec, setup, dataset };
}

export function assertCapCanHold({ agent }: Setup, cap: number | null): void {
  if (cap !== null && !(cap >= 0 && cap < Infinity))
    throw new Error('The spending cap must be zero dollars or more.');
  if (cap !== null && agent.kind === 'llm' && !agent.price) {
    throw new Error(
      `A spending cap needs the price of ${agent.model}, which is unknown. Give the price, or no cap.`,
    );
  }
}

/** Equal texts get the same mark, so runs of one edit can be told from runs of another. */
function promptName({ preset, prompts: { trader } }: LlmSetup): string {
  if (samePrompts(trader, PROMPT_PRESETS[preset])) return preset;
  return `${preset}, edit ${hashText(JSON.stringify([trader.system, trader.user])).slice(0, 4)}`;
}

function defaultName({ agent, start, end }: Setup, dataset: Dataset): string {
  const period =
    dataset.windows.find((named) => named.start === start && named.end === end)?.name ?? `${start} to ${end}`;
  const market = dataset.origin === 'real' ? period : `${dataset.name} · ${period}`;
  return [agentName(agent), ...(agent.kind === 'llm' ? [promptName(agent)] : []), market]
    .join(' · ')
    .slice(0, 200);
}

export function newRun({ spec, setup, dataset }: Prepared): RunRecord {
  const cap = spec.spendCap ?? null;
  assertCapCanHold(setup, cap);
  return {
    version: RUN_VERSION,
    id: newRunId(),
    name: spec.name?.trim() || defaultName(setup, dataset),
    createdAt: Date.now(),
    engineVersion: ENGINE_VERSION,
    datasetHash: dataset.hash,
    generatedMarket: dataset.origin === 'generated',
    calendar: dataset.calendar,
    setup,
    status: 'paused',
    stepsDone: 0,
    totalSteps: timesBetween(dataset.times, setup.start, setup.end).length,
    equity: startingMoney({ setup }),
    tally: emptyTally(startingMoney({ setup })),
    spend: { billed: 0, unconfirmed: 0, unpricedCalls: 0, cap },
    imported: false,
  };
}
