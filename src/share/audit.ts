// Plays a run file again from its own tape, and holds the result against what the file says.

import { startingMoney } from '../evaluation/scoring';
import { addToTally, emptyTally } from '../evaluation/tally';
import { venueOf } from '../exchange/terms';
import { cashText } from '../exchange/venue';
import { specFrom } from '../lab/portable';
import type { Dataset } from '../market/dataset';
import { type AskModel, type Call, messageSchema, type Reply } from '../models/reply';
import { type TapeEntry, type Texts, unpackCall } from '../models/tape';
import { callsIn, cashEffectOf, eventsOfType, type RunEvent } from '../run/events';
import { eventsAt, joinLogs, type Log } from '../run/log';
import { checkSpec, resolveSpec } from '../run/resolve';
import { Simulation } from '../run/simulation';
import type { WholeRun } from '../storage/runs';
import { messageOf, quantityText } from '../text';
import { same } from './same';

/** The file says something that its replay does not. */
export class Discrepancy extends Error {}

/** `log` is the replay's own, and `replies` are those that it took from the tape. */
export interface Replayed {
  log: Log;
  replies: Reply[];
}

/** Steps count from 1, as on screen. */
const atStep = (step: number, what: string): Discrepancy =>
  new Discrepancy(`At step ${quantityText(step + 1)}, ${what}.`);

const COLUMNS = {
  time: 'the date',
  cash: 'the cash',
  equity: 'the equity',
  invested: 'the value of the positions',
  gross: 'the exposure',
  buyAndHold: 'the buy-and-hold baseline',
  momentum: 'the momentum baseline',
  index: 'the index',
} as const;

/** Wording is left out, since it can change while the engine's version does not. */
const EVENTS: Record<string, (events: RunEvent[]) => unknown> = {
  replies: (events) => callsIn(events).map(({ index, reply }) => [index, reply.text, reply.toolCalls]),
  cancellations: (events) => eventsOfType(events, 'dropped'),
  fills: (events) => eventsOfType(events, 'fill'),
  orders: (events) => eventsOfType(events, 'order'),
  payments: (events) => events.map(cashEffectOf).filter(Boolean),
  decisions: (events) => eventsOfType(events, 'decision').map(({ outcome }) => outcome),
  'ledger lines': (events) => eventsOfType(events, 'marks'),
};

function compareStep(played: Log, claimed: Log): void {
  const step = played.firstStep;
  const events = eventsAt(claimed, step);
  if (events.length + played.events.length > 0) {
    for (const [name, part] of Object.entries(EVENTS))
      if (!same(part(played.events), part(events))) throw atStep(step, `the ${name} differ from the replay`);
  }
  for (const column of Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]) {
    if (played[column][0] !== claimed[column][step])
      throw atStep(step, `${COLUMNS[column]} differs from the replay`);
  }
}

function isSavedAs({ messages, tools = [] }: Call, entry: TapeEntry, texts: Texts): boolean {
  try {
    const saved = unpackCall(entry, texts);
    return same(saved.messages, messageSchema.array().parse(messages)) && same(saved.tools ?? [], tools);
  } catch {
    return false;
  }
}

function tapeReader({ tape, texts }: WholeRun, replies: Reply[]): AskModel {
  const entries = new Map(tape.map((entry) => [`${entry.step}/${entry.index}`, entry]));
  return async (call) => {
    const entry = entries.get(`${call.step}/${call.index}`);
    if (!entry) throw atStep(call.step, 'the tape lacks an answer');
    if (!isSavedAs(call, entry, texts))
      throw atStep(call.step, 'the saved prompt is not the one that its set-up renders');
    replies.push(entry.reply);
    return entry.reply;
  };
}

/** A warm-up is worked out, not chosen. An edited one would let an agent trade before the first day. */
function simulationOf({ run: { setup } }: WholeRun, dataset: Dataset, ask: AskModel): Simulation {
  try {
    if (resolveSpec(checkSpec(specFrom(setup)), dataset).warmUpSteps !== setup.warmUpSteps)
      throw new Error('Its warm-up does not follow from its agent.');
    return new Simulation(setup, dataset, ask);
  } catch (error) {
    throw new Discrepancy(`Its set-up could not have been run. ${messageOf(error)}`);
  }
}

/** Throws a `Discrepancy` at the first difference. `beforeStep` may throw to give up. */
export async function audit(
  file: WholeRun,
  dataset: Dataset,
  beforeStep = (): void => {},
): Promise<Replayed> {
  const { run, log: claimed } = file;
  const replies: Reply[] = [];
  const simulation = simulationOf(file, dataset, tapeReader(file, replies));
  const heading = (name: string, played: unknown, stated: unknown): void => {
    if (!same(played, stated)) throw new Discrepancy(`The file states the wrong ${name}.`);
  };
  heading('calendar', dataset.calendar, run.calendar);
  heading('kind of market', dataset.origin === 'generated', run.generatedMarket);
  heading('number of steps', simulation.totalSteps, run.totalSteps);
  heading('number of steps done', Math.min(claimed.time.length, run.totalSteps), run.stepsDone);
  const pieces: Log[] = [];
  for (let step = 0; step < run.stepsDone; step++) {
    beforeStep();
    try {
      await simulation.step();
    } catch (error) {
      throw error instanceof Discrepancy ? error : atStep(step, `the replay fails (${messageOf(error)})`);
    }
    pieces.push(simulation.takeLog());
    compareStep(pieces[step], claimed);
  }
  const log = joinLogs(pieces);
  if (!same(log.closing, claimed.closing))
    throw atStep(Math.max(0, run.stepsDone - 1), 'the closing positions differ from the replay');
  const start = startingMoney(run);
  const equity = log.equity.at(-1) ?? start;
  const [stated, played] = [run.equity, equity].map((money) => cashText(venueOf(run.setup), money));
  heading(`equity: ${stated}, where its replay ends at ${played}`, equity, run.equity);
  heading('drawdown, costs or failed steps', addToTally(emptyTally(start), log), run.tally);
  return { log, replies };
}
