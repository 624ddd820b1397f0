import type { Fill } from '../exchange/events';
import { cleanQuantity } from '../exchange/quantity';
import { priceText, quantityText } from '../text';

export function positionBefore({ position, side, quantity }: Fill): number {
  return cleanQuantity(side === 'buy' ? position - quantity : position + quantity);
}

export function describeFill({ step, side, quantity, symbol, price }: Fill): string {
  return `step ${step + 1}: ${side} ${quantityText(quantity)} ${symbol} at ${priceText(price)}`;
}
