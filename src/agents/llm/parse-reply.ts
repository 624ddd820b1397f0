import type { Instruction } from '../../exchange/orders';
import type { Reply } from '../../models/reply';
import { describeIssues } from '../../schema';
import { writtenOrderSchema } from '../order-format';
import { findJson } from './find-json';
import { answerOf, readJson, UNCLOSED } from './read-answer';

export type ParsedReply = { instructions: Instruction[] } | { problem: string };

const MOST_ORDERS = 500;
/** What may lie between the objects of one answer. */
const SEPARATORS = /^(?:[\s,]|```(?:json)?)*$/i;

const WRAPPER = /^(orders?|decisions?|actions|trades?|answer|response|result)$/i;
const ACTION_KEY = /(?<!\\)["']action["']\s*:/gi;
/** Other JSON, such as a quoted position or a calculation, is part of the prose. */
const ORDER_LIKE = /action|quantity|side/i;

/** The orders in a value: itself, its items, or those under a lone wrapper such as "orders". */
function ordersIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'object' || value === null || Object.keys(value).some((key) => /^action$/i.test(key)))
    return [value];
  const wrapped = Object.entries(value).filter(
    ([key, inner]) => WRAPPER.test(key) && typeof inner === 'object',
  );
  return wrapped.length === 1 ? [wrapped[0][1]].flat() : [value];
}

const tooMany = (count: number): ParsedReply => ({
  problem: `It holds ${count} orders; the most is ${MOST_ORDERS}.`,
});

function readOrders(orders: unknown[]): ParsedReply {
  if (orders.length > MOST_ORDERS) return tooMany(orders.length);
  const instructions: Instruction[] = [];
  for (const [index, order] of orders.entries()) {
    if (order === undefined) return { problem: 'The JSON is malformed.' };
    const parsed = writtenOrderSchema.safeParse(order);
    if (!parsed.success) {
      return {
        problem: `${orders.length > 1 ? `In item ${index + 1}, ` : ''}${describeIssues(parsed.error)}.`,
      };
    }
    instructions.push(parsed.data);
  }
  return { instructions };
}

function readSpan(source: string): ParsedReply {
  const orders = ordersIn(readJson(source));
  const parsed = readOrders(orders);
  // JSON keeps only the last of a repeated key, and a nested order would be passed over.
  if ('instructions' in parsed && (source.match(ACTION_KEY)?.length ?? 0) > orders.length) {
    return {
      problem: 'An object holds more than one "action". Send an array, with one object for each order.',
    };
  }
  return parsed;
}

function distinct(answers: Instruction[][]): number {
  return new Set(
    answers.map((answer) => JSON.stringify(answer, (key, value) => (key === 'reason' ? undefined : value))),
  ).size;
}

/** Values that stand side by side make one answer. Models also repeat themselves, and that is no second order. */
function combine(groups: Instruction[][][]): ParsedReply {
  const answers = groups.map((values) => (distinct(values) === 1 ? values[0] : values.flat()));
  const loops = groups.some((values) => distinct(values) > 1 && distinct(values) < values.length);
  if (loops || distinct(answers) > 1) {
    return { problem: 'The reply holds several different answers. Send one object, or one array of orders.' };
  }
  const instructions = answers[answers.length - 1];
  return instructions.length > MOST_ORDERS ? tooMany(instructions.length) : { instructions };
}

/** Reads the orders out of a reply. It repairs punctuation, but never guesses at what was meant. */
export function parseReply(reply: Pick<Reply, 'text' | 'finish'>): ParsedReply {
  const answer = answerOf(reply);
  if (typeof answer !== 'string') return answer;

  if (/^(?:```(?:json)?)?\s*\[\s*\]\s*(?:```)?$/.test(answer)) return { instructions: [] };

  const spans = findJson(answer);
  const groups: Instruction[][][] = [];
  let previousEnd = -1;
  for (const { start, end, closed } of spans) {
    const source = answer.slice(start, end);
    if (!ORDER_LIKE.test(source)) continue;
    const parsed = closed ? readSpan(source) : UNCLOSED;
    if ('problem' in parsed) return parsed;
    if (previousEnd < 0 || !SEPARATORS.test(answer.slice(previousEnd, start))) groups.push([]);
    groups[groups.length - 1].push(parsed.instructions);
    previousEnd = end;
  }
  if (groups.length > 0) return combine(groups);
  return { problem: spans.length > 0 ? 'The JSON has no "action" field.' : 'The reply holds no JSON.' };
}
