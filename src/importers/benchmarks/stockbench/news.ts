import type { NewsItem } from '../../../market/dataset';
import { z } from '../../../schema';
import type { Archive } from '../archive';

const story = z.object({
  id: z.union([z.number(), z.string()]),
  title: z.string(),
  description: z.string().nullish(),
});

/** Finnhub's `published_utc` is really UTC+8, so only its `datetime` will do. Polygon's ends in Z and is true. */
const fileSchema = z.object({
  items: z.array(
    z.union([story.extend({ datetime: z.number() }), story.extend({ published_utc: z.iso.datetime() })], {
      error: 'expected an id, a title, and a datetime or a UTC time',
    }),
  ),
});

/** A story that is filed under several stocks becomes one item. */
export function readNews(archive: Archive, symbols: string[]): NewsItem[] {
  const byId = new Map<number | string, NewsItem>();
  for (const symbol of symbols) {
    for (const path of archive.list(`storage/cache/news_by_day/${symbol}/`)) {
      for (const one of archive.json(path, fileSchema).items) {
        const item = byId.get(one.id) ?? {
          time: 'datetime' in one ? one.datetime * 1000 : Date.parse(one.published_utc),
          kind: 'news',
          symbols: [],
          headline: one.title,
          ...(one.description && { summary: one.description }),
        };
        if (!item.symbols.includes(symbol)) item.symbols.push(symbol);
        byId.set(one.id, item);
      }
    }
  }
  return [...byId.values()].sort((a, b) => a.time - b.time);
}
