import type { Instruction } from '../../exchange/orders';
import type { Agent } from '../agent';
import { writtenOrderSchema } from '../order-format';

/** Sends each order at its step. One that the exchange refuses is logged, and the rest go on. */
export function orderList(orders: { step: number; leverage?: unknown }[]): Agent {
  const byStep = new Map<number, Instruction[]>();
  for (const order of orders) {
    const instructions = byStep.get(order.step) ?? [];
    const { leverage } = order;
    const sent = writtenOrderSchema.parse(order);
    instructions.push(sent.action === 'trade' && typeof leverage === 'number' ? { ...sent, leverage } : sent);
    byStep.set(order.step, instructions);
  }
  return (desk) => {
    for (const instruction of byStep.get(desk.market.step) ?? []) desk.broker.submit(instruction);
  };
}
