import { BENCHMARKS } from '../../../benchmarks/catalogue';
import { type Attempt, eventsOfType, type RunEvent, type Summary } from '../../../run/events';
import type { Setup } from '../../../run/spec';

/** What the inspector calls one of a step's replies. */
export function nameOfCall(
  call: Attempt | Summary,
  events: readonly RunEvent[],
  { benchmark }: Setup,
): string {
  if (call.type === 'summary') return 'Summary';
  if (call.role === 'filter') return 'Choice';
  const before = eventsOfType(events, 'attempt').filter(
    ({ role, index }) => role === call.role && index < call.index,
  );
  return `${BENCHMARKS[benchmark].scaffold.usesTools ? 'Turn' : 'Attempt'} ${before.length + 1}`;
}
