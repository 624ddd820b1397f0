import type { Level } from '../../exchange/book';
import type { Money } from '../../exchange/money';
import type { Ticker } from '../../market/ticker';
import { isoStamp } from '../../market/time';
import { type Desk, tradingTickers } from '../agent';
import { describeActions, describeOutcomes } from './recent';

const SHOWN_LEVELS = 3;

function observeQuote({ broker, market }: Desk, ticker: Ticker, historyBars: number) {
  const book = broker.book(ticker);
  const top = (levels: Level[] = []): Level[] =>
    broker.terms.costs.bookDepth === null ? [] : levels.slice(0, SHOWN_LEVELS);
  const tidy = (price: number): number => Number(price.toPrecision(10));
  return {
    symbol: ticker.symbol,
    price: ticker.price,
    bid: book?.bids[0].price ?? ticker.price,
    ask: book?.asks[0].price ?? ticker.price,
    affordable: broker.affordable(ticker),
    bids: top(book?.bids),
    asks: top(book?.asks),
    bars: ticker.history(historyBars).map((bar) => ({
      time: isoStamp(bar.time, market.calendar.barMs),
      open: tidy(bar.open),
      high: tidy(bar.high),
      low: tidy(bar.low),
      close: tidy(bar.close),
      volume: tidy(bar.volume),
      dividend: bar.action?.dividend ?? 0,
    })),
  };
}

/** The step's facts, under the names that templates use. */
export function observe(desk: Desk, historyBars: number) {
  const { broker, market } = desk;
  const { moneyScale } = broker.terms.venue;
  const amount = (money: Money): number => money / moneyScale;
  const held = market.tickers.filter((ticker) => broker.position(ticker).quantity !== 0);
  const profitOn = (ticker: Ticker): Money =>
    broker.valueAt(ticker, ticker.price) - broker.position(ticker).basis;
  const { equity } = broker;
  return {
    starting_cash: amount(desk.startingCash),
    symbols: market.tickers.filter((ticker) => !Number.isNaN(ticker.price)).map((ticker) => ticker.symbol),
    time: isoStamp(market.time, market.calendar.barMs),
    step: market.step,
    cash: amount(broker.cash),
    buying_power: amount(broker.buyingPower),
    equity: amount(equity),
    realised_profit: amount(broker.realised),
    unrealised_profit: amount(held.reduce((sum, ticker) => sum + profitOn(ticker), 0)),
    quotes: tradingTickers(desk).map((ticker) => observeQuote(desk, ticker, historyBars)),
    positions: held.map((ticker) => {
      const { quantity, basis } = broker.position(ticker);
      const value = broker.valueAt(ticker, ticker.price);
      return {
        symbol: ticker.symbol,
        quantity,
        break_even: Number((amount(basis) / quantity).toPrecision(6)),
        value: amount(value),
        weight: value / equity,
        unrealised_profit: amount(profitOn(ticker)),
      };
    }),
    open_orders: broker.openOrders.map((order) => ({
      order_id: order.id,
      action: order.side,
      symbol: order.ticker.symbol,
      quantity: order.quantity,
      order_type: order.kind,
      price: order.price,
    })),
    last_orders: describeOutcomes(desk.recent, moneyScale),
    events: describeActions(desk.recent, market.step, moneyScale).join('\n') || 'None.',
  };
}

export type Observation = ReturnType<typeof observe>;
