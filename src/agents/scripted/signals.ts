// Baselines that go in and out on a signal. They are long only, and never borrow.
import { keyedRandom } from '../../market/random';
import type { Ticker } from '../../market/ticker';
import { type Agent, type Desk, isInvestable, sendMarketOrder, settledShares } from '../agent';

/** Equal means are not "above", whatever the last binary place of their sums says. */
function isAbove(value: number, mean: number): boolean {
  return value > mean * (1 + 1e-12);
}

interface Signal {
  when(ticker: Ticker, desk: Desk): boolean;
  reason: string;
}

function equalShare(desk: Desk, ticker: Ticker): number {
  const { broker, market } = desk;
  let shares = 0;
  for (const other of market.tickers) if (isInvestable(desk, other)) shares++;
  return broker.affordable(ticker, Math.min(broker.cash, Math.floor(broker.equity / shares)));
}

/** Sales go first, to pay for the purchases. Without a `quantity`, each purchase is an equal share of equity. */
function follow(enter: Signal, exit: Signal, quantity?: number | null): Agent {
  return (desk) => {
    const { broker, market } = desk;
    const { tickers } = market;
    let sold: Ticker[] | undefined;
    let held = 0;
    for (let i = 0; i < tickers.length; i++) {
      const ticker = tickers[i];
      if (broker.position(ticker).quantity === 0) continue;
      held++;
      if (!ticker.trading || !exit.when(ticker, desk)) continue;
      sendMarketOrder(desk, 'sell', ticker, settledShares(desk, ticker), exit.reason);
      sold = [...(sold ?? []), ticker];
    }
    if (held === tickers.length) return;
    for (let i = 0; i < tickers.length; i++) {
      const ticker = tickers[i];
      if (broker.position(ticker).quantity > 0 || !ticker.trading || sold?.includes(ticker)) continue;
      if (!quantity && broker.lacksMeansForLot(ticker)) continue;
      if (enter.when(ticker, desk))
        sendMarketOrder(desk, 'buy', ticker, quantity ?? equalShare(desk, ticker), enter.reason);
    }
  };
}

/** One mean of closes against another. A class, so that every run calls the same code. */
class Trend implements Signal {
  constructor(
    private readonly fast: number,
    private readonly slow: number,
    private readonly state: 'above' | 'not above' | 'crossed above',
    readonly reason: string,
  ) {}

  when(ticker: Ticker): boolean {
    const above = this.#isAbove(ticker, 0);
    if (this.state !== 'crossed above') return above === (this.state === 'above');
    return above && ticker.closedBars > this.slow && !this.#isAbove(ticker, 1);
  }

  #isAbove(ticker: Ticker, skip: number): boolean {
    return isAbove(ticker.trend(this.fast, skip), ticker.trend(this.slow, skip));
  }
}

export function momentum(): Agent {
  return follow(
    new Trend(1, 5, 'above', 'The last close is above its 5-bar mean.'),
    new Trend(1, 5, 'not above', 'The last close is no longer above its 5-bar mean.'),
  );
}

export function smaCross({
  fast,
  slow,
  quantity,
}: {
  fast: number;
  slow: number;
  quantity?: number | null;
}): Agent {
  return follow(
    new Trend(fast, slow, 'crossed above', 'The fast mean crossed above the slow one.'),
    new Trend(fast, slow, 'not above', 'The fast mean crossed below the slow one.'),
    quantity,
  );
}

const BAND_BARS = 20;

export function bollinger(): Agent {
  const upperBand = (ticker: Ticker): number =>
    ticker.meanClose(BAND_BARS) + 2 * ticker.closeDeviation(BAND_BARS);
  return follow(
    {
      when: (ticker) => isAbove(ticker.meanClose(1), upperBand(ticker)),
      reason: 'The last close broke out, over two deviations above its 20-bar mean.',
    },
    {
      when: (ticker) => isAbove(ticker.meanClose(BAND_BARS), ticker.meanClose(1)),
      reason: 'The last close fell below its 20-bar mean.',
    },
  );
}

export function randomTrader(seed: number): Agent {
  const toss: Signal = {
    when: (ticker, { market }) => keyedRandom(seed, 'random trader', ticker.symbol, market.time)() < 0.1,
    reason: 'Chance: each symbol is bought or sold on one bar in ten.',
  };
  return follow(toss, toss);
}
