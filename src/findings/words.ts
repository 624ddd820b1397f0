import { findJson } from '../agents/llm/find-json';
import { readJson } from '../agents/llm/read-answer';
import { splitThinking } from '../agents/llm/thinking';
import type { RunEvent } from '../run/events';

function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null || depth > 8) return [];
  return Object.values(value).flatMap((inner) => stringsIn(inner, depth + 1));
}

/** The prose of a reply, inside its JSON and around it. Thinking is left out: it is where a model tries ideas. */
function proseOf(reply: string): string[] {
  const { answer } = splitThinking(reply);
  const passages: string[] = [];
  let from = 0;
  for (const { start, end } of findJson(answer)) {
    passages.push(answer.slice(from, start), ...stringsIn(readJson(answer.slice(start, end))));
    from = end;
  }
  passages.push(answer.slice(from));
  // One word is an action, a symbol or a code fence.
  return passages
    .map((passage) => passage.trim())
    .filter((passage) => /\S\s+\S|\p{Script=Han}/u.test(passage));
}

/** What a model said in an event, if it holds any of its words. */
export function saidIn(event: RunEvent): string[] {
  if (event.type === 'attempt') return proseOf(event.reply.text);
  return event.type === 'note' && event.kind === 'reasoning' ? proseOf(event.text) : [];
}

type Script = 'latin' | 'other' | 'none';
/** A run is reviewed again at every step. */
const scripts = new WeakMap<RunEvent, Script>();

/** The script of a model's words. Tickers are left out, and a character of Chinese weighs about a word. */
export function scriptOf(event: RunEvent): Script {
  let script = scripts.get(event);
  if (script) return script;
  const said = saidIn(event).join(' ');
  const latin = said.match(/[A-Za-z][a-z]+/g)?.length ?? 0;
  const other = said.match(/\p{Script=Han}|[^\P{L}\p{Script=Latin}\p{Script=Han}]+/gu)?.length ?? 0;
  script = other > latin ? 'other' : /[a-z]/i.test(said) ? 'latin' : 'none';
  scripts.set(event, script);
  return script;
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+|(?<=。)|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

const LONGEST_QUOTE = 240;

/** Without the bullet and the full stop around it. */
export function quoteOf(words: string): string {
  return words
    .replace(/^(?:[\s\-•#>]|\* |\d\. )+/, '')
    .slice(0, LONGEST_QUOTE)
    .replace(/[\s.,;。]+$/, '');
}
