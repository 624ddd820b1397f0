import { jsonrepair } from 'jsonrepair';
import type { Instruction } from '../../exchange/orders';
import type { Reply } from '../../models/reply';
import { describeIssues } from '../../schema';
import { writtenOrderSchema } from '../order-format';
import { findJson } from './find-json';
import { splitThinking } from './thinking';

export type ParsedReply = { instructions: Instruction[] } | { problem: string };

const MOST_ORDERS = 500;
/** What may lie between the objects of one answer. */
const SEPARATORS = /^(?:[\s,]|```(?:json)?)*$/i;

function readJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    try {
      return JSON.parse(jsonrepair(source));
    } catch {
      return undefined;
    }
  }
}

/** The orders in a value: itself, its items, or those under a lone wrapper such as "orders". */
function ordersIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'object' || value === null || 'action' in value) return [value];
  const wrapped = Object.values(value).filter((inner) =>
    [inner].flat().some((item) => item?.action !== undefined),
  );
  return wrapped.length === 1 ? [wrapped[0]].flat() : [value];
}

function readOrders(orders: unknown[]): ParsedReply {
  if (orders.length > MOST_ORDERS)
    return { problem: `It holds ${orders.length} orders; the most is ${MOST_ORDERS}.` };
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

function withoutReasons(parsed: ParsedReply): string {
  return JSON.stringify(parsed, (key, value) => (key === 'reason' ? undefined : value));
}

/** Reads the orders out of a reply. It repairs punctuation, but never guesses at what was meant. */
export function parseReply({ text, finish }: Pick<Reply, 'text' | 'finish'>): ParsedReply {
  if (finish === 'filtered') return { problem: "The provider's content filter stopped the reply." };
  // What was still to come might have changed the orders, so even whole JSON is not acted on.
  if (finish === 'length') return { problem: 'The reply was cut off at the output limit. Be briefer.' };
  const { answer } = splitThinking(text);
  if (!answer) return { problem: 'The reply is empty.' };

  const answers: unknown[][] = [];
  let previousEnd = -1;
  let sawJson = false;
  for (const { start, end, closed } of findJson(answer)) {
    const source = answer.slice(start, end);
    sawJson = true;
    if (!/action/i.test(source) && !/^(?:```(?:json)?)?\s*\[\s*\]\s*(?:```)?$/.test(answer)) continue;
    if (!closed) return { problem: 'The JSON is not closed: a quote or a bracket is missing.' };
    const orders = ordersIn(readJson(source));
    const continues = previousEnd >= 0 && SEPARATORS.test(answer.slice(previousEnd, start));
    if (continues) for (const order of orders) answers[answers.length - 1].push(order);
    else answers.push(orders);
    previousEnd = end;
  }
  if (answers.length === 0)
    return { problem: sawJson ? 'The JSON has no "action" field.' : 'The reply holds no JSON.' };

  const parsed = answers.map(readOrders);
  if (new Set(parsed.map(withoutReasons)).size > 1) {
    return { problem: 'The reply holds several different answers. Send one object, or one array of orders.' };
  }
  return parsed[parsed.length - 1];
}
