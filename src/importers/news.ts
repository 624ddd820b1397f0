import type { NewsItem } from '../market/dataset';
import { fromWallTime, HOURS } from '../market/hours';
import { DAY_MS } from '../market/time';
import type { CellReader } from './cell-reader';
import type { Choices } from './options';
import { BadRow, type Report } from './report';
import { FIELD, type Sheet } from './sheet';
import type { Stamp } from './stamps';
import { symbolFinder } from './symbols';

export interface ListedNews extends NewsItem {
  /** What the file's name says it is about, if it has no column of symbols. */
  subject?: string;
  /** Its file, if that gives it no zone. */
  zonelessIn?: string;
}

function timeOf({ wall, offset }: Stamp, { choices, report }: CellReader): number {
  // Pandas and spreadsheets write a bare date as midnight, even among rows that have times.
  const isDate = wall % DAY_MS === 0;
  if (isDate)
    report.warn(
      'News with a date but no time, or at exactly midnight, counts as published at the end of that day, so that no agent reads it early.',
    );
  const shown = isDate ? wall + DAY_MS - 1 : wall;
  return Number.isNaN(offset) ? fromWallTime(shown, choices.timeZone) : shown - offset;
}

export function readNews(reader: CellReader, subject: string, news: ListedNews[]): void {
  const { at, report, table } = reader;
  const before = news.length;
  reader.eachRow(({ cells, line }) => {
    const stamps = [reader.stamp(cells), reader.updated(cells) ?? []].flat();
    const headline = cells[at.headline];
    if (!headline) throw new BadRow('it has no headline.', 'Give it one or remove the row.');
    const times = stamps.map((stamp) => timeOf(stamp, reader));
    if (times[1] > times[0])
      report.warn('Dated news by its last edit, since its text may tell of later events', reader.place(line));
    const summary = cells[at.summary];
    news.push({
      kind: 'news',
      symbols: (cells[at.symbol] ?? '').split(/[\s,;|[\]'"$]+/).filter(Boolean),
      headline,
      ...(summary && { summary }),
      ...(at.symbol < 0 && { subject }),
      ...(stamps.some(({ offset }) => Number.isNaN(offset)) && { zonelessIn: table.file.name }),
      time: Math.max(...times),
    });
  });
  if (news.length === before) report.warn('Found no news items', table.file.name);
}

/** Prices that state their zone land at the right time, while news in the same local time does not. */
export function remarkOnZones(
  listed: ListedNews[],
  sheets: Sheet[],
  barMs: number,
  choices: Choices,
  report: Report,
): void {
  const file = listed.find(({ zonelessIn }) => zonelessIn)?.zonelessIn;
  if (!file || choices.timeZone !== 'UTC') return;
  const { zone } = HOURS[choices.venue];
  const zoned = sheets.find((sheet) => {
    const offset = sheet.get(0, FIELD.offset);
    return offset === 0 ? barMs < DAY_MS && zone !== 'UTC' : !Number.isNaN(offset);
  });
  if (zoned)
    report.note(
      `${zoned.file} states its time zone but ${file} does not, so the news was read as UTC. If its times are local, agents may read it hours early: set the time zone (the option timeZone).`,
    );
}

/** Oldest first, each item once, with symbols spelt as the prices spell them. */
export function settleNews(listed: ListedNews[], symbols: string[], report: Report): NewsItem[] {
  const exactly = symbolFinder(symbols);
  // News says "BTC" or "600519" where prices say "BTC-USDT" or "600519.SH".
  const byStem = (name: string): string[] =>
    symbols.filter((symbol) => symbol.split(/[-./]/)[0].toUpperCase() === name.toUpperCase());
  const found = new Map<string, string | undefined>();
  const find = (name: string): string | undefined => {
    if (!found.has(name))
      found.set(name, exactly(name) ?? (byStem(name).length === 1 ? byStem(name)[0] : undefined));
    return found.get(name);
  };
  const strangers = new Set<string>();
  const items = new Map<string, NewsItem>();
  for (const { subject = '', zonelessIn: _, ...item } of listed) {
    const named = find(subject) ? [subject] : item.symbols;
    for (const name of named) if (!find(name)) strangers.add(name);
    const settled = { ...item, symbols: [...new Set(named.map((name) => find(name) ?? name))] };
    items.set(JSON.stringify(settled), settled);
  }
  for (const name of strangers)
    report.warn(
      'Some news names symbols that have no prices here, and reaches no agent unless it names another too',
      name,
    );
  if (items.size < listed.length) report.warn('Dropped news items that repeat others exactly.');
  return [...items.values()].sort((a, b) => a.time - b.time);
}
