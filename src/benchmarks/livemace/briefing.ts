import type { Desk } from '../../agents/agent';
import { describeMarketEvent, describeOutcomes } from '../../agents/llm/recent';
import { DAY_MS } from '../../market/time';
import { intervalText } from '../../text';
import { commonValues, listedTickers, tidy } from '../common';
import { accountState, marketOf, sizingRules } from './account';
import { type BASE_VARIABLES, DONE_SIGNAL } from './scaffold';

/** What the agent is told as a round begins. */
export function briefingOf(desk: Desk, decideEvery: number) {
  const { broker, market, recent } = desk;
  const { venue } = broker.terms;
  const account = accountState(desk);
  const tickers = listedTickers(desk);
  const quotes = tickers.map((ticker) => ({
    symbol: ticker.symbol,
    price: tidy(ticker.price),
    held: broker.position(ticker).quantity,
    tags: ticker.tags,
  }));
  const lines = quotes.map(({ symbol, price, tags }, place) =>
    [
      `${symbol} (${marketOf(desk)}): ${price}`,
      ...tags,
      ...(broker.stoppage(tickers[place]) ? ['not tradable now'] : []),
    ].join(', '),
  );
  const { barMs, barsPerDay } = market.calendar;
  const happenings = recent.flatMap((event) => describeMarketEvent(event, market.step, venue) ?? []);
  return {
    ...commonValues(desk),
    cash: account.cash,
    done_signal: DONE_SIGNAL,
    round_length: `${intervalText(barMs * decideEvery)}${barMs * barsPerDay < DAY_MS ? ' of trading' : ''}`,
    sizing_rules: sizingRules(desk),
    portfolio: JSON.stringify(account),
    prices: lines.join('\n'),
    notices: [
      ...describeOutcomes(
        recent.filter(({ type }) => type !== 'decision'),
        venue,
      ),
      ...happenings,
    ].join('\n'),
    quotes,
  } satisfies Record<keyof typeof BASE_VARIABLES, unknown>;
}
