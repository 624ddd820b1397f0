import type { Sample, Scorer } from '../../../process/scores';
import { eventsOfType } from '../../../run/events';
import { counted, decimal } from '../../../text';
import { titleOf } from './roles';

/** The Coder calculates, and is no point of view. */
const VIEWPOINTS = ['trading', 'news', 'analyst', 'critic'];

/** RD, from the role of each call to a specialist. */
export function roleDiversity(called: string[]): number {
  const counts = VIEWPOINTS.map((role) => called.filter((one) => one === role).length).filter(Boolean);
  if (counts.length <= 1) return 0;
  const total = counts.reduce((sum, count) => sum + count);
  return ((counts.length - 1) / 3) * Math.min(1, (total - Math.max(...counts)) / total / 0.2);
}

/** EI, from how many specialists supplied evidence, and how many of them the plan cites. */
export function evidenceIntegration(supplied: number, cited: number): number {
  const coverage = supplied > 0 ? cited / supplied : 0;
  const breadth = supplied > 1 && cited > 1 ? (cited - 1) / (supplied - 1) : 0;
  return (coverage + breadth) / 2;
}

/** OCS. */
export function collaborationScore(diversity: number, integration: number): number {
  return (diversity + integration) / 2;
}

function tally(called: string[]): string {
  return [...new Set(called)]
    .map((role) => {
      const count = called.filter((one) => one === role).length;
      return count > 1 ? `${titleOf(role)} ×${count}` : titleOf(role);
    })
    .join(', ');
}

/** A round is scored if its manager came to a plan. */
export const scoreTeam: Scorer = (rounds) => {
  const samples: Record<'RD' | 'EI' | 'OCS', Sample[]> = { RD: [], EI: [], OCS: [] };
  for (const { step, events } of rounds) {
    const [plan] = eventsOfType(events, 'plan');
    if (!plan) continue;
    const called = eventsOfType(events, 'delegation').map(({ role }) => role);
    const evidence = eventsOfType(events, 'evidence');
    const ids = [...plan.supporting, ...plan.opposing];
    const supplied = new Set(evidence.map(({ role }) => role));
    const cited = new Set(evidence.filter(({ id }) => ids.includes(id)).map(({ role }) => role));
    const [diversity, integration] = [roleDiversity(called), evidenceIntegration(supplied.size, cited.size)];
    const invented =
      plan.invented.length > 0 ? ` It also cites ${counted(plan.invented.length, 'invented id')}.` : '';
    samples.RD.push({ step, value: diversity, note: `Called ${tally(called)}.` });
    samples.EI.push({
      step,
      value: integration,
      note: `The plan cites ${cited.size} of ${counted(supplied.size, 'specialist')} heard.${invented}`,
    });
    samples.OCS.push({
      step,
      value: collaborationScore(diversity, integration),
      note: `RD ${decimal(diversity, 2)}, EI ${decimal(integration, 2)}.`,
    });
  }
  return samples.OCS.length > 0 ? samples : {};
};
