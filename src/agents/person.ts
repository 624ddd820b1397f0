import type { Instruction } from '../exchange/orders';
import type { AskModel } from '../models/reply';
import { parseOrThrow, z } from '../schema';
import { type Agent, carryOut } from './agent';
import { writtenOrderSchema } from './order-format';

export function readTicket(orders: unknown): Instruction[] {
  return parseOrThrow(z.array(writtenOrderSchema).max(500), orders, 'Bad orders');
}

/** A person's orders come through the tape like a model's replies, so the run resumes and exports like any other. */
export function person(ask: AskModel): Agent {
  return async (desk) => {
    const { step, time } = desk.market;
    const { text } = await ask({ step, time, index: 0, role: 'trader', messages: [] });
    const orders = JSON.parse(text);
    // Null lets the bar pass with no decision, so its news is still there at the next.
    if (orders !== null) carryOut(desk, readTicket(orders));
  };
}
