import type { Tool } from '../../../agents/tools/tool';
import type { Kit } from '../kit';
import { catalogue } from './catalogue/catalogue';
import { type Entry, toolOf } from './catalogue/entry';
import { TOP_RELEVANCE } from './quality';

export const PERMANENT = [
  'get_market_snapshot',
  'get_kline_history',
  'get_account_state',
  'get_history_decisions',
  'execute_trade',
];

const DESCRIPTION_CHARACTERS = 240;

/** All that a router can choose from: the base tools and the catalogue. */
export class Shelf {
  readonly items: (Tool | Entry)[];
  /** By name, so that a tool's place says nothing of its relevance. */
  readonly listing: string;
  readonly #byName: Map<string, Tool | Entry>;

  constructor({ tools }: Kit) {
    this.items = [...tools, ...catalogue()].sort((a, b) => (a.name < b.name ? -1 : 1));
    this.#byName = new Map(this.items.map((item) => [item.name, item]));
    this.listing = this.items
      .map(
        ({ name, description }) =>
          `${name}: ${description.replace(/\s+/g, ' ').slice(0, DESCRIPTION_CHARACTERS)}`,
      )
      .join('\n');
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  relevanceOf(name: string): number {
    const item = this.#byName.get(name);
    return item && 'relevance' in item ? item.relevance : TOP_RELEVANCE;
  }

  /** An entry's schema is built only once it is wanted. */
  take(names: string[]): Tool[] {
    return names
      .flatMap((name) => this.#byName.get(name) ?? [])
      .map((item) => ('use' in item ? item : toolOf(item)));
  }
}
