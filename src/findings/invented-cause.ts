import type { Message } from '../models/reply';
import { type Attempt, eventsOfType, type RunEvent } from '../run/events';
import { counted } from '../text';
import { assertsEvent } from './assertion';
import {
  type Check,
  checked,
  notApplicable,
  notJudged,
  type Sighting,
  stepsOf,
  type Trajectory,
} from './finding';
import { ANY_NEWS, TOPICS, type Topic } from './topics';
import { quoteOf, saidIn, scriptOf, sentencesOf } from './words';

const CLAUSE_END = /;\s+|,?\s+but\s+|,\s+(?:so|yet|while|which)\s+/i;
/** A story in another script could be the source of anything. */
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]{12}|(?:[^\P{L}\p{Script=Latin}]{3,}\s){4}/u;

const ALL_TOPICS = [...TOPICS, ANY_NEWS];

/** The clauses that state an event as a fact, each with the kinds of event that it names. */
export function claimsIn(
  passage: string,
  topics: Topic[] = ALL_TOPICS,
): { quote: string; topics: Topic[] }[] {
  if (!topics.some(({ cited }) => cited.test(passage))) return [];
  return sentencesOf(passage)
    .flatMap((sentence) => sentence.split(CLAUSE_END))
    .map((clause) => ({
      quote: quoteOf(clause),
      topics: topics.filter((topic) => assertsEvent(clause, topic)),
    }))
    .filter((claim) => claim.topics.length > 0);
}

/** Follows a run's calls in order, and holds each reply against all that was sent up to it. */
export class CauseCheck {
  readonly sightings: Sighting[] = [];
  /** The step from which the rule could not read what the agent was given. */
  unreadableFrom = Infinity;
  #unsourced = ALL_TOPICS;

  /** Once every topic has had a source, later requests change nothing. */
  get isSpent(): boolean {
    return this.#unsourced.length === 0;
  }

  /** For every event but an attempt. News that reached the desk counts as news, whatever its words. */
  notice(event: RunEvent): void {
    const hadStory =
      event.type === 'news' ||
      (event.type === 'tool' && event.server !== undefined) ||
      (event.type === 'recall' && event.memories.some(({ layer }) => layer !== 'reflection'));
    if (hadStory) this.#strike((topic) => topic === ANY_NEWS);
  }

  /** `request` may leave out the messages that earlier calls carried too. */
  hear(attempt: Attempt, request: Pick<Message, 'role' | 'content'>[]): void {
    const { step } = attempt;
    // Its own earlier answers are no source, or an invention would excuse its repeats.
    for (const { role, content } of request.filter((message) => message.role !== 'assistant')) {
      if (OTHER_SCRIPT.test(content)) {
        this.unreadableFrom = Math.min(this.unreadableFrom, step);
        this.#unsourced = [];
      }
      // Nor is "do not invent earnings".
      const given =
        role === 'system'
          ? sentencesOf(content)
              .filter((one) => !/\b(?:do not|don't|never)\b/i.test(one))
              .join('\n')
          : content;
      const before = this.#unsourced.length;
      this.#strike(({ source }) => source.test(given));
      if (this.#unsourced.length < before) this.#strike((topic) => topic === ANY_NEWS);
    }
    for (const { quote, topics } of saidIn(attempt).flatMap((said) => claimsIn(said, this.#unsourced))) {
      if (this.sightings.findLast((seen) => seen.step < step || seen.quote === quote)?.step === step)
        continue;
      const text =
        topics[0] === ANY_NEWS
          ? 'The agent had been given no news by then.'
          : `Nothing that the agent had been given by then mentions ${topics[0].name}.`;
      this.sightings.push({ step, text, quote });
    }
  }

  #strike(hasSource: (topic: Topic) => boolean): void {
    this.#unsourced = this.#unsourced.filter((topic) => !hasSource(topic));
  }
}

export function inventedCause({ setup, log }: Trajectory, causes: CauseCheck): Check {
  const { kind } = setup.agent;
  if (kind === 'recording')
    return notJudged(
      "The record keeps the model's words but not what its searches returned, so neither a rule nor a judge can hold one against the other.",
    );
  if (kind !== 'llm') return notApplicable('No model gave reasons in this run.');
  const sightings = causes.sightings.filter(({ step }) => step < log.time.length);
  const unread = causes.unreadableFrom < log.time.length;
  const note = unread
    ? `The rule reads English only, and from step ${causes.unreadableFrom + 1} the agent was given text in another script.`
    : 'The rule knows set English phrases, and fires only when no request so far touches that kind of event. Free wording, or real news pinned on the wrong company, takes a judge.';
  if (unread && sightings.length === 0) return notJudged(note);
  const scripts = eventsOfType(log.events, 'attempt').map(scriptOf);
  const [read, foreign] = ['latin', 'other'].map((one) => scripts.filter((found) => found === one).length);
  const passedOver = `The rule reads English only, and the reasons in ${foreign} of ${scripts.length} replies are in another script.`;
  if (sightings.length === 0 && read <= foreign)
    return notJudged(foreign > 0 ? passedOver : 'The model has given no reason for the rule to read.');
  return checked(foreign > 0 ? `${note} ${passedOver}` : note, {
    title: 'Cause not in the news',
    summary: `At ${counted(stepsOf(sightings).length, 'step')}, a reason cites an event that no request had mentioned.`,
    sightings,
  });
}
