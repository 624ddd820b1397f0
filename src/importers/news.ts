import type { NewsItem } from '../market/dataset';
import { fromWallTime } from '../market/hours';
import { DAY_MS } from '../market/time';
import type { CellReader } from './cell-reader';
import { BadRow, type Report } from './report';
import type { Stamp } from './stamps';
import { symbolFinder } from './symbols';

export interface ListedNews extends NewsItem {
  /** What the file's name says it is about, if it has no column of symbols. */
  subject?: string;
}

export function readNews(reader: CellReader, subject: string, news: ListedNews[]): void {
  const { at, choices, report, table } = reader;
  const items: [Stamp, Omit<ListedNews, 'time'>][] = [];
  reader.eachRow(({ cells }) => {
    const stamp = reader.stamp(cells);
    const headline = cells[at.headline];
    if (!headline) throw new BadRow('it has no headline. Give it one or remove the row.');
    const symbols = (cells[at.symbol] ?? '').split(/[\s,;|[\]'"$]+/).filter(Boolean);
    const summary = cells[at.summary];
    items.push([
      stamp,
      { kind: 'news', symbols, headline, ...(summary && { summary }), ...(at.symbol < 0 && { subject }) },
    ]);
  });
  // Pandas and spreadsheets write a bare date as midnight.
  const allMidnight = items.every(([{ wall }]) => wall % DAY_MS === 0);
  for (const [{ wall, offset, form }, item] of items) {
    const isDate = form === 'date' || allMidnight;
    if (isDate)
      report.warn(
        'News with a date but no time counts as published at the end of that day, so that no agent reads it early.',
      );
    const shown = isDate ? wall + DAY_MS - 1 : wall;
    news.push({
      ...item,
      time: Number.isNaN(offset) ? fromWallTime(shown, choices.timeZone) : shown - offset,
    });
  }
  if (items.length === 0) report.warn('Found no news items', table.file.name);
}

/** Oldest first, each item once, with symbols spelt as the prices spell them. */
export function settleNews(listed: ListedNews[], symbols: string[], report: Report): NewsItem[] {
  const find = symbolFinder(symbols);
  const strangers = new Set<string>();
  const items = new Map<string, NewsItem>();
  for (const { subject = '', ...item } of listed) {
    const named = find(subject) ? [subject] : item.symbols;
    for (const name of named) if (!find(name)) strangers.add(name);
    const settled = { ...item, symbols: [...new Set(named.map((name) => find(name) ?? name))] };
    items.set(JSON.stringify(settled), settled);
  }
  for (const name of strangers) report.warn('Some news names symbols that have no prices here', name);
  if (items.size < listed.length) report.warn('Dropped news items that repeat others exactly.');
  return [...items.values()].sort((a, b) => a.time - b.time);
}
