import type { JSX } from 'react';
import { sourceOf } from '../../../benchmarks/sources';
import { Callout } from '../../shared/callout';
import { hrefOf } from '../../shared/route';
import type { Scene } from '../selection';
import { Card } from './card';

/** Whose run it is. */
export function RecordingCredit({ scene: { run } }: { scene: Scene }): JSX.Element | null {
  const { agent, dataset } = run.setup;
  const source = sourceOf(dataset);
  if (agent.kind !== 'recording' || !source) return null;
  return (
    <Callout tone="accent">
      <p>
        A real run of {agent.model}, recorded by the authors of {source.name} ({source.repository},{' '}
        {source.licence}). It needs no key. <a href={hrefOf({ screen: 'runs' })}>All recordings</a>
      </p>
    </Callout>
  );
}

/** What is wrong with a record as a whole. */
export function RecordingCard({ scene: { run, dataset } }: { scene: Scene }): JSX.Element | null {
  const { agent } = run.setup;
  const recording = dataset?.recordings?.find(
    ({ model }) => agent.kind === 'recording' && model === agent.model,
  );
  const faults = recording?.anomalies.filter(({ time }) => time === null) ?? [];
  if (faults.length === 0) return null;
  return (
    <Card title="Anomalies in the whole run" aside={faults.length} tone="warn">
      <ul className="anomalies">
        {faults.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </Card>
  );
}
