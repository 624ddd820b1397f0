import { type Desk, sizeOrder } from '../../agents/agent';
import { answer, defineTool, refusal, type Tool, type ToolAnswer } from '../../agents/tools/tool';
import { floorToLot } from '../../exchange/quantity';
import { eventsOfType } from '../../run/events';
import { z } from '../../schema';
import { findTicker } from '../common';
import { accountState, freeCash } from './account';
import { numeric, unknownSymbol } from './arguments';

export const tradeShape = {
  operation: z.enum(['open', 'close', 'hold', 'all_in', 'close_all']),
  symbol: z.string().nullish(),
  market: z.string().nullish(),
  direction: z.enum(['long', 'short']).nullish(),
  size_mode: z.enum(['portion', 'usd', 'all_in', 'close_all']).nullish(),
  target_portion_of_balance: numeric.nullish(),
  usd_amount: numeric.nullish(),
  close_ratio: numeric.nullish(),
  leverage: numeric.nullish(),
  reason: z.string().nullish(),
};
export type Trade = z.infer<z.ZodObject<typeof tradeShape>>;

export function executeTrade(trade: Trade, desk: Desk): ToolAnswer {
  if (trade.operation === 'hold') return answer({ executed: false, note: 'Holding.' });
  const ticker = findTicker(desk, trade.symbol ?? '');
  if (!ticker) return unknownSymbol(trade.symbol ?? '');
  const closing = trade.operation.startsWith('close');
  const side = (closing ? desk.broker.position(ticker).quantity < 0 : trade.direction !== 'short')
    ? 'buy'
    : 'sell';
  const quantity = sizeOrder(desk, ticker, (real, own) =>
    floorToLot(
      real.broker.terms.venue,
      closing
        ? Math.abs(real.broker.position(own).quantity) * (trade.close_ratio || 1)
        : (trade.usd_amount || (trade.target_portion_of_balance ?? 1) * freeCash(real)) / own.price,
    ),
  );
  const known = desk.recent.length;
  const order = {
    side,
    symbol: ticker.symbol,
    quantity,
    kind: 'market',
    leverage: trade.leverage ?? undefined,
    reason: trade.reason ?? undefined,
  } as const;
  const rejection = desk.broker.submit({ action: 'trade', ...order });
  const [fill] = eventsOfType(desk.recent.slice(known), 'fill');
  if (!fill) return refusal(rejection?.message ?? 'Nothing filled.');
  return answer({ executed: true, quantity: fill.quantity, price: fill.price, account: accountState(desk) });
}

export const tradeTool: Tool = defineTool(
  'execute_trade',
  'Opens or closes a position at once.',
  tradeShape,
  executeTrade,
);
