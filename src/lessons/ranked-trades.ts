import { tradeProfits } from '../evaluation/trades';
import type { Money } from '../exchange/money';
import type { Log } from '../run/log';

export interface RankedTrade {
  symbol: string;
  opened: number;
  /** The last bar, for one that is still open. */
  closed: number;
  /** As a share of the starting cash. */
  gain: number;
}

/** Best first. A lesson's traders are long only, so a trade runs from flat to flat. */
export function rankTrades(log: Log, start: Money): RankedTrade[] {
  const trades = Object.keys(log.closing).flatMap((symbol) => {
    const events = log.events.filter((event) => 'position' in event && event.symbol === symbol);
    const turns: number[] = [];
    for (const event of events) {
      const holding = turns.length % 2 === 1;
      if ('position' in event && holding !== (event.position !== 0)) turns.push(log.time[event.step]);
    }
    return tradeProfits({ ...log, events }).map((profit, place) => ({
      symbol,
      opened: turns[2 * place],
      closed: turns[2 * place + 1] ?? log.time[log.time.length - 1],
      gain: profit / start,
    }));
  });
  return trades.sort((a, b) => b.gain - a.gain);
}

/** Whether the trade at each place of the ranking stays in. */
export function keptOf(trades: RankedTrade[], best: number, worst: number): boolean[] {
  return trades.map((_, place) => place >= best && place < trades.length - worst);
}

export interface TradeFigures {
  trades: number;
  winners: number;
  net: number;
  median: number;
  top: RankedTrade;
  bottom: RankedTrade;
  without_best: number;
  /** How many of the best must go before no profit is left. */
  to_erase: number;
  /** What the sliders leave. */
  kept: { trades: number; net: number };
}

/** Of a ranking with at least one trade. */
export function tradeFigures(trades: RankedTrade[], best: number, worst: number): TradeFigures {
  const sum = (some: RankedTrade[]): number => some.reduce((total, { gain }) => total + gain, 0);
  const stays = keptOf(trades, best, worst);
  const kept = trades.filter((_, place) => stays[place]);
  const count = trades.length;
  let gone = 0;
  while (sum(trades.slice(gone)) > 0) gone++;
  return {
    trades: count,
    winners: trades.filter(({ gain }) => gain > 0).length,
    net: sum(trades),
    median: (trades[Math.floor((count - 1) / 2)].gain + trades[Math.floor(count / 2)].gain) / 2,
    top: trades[0],
    bottom: trades[count - 1],
    without_best: sum(trades.slice(1)),
    to_erase: gone,
    kept: { trades: kept.length, net: sum(kept) },
  };
}
