/** What exporters add to a symbol when they name a file. */
const DECORATIONS: RegExp[] = [
  // A browser's second download.
  /^(.+?) ?\(\d+\)$/,
  // Binance
  /^(.+)-\d+(?:[smhdw]|mo)-\d{4}-\d\d(?:-\d\d)?$/,
  // Investing.com
  /^(.+?)(?: Stock Price History|[ _]Historical[ _]Data)$/i,
  // TradingView
  /^(?:[A-Z]+_(?:DLY_)?)?(.+), \d*[SDWM]?(?:_[\da-f]+)?$/,
  // MetaTrader 5
  /^(.+)_(?:[MH]\d+|Daily|Weekly|Monthly)_\d{12}_\d{12}$/,
];
const EVENT_WORDS =
  /(?:^|[\s_.-]+)(?:stock|corporate|and|splits?|dividends?|divs?|actions?|events?|news|headlines|history)(?=$|[\s_.-])/gi;

export function symbolFromName(fileName: string): string {
  const stem = fileName.replace(/^.*[/\\]/, '').replace(/\.(csv|tsv|tab|txt|dat)$/i, '');
  return DECORATIONS.reduce((name, pattern) => name.replace(pattern, '$1'), stem)
    .normalize()
    .trim();
}

/** What "AAPL_dividends.csv" is about; empty for "dividends.csv". */
export function subjectFromName(fileName: string): string {
  return symbolFromName(fileName)
    .replace(EVENT_WORDS, '')
    .replace(/^[\s_.-]+/, '');
}

/** Finds a symbol among `symbols`, in the same letter case or else in any. */
export function symbolFinder(symbols: string[]): (name: string) => string | undefined {
  const exact = new Set(symbols);
  const folded = new Map(symbols.map((symbol) => [symbol.toUpperCase(), symbol]));
  return (name) => (exact.has(name) ? name : folded.get(name.toUpperCase()));
}
