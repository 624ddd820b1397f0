import { costOf, DROP_CAUSES } from '../../exchange/events';
import { describeInstruction, describeOrder } from '../../exchange/orders';
import type { RunEvent } from '../../run/events';
import { counted, dollars, priceText, quantityText } from '../../text';

function describeOutcome(event: RunEvent, moneyScale: number): string | undefined {
  switch (event.type) {
    case 'decision':
      return event.outcome === 'failed'
        ? 'Your last answer could not be used, so nothing was sent.'
        : undefined;
    case 'order':
      return `Order ${event.orderId} sent: ${describeOrder(event.order)}.`;
    case 'fill': {
      const trade = `${event.side === 'buy' ? 'bought' : 'sold'} ${quantityText(event.quantity)} ${event.symbol}`;
      return `Order ${event.orderId} ${trade} at ${priceText(event.price)}; costs ${dollars(costOf(event) / moneyScale)}. That left ${quantityText(event.position)} held.`;
    }
    case 'dropped':
      return `Order ${event.orderId}: ${counted(event.quantity, 'share')} ${DROP_CAUSES[event.cause]}.`;
    case 'restated':
      return `Order ${event.orderId} is now for ${quantityText(event.quantity)} at ${priceText(event.price)}, after a split or dividend.`;
    case 'rejected':
      return `Rejected (${describeInstruction(event.instruction)}): ${event.message}`;
    default:
      return undefined;
  }
}

/** What became of the agent's orders, a sentence each. */
export function describeOutcomes(events: readonly RunEvent[], moneyScale: number): string[] {
  return events.flatMap((event) => describeOutcome(event, moneyScale) ?? []);
}

/** Splits and dividends, a sentence each. */
export function describeActions(events: readonly RunEvent[], step: number, moneyScale: number): string[] {
  return events.flatMap((event) => {
    const when = event.step === step ? 'at this open' : `${counted(step - event.step, 'bar')} ago`;
    if (event.type === 'split') {
      return `${event.symbol} split ${event.ratio} for 1 ${when}. Positions, orders and earlier bars are restated; no value was lost.`;
    }
    if (event.type !== 'dividend') return [];
    const received = event.cash > 0 ? ` You received ${dollars(event.cash / moneyScale)}.` : '';
    return `${event.symbol} paid a dividend of $${priceText(event.perShare)} a share ${when}, which came off its price.${received}`;
  });
}
