import type { JSX } from 'react';
import { isScripted } from '../../agents/names';
import type { RunRecord } from '../../run/record';
import { Badge, type Tone } from './callout';

const TONES: Record<RunRecord['status'], Tone> = {
  running: 'accent',
  paused: 'warn',
  finished: 'up',
  failed: 'down',
};

export function StatusBadge({ run }: { run: RunRecord }): JSX.Element {
  const stopped = run.status === 'finished' && run.stepsDone < run.totalSteps;
  const waiting = run.status === 'paused' && run.setup.agent.kind === 'person';
  return (
    <Badge tone={stopped ? 'muted' : TONES[run.status]} title={run.message}>
      {stopped ? 'stopped' : waiting ? 'your turn' : run.status}
    </Badge>
  );
}

/** Says where a run's decisions came from, when that is not a model called from this browser. */
export function OriginBadges({ run }: { run: RunRecord }): JSX.Element {
  return (
    <>
      {isScripted(run.setup.agent) && (
        <Badge title="Fixed rules make its decisions, not a language model.">scripted agent</Badge>
      )}
      {run.generatedMarket && (
        <Badge title="Its prices and news were made from a seed.">generated market</Badge>
      )}
      {run.tally.reusedCalls > 0 && (
        <Badge title={`Replies that an earlier run had paid for: ${run.tally.reusedCalls}.`}>from tape</Badge>
      )}
      {run.imported && <Badge title="It came from a file.">imported</Badge>}
    </>
  );
}
