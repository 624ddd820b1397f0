import type { JSX } from 'react';
import type { ExperimentState } from '../../experiments/experiment';
import { counted } from '../../text';
import { Badge } from '../shared/callout';

const TONES = { running: 'accent', paused: 'warn', finished: 'up', failed: 'down' } as const;

export function ExperimentBadge({ status }: Pick<ExperimentState, 'status'>): JSX.Element {
  return <Badge tone={TONES[status]}>{status === 'failed' ? 'some failed' : status}</Badge>;
}

export function finishedText(runs: { status: string }[]): string {
  return `${runs.filter(({ status }) => status === 'finished').length} of ${counted(runs.length, 'run')}`;
}
