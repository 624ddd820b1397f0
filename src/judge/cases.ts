// What a judge of process reads. It is never told how the run did afterwards.
import { splitThinking } from '../agents/llm/thinking';
import type { Audit } from '../benchmarks/livemace/rules/events';
import { countsForRules } from '../benchmarks/livemace/rules/score';
import type { Disguise } from '../blind/mask';
import type { Round } from '../process/scores';
import { eventsOfType, type RunEvent } from '../run/events';
import { counted, decimal } from '../text';
import { sampleOf } from './judge';
import type { Topic } from './topics';

/** In characters. */
const LONGEST_PIECE = 4000;
const LONGEST_PART = 60_000;
const MOST_OTHER_LESSONS = 60;
const RESULTS_SHOWN = 3;

export interface Case {
  step: number;
  /** Among the cases of its step. */
  place: number;
  /** `given` is the message that opened the round. A blind run has `disguises`. */
  text(given: string, disguises?: Pick<Disguise, 'symbol' | 'alias'>[]): string;
}

function cut(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const gap = `[${text.length - longest} characters are left out here]`;
  return `${text.slice(0, longest / 2)}\n${gap}\n${text.slice(-longest / 2)}`;
}

const parts = (named: Record<string, string>): string =>
  Object.entries(named)
    .map(([tag, text]) => `<${tag}>\n${cut(text, LONGEST_PART) || '(nothing)'}\n</${tag}>`)
    .join('\n\n');

function lineOf(event: RunEvent): string | string[] {
  if (event.type === 'tool')
    return `CALL ${event.name} ${cut(event.input, LONGEST_PIECE)}\n${event.outcome.toUpperCase()} ${cut(event.output, LONGEST_PIECE)}`;
  if (event.type === 'decision' && event.outcome === 'failed') return `FAILED ${event.reason ?? ''}`;
  if (event.type === 'note' && event.text.startsWith('Dropped ')) return `NOT MADE ${event.text}`;
  if (event.type !== 'attempt') return [];
  const { answer } = splitThinking(event.reply.text);
  return [
    ...(answer ? [`${event.role.toUpperCase()} ${cut(answer, 3 * LONGEST_PIECE)}`] : []),
    ...(event.error ? [`UNUSABLE REPLY ${cut(event.error.message, LONGEST_PIECE)}`] : []),
  ];
}

function verdictLine({ id, rule, hard, score, note, idle, blocked }: Audit['checks'][number]): string {
  const missed = hard ? 'BROKEN' : `scored ${decimal(score, 2)} of 1`;
  const verdict = idle ? 'not scored' : score === 1 ? 'met' : missed;
  const refused = blocked ? ` It BLOCKED ${counted(blocked, 'order')} that would have broken it.` : '';
  return `${id} (${hard ? 'hard' : 'soft'}) ${rule}: ${verdict}. ${note}${refused}`;
}

/** The checker works on the real market, and a blind agent never hears its names. */
const keyOf = (disguises: Pick<Disguise, 'symbol' | 'alias'>[]): string =>
  [
    'The agent knew each symbol only by an alias, with prices and quantities rescaled. Sums of money are the same. The account and the checker use the real names.',
    ...disguises.map(({ symbol, alias }) => `${alias} is ${symbol}`).sort(),
  ].join('\n');

const traceOf = (events: RunEvent[]): string => events.flatMap(lineOf).join('\n\n');

const listOf = (items: { text: string }[]): string => items.map(({ text }) => `- ${text}`).join('\n');

const memoryEvents = (rounds: Round[], action: 'added' | 'searched') =>
  rounds.flatMap(({ events }) =>
    eventsOfType(events, 'memory')
      .filter((event) => event.action === action)
      .map((event, place) => ({ event, place, events })),
  );

export const CASES: Record<Topic, (rounds: Round[]) => Case[]> = {
  tools: (rounds) =>
    rounds.map(({ step, events }) => ({
      step,
      place: 0,
      text: (given) => parts({ given, trace: traceOf(events) }),
    })),

  entries(rounds) {
    const added = memoryEvents(rounds, 'added');
    return added.map(({ event, place }) => ({
      step: event.step,
      place,
      text() {
        const others = added.map((other) => other.event).filter((other) => other !== event);
        return parts({ lesson: event.text, other_lessons: listOf(sampleOf(others, MOST_OTHER_LESSONS)) });
      },
    }));
  },

  searches: (rounds) =>
    memoryEvents(rounds, 'searched').map(({ event, place, events }) => ({
      step: event.step,
      place,
      text(given) {
        const at = events.indexOf(event);
        return parts({
          given,
          before: traceOf(events.slice(0, at)),
          query: event.text,
          found: listOf(event.found.slice(0, RESULTS_SHOWN)),
          // The event after it is the search's own answer.
          after: traceOf(events.slice(at + 2)),
        });
      },
    })),

  audit: (rounds) =>
    rounds.flatMap(({ step, events }) =>
      eventsOfType(events, 'audit')
        .filter(countsForRules)
        .map(({ state, checks }, place) => ({
          step,
          place,
          text(given, disguises) {
            const own = events.filter((event) => event.type !== 'tool' || event.name === 'execute_trade');
            return parts({
              ...(disguises && { aliases: keyOf(disguises) }),
              given,
              account: state,
              checker: checks.map(verdictLine).join('\n'),
              agent: traceOf(own),
            });
          },
        })),
    ),
};
