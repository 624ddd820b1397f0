import type { Desk } from '../../agents/agent';
import type { Document } from '../../market/newswire';
import type { Study } from '../../run/events';
import { cents, commonValues, listedTickers, tidy } from '../common';
import type { VARIABLES } from './benchmark';
import { fundamentalsOf } from './fundamentals';
import type { Journal } from './journal';

const NEWS_ITEMS = 5;
const LONGEST_ITEM = 1000;

const FILTER_FORMAT = `Answer with one JSON object and nothing else:
{"stocks_need_fundamental": ["<ticker>", ...], "reasoning": {"<ticker>": "<one sentence>"}}
The list may be empty.`;

const DECISION_FORMAT = `Answer with one JSON object and nothing else:
{"decisions": {"<ticker>": {"action": "increase", "target_cash_amount": 5000, "reasons": ["<why>"], "confidence": 0.7}}}
- "action" is "increase", "decrease", "hold" or "close". A stock that you leave out is held.
- "target_cash_amount" is what the whole position should be worth afterwards, not the amount to trade. It is above current_position_value to increase, below it to decrease, 0 to close, and left out to hold.
- All increases together must cost less than available_cash, fees included. What you sell today can be spent only tomorrow.
- "confidence" runs from 0 to 1.`;

function newest(news: Document[], about: (symbols: string[]) => boolean): string[] {
  return news
    .filter(({ symbols }) => about(symbols))
    .sort((a, b) => b.time - a.time)
    .slice(0, NEWS_ITEMS)
    .map(({ headline, summary }) =>
      [...new Set([headline, summary])].filter(Boolean).join(' - ').slice(0, LONGEST_ITEM),
    );
}

/** The variables of the decision or, with `study` left out, of the choice before it. */
export function overviewOf(
  desk: Desk,
  journal: Journal,
  news: Document[] | undefined,
  study?: Pick<Study, 'symbols' | 'reasons'>,
) {
  const { broker, market } = desk;
  const common = commonValues(desk);
  const tickers = listedTickers(desk);
  const stocks = tickers.map((ticker) => ({
    ticker: ticker.symbol,
    open: tidy(ticker.price),
    close_7d: ticker.history(7).map(({ close }) => tidy(close)),
    news: newest(news ?? [], (symbols) => symbols.includes(ticker.symbol)),
    current_position_value: cents(broker.valueAt(ticker, ticker.price) / broker.terms.venue.moneyScale),
    shares: broker.position(ticker).quantity,
    holding_days: journal.barsHeld(ticker),
    history: journal.recent(ticker, market.time),
  }));
  const lines = stocks.map((stock, place) => {
    const ticker = tickers[place];
    const studied = study?.symbols.includes(stock.ticker);
    return JSON.stringify({
      ...stock,
      news: news && stock.news,
      trading_stopped: broker.stoppage(ticker),
      why_studied: studied ? study?.reasons[stock.ticker] : undefined,
      fundamentals: studied ? fundamentalsOf(ticker, market.time) : undefined,
    });
  });
  const general = newest(news ?? [], (symbols) => symbols.length === 0);
  const head = JSON.stringify({
    portfolio: {
      total_assets: common.equity,
      available_cash: common.cash,
      position_value: cents(common.equity - common.cash),
    },
    market_news: general.length > 0 ? general : undefined,
  });
  return {
    ...common,
    output_format: study ? DECISION_FORMAT : FILTER_FORMAT,
    overview: `${head.slice(0, -1)},"stocks":[\n${lines.join(',\n')}\n]}`,
    studied: study?.symbols ?? [],
    stocks,
  } satisfies Record<keyof typeof VARIABLES, unknown>;
}
