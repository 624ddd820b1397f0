import { MarketFeed, type MarketView } from '../../market/feed';
import type { Scene } from './selection';

/** The market as it stood at the selected step's open. */
export function marketAt({ dataset, log, step }: Scene, symbols: string[]): MarketView | undefined {
  if (!dataset || step < 0) return undefined;
  const feed = new MarketFeed(
    dataset,
    symbols.filter((symbol) => dataset.symbols.includes(symbol)),
    log.time[step],
  );
  feed.advance(step, log.time[step]);
  return feed.view;
}
