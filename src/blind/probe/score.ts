import { answerOf, readObject } from '../../agents/llm/read-answer';
import type { Reply } from '../../models/reply';
import { z } from '../../schema';
import { type Kind, LETTERS, type Question } from './question';

/** Two tests are made, so a model that guesses fails one of them at most one time in twenty. */
const LEVEL = 0.025;

export interface Answered extends Question {
  reply: string;
  /** Null when the reply names no option. */
  chosen: number | null;
}

export interface Score {
  kind: Kind;
  right: number;
  usable: number;
  unusable: number;
  chance: number | null;
  /** The chance that guessing does as well or better. */
  p: number | null;
  /** `too few`: even full marks would prove nothing. */
  verdict: 'beyond chance' | 'within chance' | 'too few' | 'not scored';
}

export function choiceIn(reply: Reply, { options }: Question): number | null {
  const read = readObject(reply, 'answer', z.object({ answer: z.coerce.string() }));
  const said = 'value' in read ? read.value.answer : answerOf(reply);
  if (typeof said !== 'string') return null;
  const letter = /^\W*([A-D])(?:\W*$|[.)] )/i.exec(said)?.[1];
  const place = letter ? LETTERS.indexOf(letter.toUpperCase()) : options.indexOf(said.trim());
  return place >= 0 && place < options.length ? place : null;
}

/** The exact chance of `right` or more in `tries`. */
export function binomialTail(right: number, tries: number, chance: number): number {
  let [ways, sum] = [1, 0];
  for (let hits = tries; hits >= right; hits--) {
    sum += ways * chance ** hits * (1 - chance) ** (tries - hits);
    ways = (ways * hits) / (tries - hits + 1);
  }
  return Math.min(1, sum);
}

export function scoresOf(answers: Answered[]): Score[] {
  return [...new Set(answers.map(({ kind }) => kind))].map((kind) => {
    const asked = answers.filter((answer) => answer.kind === kind);
    const usable = asked.filter(({ chosen }) => chosen !== null).length;
    const right = asked.filter((answer) => answer.chosen === answer.right).length;
    const [{ chance }] = asked;
    const counts = { kind, right, usable, unusable: asked.length - usable, chance };
    if (chance === null) return { ...counts, p: null, verdict: 'not scored' };
    if (chance ** usable > LEVEL) return { ...counts, p: null, verdict: 'too few' };
    const p = binomialTail(right, usable, chance);
    return { ...counts, p, verdict: p <= LEVEL ? 'beyond chance' : 'within chance' };
  });
}
