/** What a template can use. The editor's help and its checks are both made from this table. */
export interface Variable {
  type: 'text' | 'number' | 'boolean' | 'list';
  help: string;
  /** For a list of records. */
  fields?: Record<string, Variable>;
}

export const text = (help: string): Variable => ({ type: 'text', help });
export const number = (help: string): Variable => ({ type: 'number', help });
export const list = (help: string, fields?: Record<string, Variable>): Variable => ({
  type: 'list',
  help,
  fields,
});

const level = { price: number('The price of the level.'), size: number('Shares on offer there.') };

export const VARIABLES = {
  market_rules: text('What the agent can know, how orders fill and what they cost. The same at every step.'),
  output_format: text('The JSON that the agent must answer with. The same at every step.'),
  currency_sign: text("The venue's currency, such as $ or ¥. The money filter uses it."),
  starting_cash: number('The cash that the run began with.'),
  symbols: list('The symbols that have listed so far.'),
  time: text("The step's date, and for short bars its time at the venue."),
  step: number('The number of bars played so far: 0 at the first step.'),
  market: text("Each symbol's quote, book and closed bars, written out."),
  events: text('News, outages, splits and dividends since the last decision, written out.'),
  account: text('Cash, positions, open orders and what became of the last orders, written out.'),
  cash: number('Cash in the account; negative when borrowed.'),
  buying_power: number('What new positions may be worth, after open orders and with leverage.'),
  equity: number('Cash plus positions, at the opening quotes.'),
  margin_used: number('The equity that positions tie up in a margin account; otherwise 0.'),
  financing: number('Interest and borrow fees paid since the last decision.'),
  trades_left: number('Orders that may still be sent today; nil without a limit.'),
  breaker_tripped: { type: 'boolean', help: 'Whether the daily loss breaker has tripped today.' },
  realised_profit: number('Profit on shares that have been sold, after costs.'),
  unrealised_profit: number('Profit on shares still held, after costs and with their dividends.'),
  quotes: list('One record for each symbol that is trading.', {
    symbol: text('The ticker.'),
    status: text('open, halt, maintenance or closed.'),
    price: number("The bar's opening quote."),
    bid: number('The best price to sell at.'),
    ask: number('The best price to buy at.'),
    lower_limit: number("The day's lowest allowed price; nil without price limits."),
    upper_limit: number("The day's highest allowed price; nil without price limits."),
    held: number('The position; negative for a short.'),
    affordable: number('The most that the buying power and the guardrails allow, costs included.'),
    sellable: number('The most that can be sold now, short sales included.'),
    volume_cap: number('The most that the market takes on one side in this step; nil without a cap.'),
    bids: list('The top bid levels, best first. Empty when the costs have no book.', level),
    asks: list('The top ask levels, best first. Empty when the costs have no book.', level),
    bars: list('The last closed bars, oldest first, restated for splits.', {
      time: text("The bar's date."),
      open: number('Its first price.'),
      high: number('Its highest price.'),
      low: number('Its lowest price.'),
      close: number('Its last price.'),
      volume: number('Shares traded.'),
      dividend: number('The dividend that came off the price at its open, or 0.'),
    }),
  }),
  positions: list('One record for each symbol held.', {
    symbol: text('The ticker.'),
    quantity: number('Shares held; negative for a short.'),
    break_even: number('The average price paid, with costs and less dividends.'),
    value: number('At the opening quote.'),
    weight: number('Its value over equity.'),
    unrealised_profit: number('Value, less what it cost.'),
  }),
  open_orders: list('Limit and stop orders that are waiting.', {
    order_id: number('The number to cancel it by.'),
    action: text('buy or sell.'),
    symbol: text('The ticker.'),
    quantity: number('Shares still to trade.'),
    order_type: text('limit or stop.'),
    price: number('The limit or the stop.'),
  }),
  news: list('The items that have arrived since the last decision, up to the newest 30.', {
    time: text('When it was published.'),
    kind: text('news, earnings, macro, 10-Q, 10-K, or block for an unusually large order.'),
    symbols: list('What it is about; empty for the whole market.'),
    headline: text('Its headline.'),
    summary: text('More of it, where there is any.'),
  }),
  last_orders: list('One sentence for each thing that happened to an order since the last decision.'),
} satisfies Record<string, Variable>;

export const FILTERS: Record<string, string> = {
  money: "Writes 1234.5 as $1,234.50, in the venue's currency.",
  percent: 'Writes 0.125 as 12.5%.',
  size: 'The length of a list or a text.',
  join: 'Joins a list: symbols | join: ", "',
  json: 'Writes any value as JSON.',
  round: 'Rounds: equity | round: 0',
  times: 'Multiplies: equity | times: 0.2',
  divided_by: 'Divides: cash | divided_by: 4',
  plus: 'Adds.',
  minus: 'Subtracts.',
  map: 'Takes one field of each record: positions | map: "symbol"',
  first: 'The first of a list.',
  last: 'The last of a list.',
};
