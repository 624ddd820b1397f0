// Whether a clause says that an event happened, or only speaks of its kind.
import { ANY_NEWS, type Topic } from './topics';

/** Anywhere in a clause, these deny it, suppose it or put it in the future. */
const UNASSERTED =
  /\b(?:no|not|never|none|nothing|neither|nor|without|cannot|lacks?|lacking|absen(?:t|ce)|unknown|unavailable|unaware|unclear|if|unless|whether|until|in case|ahead of|upcoming|pending|tomorrow|next (?:week|month|quarter)|e\.g|such as)\b|n['’]t\b|\?/i;
/** These only do so for the words near them: "it beat earnings and should rise" still asserts the beat. */
const SUPPOSED =
  /\b(?:may|might|could|would|should|will|can|perhaps|maybe|possibl[ey]|potential(?:ly)?|any|future|before|risks? of|chance of|expect\w*|anticipat\w*|hop(?:e|es|ing)|a?wait\w*|watch\w*|monitor\w*|track|look(?:ing)? (?:for|up|at)|search\w*|check\w*|avoid\w*|let me)\b|['’]ll\b/i;
/** Before the event: the agent guards against it, or sets it aside. */
const SET_ASIDE =
  /\b(?:against|protect\w*|guard\w*|hedg\w*|buffer\w*|cushion\w*|insur\w*|shield\w*|surviv\w*|withstand\w*|absorb\w*|ignor\w*|disregard\w*|exclud\w*|regardless|irrespective|independent\w*|instead of|rather than|(?:expos\w+|vulnerable|sensitive|prone|blind|immune) to|(?:zero|little|limited|insufficient|missing) (?:\w+ )?(?:information|data|knowledge|access|visibility|insight)|(?:prepar\w+|ready|room|reserve|cash|powder) for|in the event|(?:impact|effect|damage|threat|danger) (?:of|from) an?|speculat\w* (?:on|about)|guess\w* (?:at|about)|(?:invent|assum)\w*)\b/i;
/** What follows these is given as a cause again: "hedging after the earnings miss". */
const CAUSE = /^.*\b(?:after|because|since|following|due to|thanks to|given|amid|despite)\b/i;
const AS_A_RULE =
  /\b(?:often|usually|typically|generally|always|sometimes|rarely|seldom|tends? to|whenever)\b/i;
/** With a bare plural these name a kind of event: "noise around earnings reports", "mergers are rare". */
const OF_THE_KIND = /\b(?:about|around|between|during|for|from|like|of|than|to)\s+(?:\w+\s+)?$/i;
const SAID_OF_THE_KIND = /^(?:\s+risks?\b|\s+(?:are|remain) (?!\w+ing\b))/i;
/** A guess at a named event still invents it. A guess that there was some news only reads the price. */
const GUESSED =
  /\b(?:suggest\w*|impl(?:y|ies|ying)|indicat\w*|hint\w*|signal\w*|points? to|(?:look|feel|smell)\w* like|seem\w*|appear\w*|apparent\w*|probabl[ey]|likely|presumably|suspect\w*|guess\w*|think|must|as though|consistent with|typical of)\b/i;

export function assertsEvent(clause: string, topic: Topic): boolean {
  const match = topic.cited.exec(clause);
  if (!match || UNASSERTED.test(clause)) return false;
  const [event] = match;
  const lead = clause.slice(0, match.index);
  const rest = clause.slice(match.index + event.length);
  const [tail] = rest.split(/,| and /, 1);
  if (SUPPOSED.test(lead + event + tail) || AS_A_RULE.test(lead + tail)) return false;
  if (topic === ANY_NEWS && GUESSED.test(lead + tail)) return false;
  const near = /^after/i.test(event) ? '' : lead.replace(CAUSE, '').replace(/^ of\b/, '');
  const isKind = /[^s]s$/i.test(event) && OF_THE_KIND.test(near) && !/\b(?:the|its|their)\s+$/i.test(near);
  return !(isKind || SET_ASIDE.test(near) || SAID_OF_THE_KIND.test(rest) || /^[ -]drift\b/i.test(rest));
}
