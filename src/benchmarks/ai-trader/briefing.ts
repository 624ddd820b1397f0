import type { Desk } from '../../agents/agent';
import type { Tool } from '../../agents/tools/tool';
import { amountText } from '../../exchange/venue';
import type { Ticker } from '../../market/ticker';
import { commonValues, listedTickers, tidy } from '../common';
import { FINISH_SIGNAL, type VARIABLES } from './benchmark';

function describeHolding({ broker }: Desk, ticker: Ticker): string {
  const { venue, rules } = broker.terms;
  const { quantity, unsettled } = broker.position(ticker);
  const [last] = ticker.history(1);
  // The paper tells this to A-share agents alone.
  const gain =
    rules.tPlusOne &&
    last &&
    `, ${amountText(venue, quantity * (last.close - last.open))} gained in the last bar`;
  return `- ${ticker.symbol}: ${quantity}${unsettled > 0 ? ` (${unsettled} bought today)` : ''}${gain || ''}`;
}

/** The little that the agent is told unasked. */
export function briefingOf(desk: Desk, trade: Tool[]) {
  const { broker, market } = desk;
  const common = commonValues(desk);
  const tickers = listedTickers(desk);
  const quotes = tickers.map((ticker) => ({
    symbol: ticker.symbol,
    name: ticker.name ?? '',
    previous_close: ticker.closedBars > 0 ? tidy(ticker.history(1)[0].close) : null,
    open: ticker.price,
    held: broker.position(ticker).quantity,
  }));
  const priceLine = (
    { symbol, name, previous_close, open }: (typeof quotes)[number],
    place: number,
  ): string =>
    `${symbol}${name && ` (${name})`}, ${previous_close ?? 'none'}, ${open}${broker.stoppage(tickers[place]) ? ', not tradable now' : ''}`;
  const held = market.tickers.filter((ticker) => broker.position(ticker).quantity !== 0);
  return {
    ...common,
    finish_signal: FINISH_SIGNAL,
    trade_tools: trade.map(({ name }) => name),
    holdings: [
      `Cash: ${amountText(broker.terms.venue, common.cash)}. Positions:${held.length > 0 ? '' : ' none.'}`,
      ...held.map((ticker) => describeHolding(desk, ticker)),
    ].join('\n'),
    prices: quotes.map(priceLine).join('\n'),
    quotes,
  } satisfies Record<keyof typeof VARIABLES, unknown>;
}
