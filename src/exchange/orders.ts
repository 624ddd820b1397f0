import { z } from '../schema';
import { priceText, quantityText } from '../text';

export const sideSchema = z.enum(['buy', 'sell']);
export type Side = z.infer<typeof sideSchema>;

export const orderSchema = z.object({
  side: sideSchema,
  symbol: z.string(),
  quantity: z.number(),
  kind: z.enum(['market', 'limit', 'stop']),
  /** The limit or the stop. */
  price: z.number().optional(),
  /** Where each position has its own. */
  leverage: z.number().optional(),
  reason: z.string().optional(),
});
export type Order = z.infer<typeof orderSchema>;

export const instructionSchema = z.discriminatedUnion('action', [
  orderSchema.extend({ action: z.literal('trade') }),
  z.object({ action: z.literal('cancel'), orderId: z.number(), reason: z.string().optional() }),
  z.object({ action: z.literal('hold'), reason: z.string().optional() }),
]);
/** One thing that an agent asks of the exchange. */
export type Instruction = z.infer<typeof instructionSchema>;

export function describeOrder({ side, quantity, symbol, kind, price, leverage = 1 }: Order): string {
  return `${side} ${quantityText(quantity)} ${symbol} ${kind}${price === undefined ? '' : ` ${priceText(price)}`}${leverage === 1 ? '' : ` at ${leverage}×`}`;
}

export function describeInstruction(instruction: Instruction): string {
  if (instruction.action === 'trade') return describeOrder(instruction);
  return instruction.action === 'cancel' ? `cancel order ${instruction.orderId}` : 'hold';
}
