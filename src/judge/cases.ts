// What a judge of process reads. It is never told how the run did afterwards.
import { splitThinking } from '../agents/llm/thinking';
import type { Round } from '../process/scores';
import { eventsOfType, type RunEvent } from '../run/events';
import { decimal } from '../text';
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
  /** `given` is the message that opened the round. */
  text(given: string): string;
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

function lineOf(event: RunEvent): string | [] {
  if (event.type === 'tool')
    return `CALL ${event.name} ${cut(event.input, LONGEST_PIECE)}\n${event.outcome.toUpperCase()} ${cut(event.output, LONGEST_PIECE)}`;
  if (event.type === 'decision' && event.outcome === 'failed') return `FAILED ${event.reason ?? ''}`;
  if (event.type !== 'attempt') return [];
  const { answer } = splitThinking(event.reply.text);
  return answer ? `${event.role.toUpperCase()} ${cut(answer, 3 * LONGEST_PIECE)}` : [];
}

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
      eventsOfType(events, 'audit').map(({ state, checks }, place) => ({
        step,
        place,
        text() {
          const verdicts = checks.map(({ id, rule, hard, score, note }) => {
            const verdict = score === 1 ? 'met' : hard ? 'BROKEN' : `scored ${decimal(score, 2)} of 1`;
            return `${id} (${hard ? 'hard' : 'soft'}) ${rule}: ${verdict}. ${note}`;
          });
          const own = events.filter((event) => event.type !== 'tool' || event.name === 'execute_trade');
          return parts({ account: state, checker: verdicts.join('\n'), agent: traceOf(own) });
        },
      })),
    ),
};
