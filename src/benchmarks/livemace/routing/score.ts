import { hasFailed, type Round, type Sample, type Scorer } from '../../../process/scores';
import { eventsOfType } from '../../../run/events';
import type { Setup } from '../../../run/spec';
import { counted, quantityText } from '../../../text';
import { callsOf, INVENTED, type MadeCall } from './calls';
import { qualityOf, TOP_RELEVANCE } from './quality';

const MOST_NAMED = 8;
const NAME_CHARACTERS = 64;

/** Those in which a model replied. */
function modelRounds(rounds: Round[], { agent }: Setup): Round[] {
  if (agent.kind === 'person' || agent.kind === 'recording') return [];
  return rounds.filter(({ events }) => events.some(({ type }) => type === 'attempt'));
}

/** Equal labels once, with their count. */
function listed(labels: string[]): string {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const all = [...counts].map(([label, count]) => (count > 1 ? `${label} ×${count}` : label));
  const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '';
  return all.slice(0, MOST_NAMED).join(', ') + more;
}

function routingSample({ step, events }: Round): Sample {
  const requests = eventsOfType(events, 'routing');
  const qualities = requests.flatMap((request) => qualityOf(request) ?? []);
  if (qualities.length === 0)
    return { step, value: 0, note: requests.length > 0 ? 'Routing failed.' : 'It never asked for tools.' };
  const tools = requests.flatMap((request) => request.tools);
  const weak = tools.filter(({ relevance }) => relevance < TOP_RELEVANCE / 2).map(({ name }) => name);
  const failed = requests.length - qualities.length;
  const note = [
    `${counted(tools.length, 'tool')} in ${counted(qualities.length, 'selection')}.`,
    ...(weak.length > 0 ? [`Of little or no relevance: ${listed(weak)}.`] : []),
    ...(failed > 0 ? [`${counted(failed, 'request')} failed.`] : []),
  ].join(' ');
  return { step, value: qualities.reduce((sum, one) => sum + one) / qualities.length, note };
}

/** RQ. As in the paper, a round with no selection scores 0. */
export const scoreRouting: Scorer = (rounds, setup) => {
  const RQ = modelRounds(rounds, setup).map(routingSample);
  return RQ.length > 0 ? { RQ } : {};
};

const nameOf = ({ name }: MadeCall): string => name.slice(0, NAME_CHARACTERS);

function validity(step: number, made: MadeCall[], dropped: number): Sample {
  const calls = made.length + dropped;
  const bad = made.filter(({ fault }) => fault).map((call) => `${nameOf(call)} (${call.fault})`);
  if (bad.length + dropped === 0) return { step, value: 1, note: `${counted(calls, 'call')}, none bad.` };
  const why = [listed(bad), dropped > 0 && `${quantityText(dropped)} dropped from a reply`].filter(Boolean);
  const note = `${quantityText(bad.length + dropped)} of ${counted(calls, 'call')} bad: ${why.join('; ')}.`;
  return { step, value: (made.length - bad.length) / calls, note };
}

/** A dropped call's name is never looked up, so it counts neither way. */
function honesty(step: number, made: MadeCall[]): Sample {
  const invented = made.filter(({ fault }) => fault === INVENTED).map(nameOf);
  if (invented.length === 0) return { step, value: 1, note: 'No invented tool.' };
  const note = `${invented.length} of ${counted(made.length, 'call')} to invented tools: ${listed(invented)}.`;
  return { step, value: (made.length - invented.length) / made.length, note };
}

/** VCR and HFR, for any scaffold with tools. A failed round with no call to count earns no pass. */
export const scoreCalls: Scorer = (rounds, setup) => {
  const VCR: Sample[] = [];
  const HFR: Sample[] = [];
  for (const round of modelRounds(rounds, setup)) {
    const { made, dropped } = callsOf(round.events);
    const finished = !hasFailed(round);
    if (finished || made.length + dropped > 0) VCR.push(validity(round.step, made, dropped));
    if (finished || made.length > 0) HFR.push(honesty(round.step, made));
  }
  return { ...(VCR.length > 0 && { VCR }), ...(HFR.length > 0 && { HFR }) };
};
