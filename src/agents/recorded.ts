import type { Exchange } from '../exchange/exchange';
import type { Recording } from '../market/recording';
import type { Agent } from './agent';

function byTime<T extends { time: number | null }>(items: T[]): (time: number) => T[] {
  const groups = new Map<number | null, T[]>();
  for (const item of items) groups.set(item.time, [...(groups.get(item.time) ?? []), item]);
  return (time) => groups.get(time) ?? [];
}

/** Plays somebody else's run: its words, its faults, and its fills at their recorded prices. */
export function recorded(recording: Recording, reenact: Exchange['reenact']): Agent {
  const linesAt = byTime(recording.lines);
  const reasoningAt = byTime(recording.reasoning);
  const anomaliesAt = byTime(recording.anomalies);
  return (desk) => {
    const { step, time, tickers } = desk.market;
    const lines = linesAt(time);
    for (const { text } of anomaliesAt(time)) desk.record({ type: 'note', step, kind: 'anomaly', text });
    for (const { text } of reasoningAt(time)) desk.record({ type: 'note', step, kind: 'reasoning', text });
    if (lines.length > 0)
      desk.record({ type: 'decision', step, outcome: lines.some(({ trade }) => trade) ? 'traded' : 'held' });
    for (const { trade, abandoned } of lines) {
      const ticker = tickers.find(({ symbol }) => symbol === trade?.symbol);
      if (trade && ticker) reenact(ticker, trade.side, trade.quantity, trade.price);
      else desk.record({ type: 'line', step, abandoned });
    }
  };
}
