import type { Dataset, NewsItem } from '../market/dataset';
import { DAY_MS } from '../market/time';
import type { ChartRequest } from './chart-bars';

export interface NewsRequest extends ChartRequest {
  page: number;
}

export interface NewsPage {
  items: NewsItem[];
  /** On all pages. */
  count: number;
}

export const NEWS_PER_PAGE = 50;

/** The news of one symbol and of the whole market, oldest first. */
export function newsPageOf({ news }: Dataset, { symbol, start, end, page }: NewsRequest): NewsPage {
  const from = Date.parse(start);
  const to = Date.parse(end) + DAY_MS;
  const found = news.filter(
    ({ time, symbols }) => time >= from && time < to && (symbols.length === 0 || symbols.includes(symbol)),
  );
  return { items: found.slice(page * NEWS_PER_PAGE, (page + 1) * NEWS_PER_PAGE), count: found.length };
}
