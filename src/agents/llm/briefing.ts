import type { Level } from '../../exchange/book';
import type { Costs } from '../../exchange/costs';
import { describeCosts } from '../../exchange/describe-costs';
import { DAY_MS } from '../../market/time';
import type { LlmSetup } from '../../run/spec';
import { counted, decimal, dollars } from '../../text';
import type { Desk } from '../agent';
import { type Observation, observe } from './observe';
import type { VARIABLES } from './variables';

// Numbers in tables carry no thousands separators: models copy them into JSON.

const OUTPUT_FORMAT = `Answer with one JSON object, or a JSON array of them for several orders, and nothing else. The fields:
- "action": "buy", "sell", "hold" or "cancel"
- "symbol" and "quantity" (a whole number of shares), to buy or sell
- "order_type": "market" (the default), "limit" with "limit_price", or "stop" with "stop_price"
- "order_id", to cancel an open order
- "reason": one or two sentences

The shape of a trade:
{"action": "buy", "symbol": "<a listed symbol>", "quantity": 10, "order_type": "market", "reason": "<why>"}
The shape of doing nothing:
{"action": "hold", "reason": "<why>"}`;

function marketRules(costs: Costs, barMs: number, decideEvery: number): string {
  const bar = barMs >= DAY_MS ? 'one trading day' : counted(barMs / 60_000, 'minute');
  return [
    'Rules of this market:',
    `- A bar is ${bar}. You decide at the open of ${decideEvery === 1 ? 'every bar' : `one bar in every ${decideEvery}`}. You see closed bars and the opening quote, and nothing later.`,
    '- You trade whole shares. You cannot borrow or sell short. Orders run in the order given, so put sales before the purchases that they pay for.',
    '- A market order fills at once. A limit order fills at its price or better, and waits until the price trades through it. A stop becomes a market order when its price is reached; after a gap it fills from the open.',
    '- Limit and stop orders stay open until they fill or you cancel them.',
    ...describeCosts(costs).map((sentence) => `- ${sentence}`),
  ].join('\n');
}

function describeQuote(quote: Observation['quotes'][number], held = 0): string {
  const levels = (side: Level[]): string => side.map(({ price, size }) => `${size} at ${price}`).join(', ');
  const lines = [
    `## ${quote.symbol}`,
    `Quote ${quote.price}. You hold ${held} shares. You can buy at most ${quote.affordable} and sell at most ${held}.`,
  ];
  if (quote.asks.length > 0) lines.push(`Asks: ${levels(quote.asks)}`, `Bids: ${levels(quote.bids)}`);
  else if (quote.bid !== quote.ask) lines.push(`Bid ${quote.bid}, ask ${quote.ask}.`);
  if (quote.bars.length > 0) lines.push('Closed bars, oldest first (time,open,high,low,close,volume):');
  for (const { time, open, high, low, close, volume, dividend } of quote.bars) {
    lines.push(
      `${[time, open, high, low, close, volume].join(',')}${dividend > 0 ? ` (after a dividend of ${dividend})` : ''}`,
    );
  }
  return lines.join('\n');
}

function describeAccount(seen: Observation): string {
  const section = (title: string, lines: string[]): string =>
    lines.length === 0 ? `${title}: none.` : [`${title}:`, ...lines.map((line) => `- ${line}`)].join('\n');
  const positions = seen.positions.map(
    (held) =>
      `${held.symbol}: ${held.quantity} shares worth ${dollars(held.value)} (${decimal(held.weight * 100, 1)}% of equity), break-even ${held.break_even}, unrealised profit ${dollars(held.unrealised_profit)}`,
  );
  const orders = seen.open_orders.map(
    (order) =>
      `order_id ${order.order_id}: ${order.action} ${order.quantity} ${order.symbol} ${order.order_type} ${order.price}`,
  );
  return [
    `Cash ${dollars(seen.cash)}. Buying power ${dollars(seen.buying_power)}. Equity ${dollars(seen.equity)}.`,
    `Realised profit ${dollars(seen.realised_profit)}. Unrealised profit ${dollars(seen.unrealised_profit)}.`,
    positions.length > 0
      ? section('Positions', positions)
      : 'Positions: none. The account is all cash, so there is nothing to sell.',
    section('Open orders', orders),
    section('Orders since your last decision', seen.last_orders),
  ].join('\n');
}

export type Briefing = Record<keyof typeof VARIABLES, unknown>;

/** The value of every template variable at this step. */
export function brief(
  desk: Desk,
  { historyBars, decideEvery }: Pick<LlmSetup, 'historyBars' | 'decideEvery'>,
): Briefing {
  const seen = observe(desk, historyBars);
  return {
    ...seen,
    market_rules: marketRules(desk.broker.terms.costs, desk.market.calendar.barMs, decideEvery),
    output_format: OUTPUT_FORMAT,
    market: seen.quotes
      .map((quote) =>
        describeQuote(quote, seen.positions.find(({ symbol }) => symbol === quote.symbol)?.quantity),
      )
      .join('\n\n'),
    account: describeAccount(seen),
  };
}
