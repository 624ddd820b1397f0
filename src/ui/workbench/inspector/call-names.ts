import { BENCHMARKS } from '../../../benchmarks/catalogue';
import type { Attempt, RunEvent, Summary } from '../../../run/events';
import type { Setup } from '../../../run/spec';

/** What the inspector calls one of a step's replies. */
export function nameOfCall(
  call: Attempt | Summary,
  events: readonly RunEvent[],
  { benchmark }: Setup,
): string {
  if (call.type === 'summary') return 'Summary';
  if (call.role === 'filter') return 'Choice';
  const { usesTools, roles } = BENCHMARKS[benchmark].scaffold;
  const number =
    events.filter((event) => event.type === 'attempt' && event.role === call.role && event.index < call.index)
      .length + 1;
  if (!usesTools) return `Attempt ${number}`;
  if (call.role === 'trader' || !Object.hasOwn(roles, call.role)) return `Turn ${number}`;
  return `${roles[call.role].title}, ${call.role === 'manager' ? 'move' : 'turn'} ${number}`;
}
