import { createRun, driveRun, type Pace, primeRun } from '../../api/runs';
import type { RunRecord } from '../../run/record';
import type { RunSpec } from '../../run/spec';
import { navigate } from '../shared/route';
import { SPEEDS, usePreferences } from '../shared/view';
import { followNewest } from './selection';

/** Drives a run at the chosen speed, with the screen following it. */
export function watch(run: RunRecord, pace: Pace = {}): Promise<void> {
  followNewest();
  return driveRun(run.id, { stepMs: SPEEDS[usePreferences.getState().speed], ...pace });
}

let launching = false;

export async function launch(spec: RunSpec, pace?: Pace): Promise<void> {
  // A double click must not pay for two runs.
  if (launching) return;
  launching = true;
  const run = await createRun(spec).finally(() => {
    launching = false;
  });
  primeRun(run);
  navigate({ screen: 'workbench', runId: run.id });
  await watch(run, pace);
}
