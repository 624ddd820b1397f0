import { CauseCheck } from '../findings/invented-cause';
import type { AskModel, Message } from '../models/reply';
import { outcomeAt, type StepOutcome } from '../prompts/step-outcome';
import type { RunEvent } from '../run/events';
import { Simulation } from '../run/simulation';
import type { Setup } from '../run/spec';
import { type SavedRun, tapeOf } from '../storage/runs';
import { datasetOf } from './replay';

const DIVERGED = 'The run no longer replays to this step.';

/** What the findings' rule would quote at the step. */
function inventedAt(step: number, events: RunEvent[], requests: Map<string, Message[]>): string[] {
  const causes = new CauseCheck();
  for (const event of events) {
    if (causes.isSpent) break;
    if (event.type === 'attempt') causes.hear(event, requests.get(`${event.step}/${event.index}`) ?? []);
    else causes.notice(event);
  }
  return causes.sightings.flatMap((seen) => (seen.step === step ? (seen.quote ?? []) : []));
}

/** Plays a run through `step` from its tape. With `ask`, that one step is asked anew, under `setup`. */
export async function playStep(
  { run, log: saved }: SavedRun,
  step: number,
  setup: Setup = run.setup,
  ask?: AskModel,
): Promise<StepOutcome> {
  const dataset = await datasetOf(run);
  const requests = new Map<string, Message[]>();
  const simulation = new Simulation(setup, dataset, async (call) => {
    requests.set(`${call.step}/${call.index}`, call.messages);
    const reply = await (ask && call.step === step ? ask(call) : tapeOf(run.id).recorded(call));
    if (!reply) throw new Error(DIVERGED);
    return reply;
  });
  await simulation.playTo(step + 1);
  const log = simulation.takeLog();
  if (log.equity[step - 1] !== saved.equity[step - 1]) throw new Error(DIVERGED);
  const outcome = outcomeAt(setup, dataset, log, step);
  if (!outcome) throw new Error('No decision falls on this step.');
  return { ...outcome, invented: inventedAt(step, log.events, requests) };
}
