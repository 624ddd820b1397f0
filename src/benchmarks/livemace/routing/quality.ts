import type { Routing } from './events';

export const TOP_RELEVANCE = 4;

/** RQ of one request. Undefined when it selected nothing. */
export function qualityOf({ tools }: Pick<Routing, 'tools'>): number | undefined {
  if (tools.length === 0) return undefined;
  return tools.reduce((sum, { relevance }) => sum + relevance, 0) / (TOP_RELEVANCE * tools.length);
}
