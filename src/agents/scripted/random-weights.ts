import { cleanQuantity, nearestLot } from '../../exchange/quantity';
import { termsFor } from '../../exchange/terms';
import { draw, randomKey, stateAt } from '../../market/random';
import type { Ticker } from '../../market/ticker';
import { type Agent, sendMarketOrder, settledShares } from '../agent';
import { nextChosen } from './one-in-ten';

const REASON = 'Chance: on one bar in ten, each symbol gets a new weight, of up to an equal share.';

/** Long only. Each `trader` draws its own weights in the same market. */
export function randomWeights(seed: number, trader = 0): Agent {
  const key = randomKey(seed, `random weights ${trader}`, '');
  return (desk) => {
    const { broker, market } = desk;
    const { tickers } = market;
    const state = stateAt(key, market.time);
    let place = nextChosen(0, tickers.length, draw(state, 0));
    if (place >= tickers.length) return undefined;
    const { terms } = broker;
    const share = Math.max(0, broker.equity) / terms.venue.moneyScale / tickers.length;
    // Sales go first, to pay for the purchases, which wait in a chain.
    let purchase: { ticker: Ticker; quantity: number; next: typeof purchase } | undefined;
    for (
      ;
      place < tickers.length;
      place = nextChosen(place + 1, tickers.length, draw(state, 2 * place + 2))
    ) {
      const ticker = tickers[place];
      if (!ticker.trading) continue;
      const wanted = nearestLot(
        termsFor(terms, ticker).venue,
        (draw(state, 2 * place + 1) * share) / ticker.price,
      );
      const quantity = cleanQuantity(wanted - broker.position(ticker).quantity);
      if (quantity > 0) purchase = { ticker, quantity, next: purchase };
      else sendMarketOrder(desk, 'sell', ticker, Math.min(-quantity, settledShares(desk, ticker)), REASON);
    }
    for (; purchase; purchase = purchase.next)
      sendMarketOrder(desk, 'buy', purchase.ticker, purchase.quantity, REASON);
  };
}
