import { DAY_MS } from '../market/time';
import { isNumber } from './numbers';
import type { Columns, Role } from './roles';
import { anyStamp } from './stamps';

/** Headers as `keyOf` leaves them. Where a file has several for one role, the earliest here wins. */
const NAMES: Record<Exclude<Role, 'clock' | 'updated'>, string> = {
  time: `exdate exdividenddate exeffdate effectivedate opentime datetime timestamp date time unix unixtimestamp unixtime
    tradedate tradetime tradingdate tradingday starttime dateutc timeutc datetimeutc timestamputc gmttime localtime
    publishedat published timepublished publishedutc publisheddate publishdate publishtime pubdate createdat
    observationdate day epoch ts dt t data datum fecha czas zeit uhrzeit hour heure hora 日期 交易日期 时间 发布时间 除权除息日`,
  symbol: `symbol symbols ticker tickers tickersymbol tscode stockcode code instrument pair stock stocks asset coin sym
    tic security 股票代码 证券代码 代码 name`,
  open: 'open openprice opening openingprice o first otwarcie eroffn eroffnung eroffnungskurs erster ouverture ouv apertura abertura 开盘 开盘价',
  high: 'high highprice highest max h najwyzszy hoch hochst hochstkurs haut plushaut maximo maxima massimo 最高 最高价',
  low: 'low lowprice lowest min l najnizszy tief tiefst tiefstkurs bas plusbas minimo minima 最低 最低价',
  close: `close closelast closeprice closing closingprice last lastprice c zamkniecie schluss schlusskurs zuletzt cloture
    dernier cierre ultimo fechamento chiusura 收盘 收盘价 price settle nav kurs`,
  adjClose: 'adjclose adjustedclose closeadj adjcloseprice adjusted',
  preClose: 'preclose 前收盘 前收盘价 昨收 昨收价',
  volume: `volume vol basevolume volumefrom v sharestraded totalvolume wolumen volumen stuck 成交量 交易量 tickvol tickvolume`,
  dividend:
    'dividend dividends dividendamount cashdividend divcash exdividend dividendpershare cashamount div 分红 派息',
  split: 'split splits stocksplit stocksplits splitratio splitfactor splitcoefficient',
  action: 'action actiontype type event kind',
  amount: 'amount value ratio factor',
  headline: `headline headlines title newstitle articletitle 标题 新闻标题 schlagzeile schlagzeilen uberschrift nagłowek naglowek
    tytuł tytul manchette titular manchete titel titre titulo titolo news nachricht meldung noticia notizia`,
  summary: `summary description teaser abstract body content text 摘要 内容 新闻内容 zusammenfassung streszczenie resume resumen
    resumo sommario`,
};
const LISTS = Object.entries(NAMES).map(([role, names]) => [role as Role, names.split(/\s+/)] as const);
const KNOWN = new Set(LISTS.flatMap(([, names]) => names));
/** Each means a security as well as a title. */
const SECURITY = ['titel', 'titre', 'titulo', 'titolo'];
const UPDATED = /^(last|date)?(updated?|modified|edited)(at|on|time|date|utc)?$|^更新时间$/;
const QUOTE_VOLUME = /^volume(usd[tc]?|eur|gbp|jpy|to|quote)$/;

function squeezed(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\(.*?\)|\[.*?\]/g, '')
    .replace(/\P{L}/gu, '');
}

/** "<OPEN>", "1. open", "Open (USD)", "Open USD" and R's "AAPL.Open" are all "open". */
export function keyOf(header: string): string {
  const forms = [
    header,
    header.replace(/^[A-Z^\d]+\./, ''),
    header.replace(/[\s_](usd|eur|gbp|cny)$/i, ''),
  ].map(squeezed);
  return forms[0].startsWith('volume') ? forms[0] : (forms.find((form) => KNOWN.has(form)) ?? forms[0]);
}

/** How many different things the cells would name, taken as a header. */
export function rolesNamed(cells: string[]): number {
  const keys = cells.filter((cell) => cell.length < 60).map(keyOf);
  return LISTS.filter(([, names]) => keys.some((key) => names.includes(key))).length;
}

export function namesDate(cells: string[]): boolean {
  return cells.some((cell) => LISTS[0][1].includes(keyOf(cell)));
}

/** The share of the column's first cells that pass `test`. */
function shareOf(sample: string[][], column: number, test: (cell: string) => unknown): number {
  const cells = sample.map((row) => row[column]).filter(Boolean);
  return cells.filter(test).length / Math.max(1, cells.length);
}

export const isClock = (cell: string): boolean => /^\d{1,2}:\d\d/.test(cell);

/** Of several columns of dates, the one that says most; and a column with the time of day, if it is apart. */
function placeTimes(columns: Columns, named: number[], sample: string[][]): void {
  const detail = (column: number): number =>
    shareOf(sample, column, anyStamp) < 0.5
      ? 0
      : shareOf(sample, column, (cell) => anyStamp(cell)?.form === 'date') < 0.5
        ? 2
        : 1;
  const clock = named.find(
    (column) =>
      named.length > 1 &&
      shareOf(sample, column, (cell) => isClock(cell) || /^\d{1,6}$/.test(cell)) > 0.5 &&
      column !== named[0],
  );
  const dated = named.filter((column) => column !== clock).sort((a, b) => detail(b) - detail(a));
  // Pandas leaves its index unnamed, and that is often the date.
  const time =
    dated[0] ??
    columns.findIndex(
      (role, column) =>
        !role && shareOf(sample, column, (cell) => anyStamp(cell) && !/^\d{5}([.,]\d+)?$/.test(cell)) > 0.5,
    );
  if (time < 0) return;
  columns[time] = 'time';
  const isDateOnly = shareOf(sample, time, (cell) => (anyStamp(cell)?.wall ?? 0) % DAY_MS) === 0;
  if (clock !== undefined && isDateOnly && anyStamp(sample[0][time])?.form !== 'epoch')
    columns[clock] = 'clock';
}

function volumeColumn(keys: string[], named: number[], sample: string[][]): number | undefined {
  // Crypto files count the coin and the quote currency side by side. MetaTrader leaves <VOL> at zero.
  const byCoin = [...keys.keys()].filter((column) =>
    /^volume(?!ma|sma|ema|weighted|change)/.test(keys[column]),
  );
  const all = [...named, ...byCoin.filter((column) => !QUOTE_VOLUME.test(keys[column]))];
  return all.find((column) => shareOf(sample, column, (cell) => /[1-9]/.test(cell)) > 0) ?? all[0];
}

/** "amount" is turnover beside prices; in a list of actions, other columns or the file's name say what it is. */
function settleAmount(columns: Columns, keys: string[], fileName: string, sample: string[][]): void {
  const at = columns.indexOf('amount');
  const isOther = columns.some((role) => role && ['open', 'close', 'adjClose', 'headline'].includes(role));
  const action = columns.indexOf('action');
  const isKinded =
    !isOther && at >= 0 && action >= 0 && shareOf(sample, action, (cell) => /div|split/i.test(cell)) > 0;
  if (action >= 0 && !isKinded) columns[action] = null;
  if (at < 0) return;
  const ratio = keys.indexOf('ratio');
  if (!isOther && ratio >= 0 && ratio !== at) {
    if (action >= 0) columns[action] = null;
    [columns[at], columns[ratio]] = ['dividend', 'split'];
  } else if (!isKinded) {
    const isSplit = at === ratio || /split/i.test(fileName);
    const role = isSplit ? 'split' : keys[at] === 'amount' || /div/i.test(fileName) ? 'dividend' : 'close';
    columns[at] = isOther || columns.includes(role) ? null : role;
  }
}

/** What each column holds, from its header and its first cells. */
export function columnsOf(header: string[], sample: string[][], fileName: string): Columns {
  const keys = header.map(keyOf);
  const columns: Columns = header.map(() => null);
  const named = (names: string[]): number[] =>
    names.flatMap((name) => [...keys.keys()].filter((column) => keys[column] === name));
  for (const [role, names] of LISTS.filter(([one]) => one !== 'time')) {
    const column = role === 'volume' ? volumeColumn(keys, named(names), sample) : named(names)[0];
    if (column !== undefined) columns[column] = role;
  }
  // Beside a full bar, a title is a remark on it; with no headline, a text is one.
  const isBars = columns.includes('open') && columns.includes('close');
  const headline = columns.indexOf('headline');
  const hasFigures = columns.some(
    (role) => role && !['symbol', 'headline', 'summary', 'action'].includes(role),
  );
  if (headline >= 0 && (isBars || (hasFigures && SECURITY.includes(keys[headline]))))
    columns[headline] = null;
  if (columns.includes('summary') && !columns.includes('headline')) {
    const isProse = !columns.some((role) => role && !['symbol', 'summary', 'action'].includes(role));
    const at = columns.indexOf('summary');
    columns[at] = isProse && shareOf(sample, at, isNumber) < 0.5 ? 'headline' : null;
  }
  settleAmount(columns, keys, fileName, sample);
  placeTimes(columns, named(LISTS[0][1]), sample);
  const updated = keys.findIndex((key, column) => !columns[column] && UPDATED.test(key));
  if (updated >= 0 && columns.includes('headline')) columns[updated] = 'updated';
  return columns;
}
