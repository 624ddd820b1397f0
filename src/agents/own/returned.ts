import { findTicker } from '../../benchmarks/common';
import type { Instruction } from '../../exchange/orders';
import { hasOrderLeverage } from '../../exchange/terms';
import { describeIssues, z } from '../../schema';
import { quantityText } from '../../text';
import type { Desk } from '../agent';
import { rehearse } from '../llm/rehearse';
import { writtenOrderSchema } from '../order-format';

const MOST_ORDERS = 500;
const LONGEST_REASON = 2000;
const LONGEST_STATE = 1_000_000;

const returnedSchema = z.object({ orders: z.unknown().optional(), state: z.string() });
const leverageSchema = z.object({ leverage: z.number().min(1).nullish() });

function instructionOf(order: unknown, place: number, desk: Desk): Instruction {
  const read = <T>(schema: z.ZodType<T>): T => {
    const parsed = schema.safeParse(order);
    if (parsed.success) return parsed.data;
    throw new Error(`Order ${place + 1} cannot be used: ${describeIssues(parsed.error)}.`);
  };
  const written = read(writtenOrderSchema);
  const instruction = { ...written, reason: written.reason?.slice(0, LONGEST_REASON) };
  if (instruction.action !== 'trade') return instruction;
  const { leverage } = read(leverageSchema);
  if (leverage && leverage > 1 && !hasOrderLeverage(desk.broker.terms.rules))
    throw new Error(`Order ${place + 1} names a leverage, and orders in this market take none.`);
  const symbol = findTicker(desk, instruction.symbol)?.symbol ?? instruction.symbol;
  return { ...instruction, symbol, ...(leverage && { leverage }) };
}

/** What `decide` gave back, held to the same checks as a model's reply. Throws the cause. */
export function readReturned(
  json: string | undefined,
  desk: Desk,
): { instructions: Instruction[]; state: string } {
  if (json === undefined) throw new Error('It exited before decide returned.');
  const returned = returnedSchema.safeParse(JSON.parse(json)).data;
  if (!returned?.state.startsWith('{')) throw new Error('"state" must stay an object.');
  if (returned.state.length > LONGEST_STATE)
    throw new Error(`"state" may hold ${quantityText(LONGEST_STATE)} characters as JSON.`);
  // A forgotten `return` is no decision to hold.
  if ((returned.orders ?? null) === null) throw new Error('decide returned nothing. To hold, return [].');
  const orders = [returned.orders].flat();
  if (orders.length > MOST_ORDERS)
    throw new Error(`It returned ${orders.length} orders; the most is ${MOST_ORDERS}.`);
  const instructions = orders.map((order, place) => instructionOf(order, place, desk));
  const verdict = rehearse(desk, instructions, true);
  if ('error' in verdict) throw new Error(`Its orders cannot be carried out. ${verdict.error.message}`);
  return { instructions, state: returned.state };
}
