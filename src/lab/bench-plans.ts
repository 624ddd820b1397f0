// The ways to trade one order. Each is played on the exchange, as an agent's orders are.
import type { Desk } from '../agents/agent';
import type { Fill } from '../exchange/events';
import { cleanPrice, type Money } from '../exchange/money';
import { cleanQuantity, floorToLot } from '../exchange/quantity';
import { venueOf } from '../exchange/terms';
import { toMoney } from '../exchange/venue';
import { eventsOfType } from '../run/events';
import { Simulation } from '../run/simulation';
import type { Moment } from './bench-moment';
import { PARTS, type Part } from './bench-parts';

/** What traded cost beyond its value at the arrival quote. The parts add up to the total. */
export type Shortfall = Record<Part | 'total', number>;

export function shortfallBy(figure: (part: keyof Shortfall) => number): Shortfall {
  return Object.fromEntries([...PARTS, 'total' as const].map((part) => [part, figure(part)])) as Shortfall;
}

/** Quantities and prices are in the shares of the order's arrival, whatever splits follow. */
export interface Execution {
  filled: number;
  /** Before fees. Null if nothing traded. */
  averagePrice: number | null;
  /** In the venue's smallest unit. */
  money: Shortfall;
  /** Of what traded, at the arrival quote. */
  bps: Shortfall;
}

export interface Trade {
  fill: Fill;
  quantity: number;
  /** Its value at the arrival quote. */
  arrival: Money;
  /** What a holder of that quantity has been paid since the arrival. */
  dividends: Money;
}

export interface Played {
  trades: Trade[];
  /** The exchange's reason, if it turned an order away. */
  refusal?: string;
}

/** `left` is what has yet to trade, in this bar's shares. */
type Plan = (desk: Desk, send: (quantity: number, limit?: number) => void, left: number) => void;

function play({ market, run, book, side, quantity }: Moment, bars: number, plan: Plan): Played {
  const venue = venueOf(run);
  const [symbol] = run.symbols;
  // By step: what one share at the arrival has become, and has paid.
  const since = [{ shares: 1, paid: 0 }];
  const agent = (desk: Desk): undefined => {
    const { step, tickers } = desk.market;
    if (step > 0) {
      const { split = 1, dividend = 0 } = tickers[0].action ?? {};
      const shares = since[step - 1].shares * split;
      since.push({ shares, paid: since[step - 1].paid + shares * dividend });
    }
    const send = (size: number, price?: number): void => {
      const kind = price === undefined ? 'market' : 'limit';
      const lots = floorToLot(venue, size);
      if (lots > 0) desk.broker.submit({ action: 'trade', side, symbol, quantity: lots, kind, price });
    };
    const held = Math.abs(desk.broker.position(tickers[0]).quantity);
    plan(desk, send, cleanQuantity(quantity * since[step].shares - held));
  };
  const simulation = new Simulation(run, market, undefined, { bare: true, agent: () => agent });
  while (simulation.stepsDone < bars) void simulation.step();
  const { events } = simulation.takeLog();
  const trades = eventsOfType(events, 'fill')
    .filter(({ via }) => via !== 'liquidation')
    .map((fill) => {
      const { shares, paid } = since[fill.step];
      const size = fill.quantity / shares;
      const [arrival, dividends] = [book.quote, paid].map((price) => toMoney(venue, price * size));
      return { fill, quantity: size, arrival, dividends };
    });
  return { trades, refusal: eventsOfType(events, 'rejected')[0]?.message };
}

export function executionOf(trades: Trade[]): Execution {
  const sum = (figure: (trade: Trade) => number): number =>
    trades.reduce((total, trade) => total + figure(trade), 0);
  const parts = {
    fees: sum(({ fill }) => fill.commission + fill.tax),
    spread: sum(({ fill }) => fill.spread),
    depth: sum(({ fill }) => fill.depth),
    impact: sum(({ fill }) => fill.impact),
    // The drop on an ex-date is no bargain: the late buyer has missed the dividend.
    drift: sum(
      ({ fill, arrival, dividends }) => (fill.side === 'buy' ? 1 : -1) * (fill.value + dividends - arrival),
    ),
  };
  const money = { ...parts, total: PARTS.reduce((total, part) => total + parts[part], 0) };
  const filled = cleanQuantity(sum(({ quantity }) => quantity));
  const value = sum(({ arrival }) => arrival);
  return {
    filled,
    averagePrice: filled > 0 ? cleanPrice(sum(({ fill }) => fill.price * fill.quantity) / filled) : null,
    money,
    bps: shortfallBy((part) => (value > 0 ? (money[part] / value) * 1e4 : 0)),
  };
}

/** What an order takes from the book as it arrives. */
export function playAtOnce(moment: Moment, limit?: number): Played {
  const played = play(moment, 1, (_, send, left) => send(left, limit));
  return { ...played, trades: played.trades.filter(({ fill }) => fill.via === 'book') };
}

/** Equal market orders, one a bar. What one leaves is shared among the later ones. */
export function playSlices(moment: Moment, slices: number): Played {
  return play(moment, slices, ({ market }, send, left) => send(left / (slices - market.step)));
}

/** A limit order that waits for `wait` bars. At the next open, its rest goes to market. */
export function playLimit(moment: Moment, wait: number): Played {
  return play(moment, wait + 1, ({ market, broker }, send, left) => {
    if (market.step === 0 && wait > 0) send(left, moment.limitPrice);
    if (market.step < wait) return;
    for (const { id } of broker.openOrders) broker.submit({ action: 'cancel', orderId: id });
    send(left);
  });
}
