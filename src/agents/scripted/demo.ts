import type { Ticker } from '../../market/ticker';
import { priceText, signedPercent } from '../../text';
import { type Agent, type Desk, sendMarketOrder, settledShares, tradingTickers } from '../agent';

const MEAN_BARS = 5;
const STAKE = 0.3;

const DEEPEST_DIP = 0.025;
/** In dips. */
const STOP_LOSS = 3.2;

/** A usual bar's move, so that it finds dips in calm markets and on short bars too. */
const dipOf = (ticker: Ticker): number =>
  Math.min(DEEPEST_DIP, ticker.activity(20).volatility || DEEPEST_DIP);

interface Move {
  side: 'buy' | 'sell';
  ticker: Ticker;
  reason: string;
}

const gapOf = (ticker: Ticker): number => ticker.price / ticker.meanClose(MEAN_BARS) - 1;

function chooseMove(desk: Desk, ticker: Ticker): Move[] {
  const gap = gapOf(ticker);
  const seen = `${ticker.symbol} opens at ${priceText(ticker.price)}, ${signedPercent(gap, 1)} from its ${MEAN_BARS}-bar mean.`;
  if (desk.broker.position(ticker).quantity > 0) {
    return gap >= 0 && settledShares(desk, ticker) > 0
      ? [{ side: 'sell', ticker, reason: `${seen} The dip is over, so I sell.` }]
      : [];
  }
  return gap <= -dipOf(ticker)
    ? [{ side: 'buy', ticker, reason: `${seen} That is a dip, so I buy and set a stop below.` }]
    : [];
}

function explainHold(desk: Desk): string {
  const known = tradingTickers(desk).filter((ticker) => !Number.isNaN(gapOf(ticker)));
  if (known.length === 0) return `I need ${MEAN_BARS} closed bars before I can spot a dip.`;
  const notes = known.map((ticker) => {
    const held = desk.broker.position(ticker).quantity > 0;
    return `${ticker.symbol} ${signedPercent(gapOf(ticker), 1)}${held ? ' (held)' : ''}`;
  });
  return `Distance from the ${MEAN_BARS}-bar mean: ${notes.join(', ')}. I buy a dip of a usual bar's move if I have the cash, and sell at the mean, so I wait.`;
}

/** Buys dips with a stop-loss and says why: a run worth watching that needs no model. */
export function demo(): Agent {
  return (desk) => {
    const { broker, market } = desk;
    const stake = Math.floor(broker.equity * STAKE);
    const moves = tradingTickers(desk).flatMap((ticker) => chooseMove(desk, ticker));
    const sales = moves.filter(({ side }) => side === 'sell');
    const room = Math.floor(broker.cash / stake) + sales.length;
    const purchases = moves
      .filter(({ side, ticker }) => side === 'buy' && broker.affordable(ticker, stake) + sales.length > 0)
      .sort((a, b) => gapOf(a.ticker) - gapOf(b.ticker))
      .slice(0, room);
    const chosen = [...sales, ...purchases];
    const outcome = chosen.length > 0 ? 'traded' : 'held';
    const reason = chosen.length > 0 ? chosen.map((move) => move.reason).join('\n') : explainHold(desk);
    desk.record({ type: 'decision', step: market.step, outcome, reason });

    for (const { ticker } of sales) {
      for (const order of broker.openOrders) {
        if (order.ticker === ticker) broker.submit({ action: 'cancel', orderId: order.id });
      }
      sendMarketOrder(desk, 'sell', ticker, settledShares(desk, ticker));
    }
    for (const { ticker } of purchases) {
      sendMarketOrder(desk, 'buy', ticker, broker.affordable(ticker, Math.min(stake, broker.cash)));
      const { quantity } = broker.position(ticker);
      const price = Number((ticker.price * (1 - STOP_LOSS * dipOf(ticker))).toPrecision(5));
      if (quantity > 0)
        broker.submit({
          action: 'trade',
          side: 'sell',
          symbol: ticker.symbol,
          quantity,
          kind: 'stop',
          price,
        });
    }
  };
}
