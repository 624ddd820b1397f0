/** What a template can use. The editor's help and its checks are both made from this table. */
export interface Variable {
  type: 'text' | 'number' | 'list';
  help: string;
  /** For a list of records. */
  fields?: Record<string, Variable>;
}

const text = (help: string): Variable => ({ type: 'text', help });
const number = (help: string): Variable => ({ type: 'number', help });
const list = (help: string, fields?: Record<string, Variable>): Variable => ({ type: 'list', help, fields });

const level = { price: number('The price of the level.'), size: number('Shares on offer there.') };

export const VARIABLES = {
  market_rules: text('What the agent can know, how orders fill and what they cost. The same at every step.'),
  output_format: text('The JSON that the agent must answer with. The same at every step.'),
  starting_cash: number('The cash that the run began with.'),
  symbols: list('The symbols that have listed so far.'),
  time: text("The step's date."),
  step: number('The number of bars played so far: 0 at the first step.'),
  market: text("Each symbol's quote, book and closed bars, written out."),
  events: text('Splits and dividends since the last decision, written out.'),
  account: text('Cash, positions, open orders and what became of the last orders, written out.'),
  cash: number('Cash in the account.'),
  buying_power: number('Cash, less what open buy orders hold back.'),
  equity: number('Cash plus positions, at the opening quotes.'),
  realised_profit: number('Profit on shares that have been sold, after costs.'),
  unrealised_profit: number('Profit on shares still held, after costs and with their dividends.'),
  quotes: list('One record for each symbol that is trading.', {
    symbol: text('The ticker.'),
    price: number("The bar's opening quote."),
    bid: number('The best price to sell at.'),
    ask: number('The best price to buy at.'),
    affordable: number('The most shares that the buying power covers, costs included.'),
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
    quantity: number('Shares held.'),
    break_even: number('The average price paid, with costs and less dividends.'),
    value: number('At the opening quote.'),
    weight: number('Its share of equity, from 0 to 1.'),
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
  last_orders: list('One sentence for each thing that happened to an order since the last decision.'),
} satisfies Record<string, Variable>;

export const FILTERS: Record<string, string> = {
  money: 'Writes 1234.5 as $1,234.50.',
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
