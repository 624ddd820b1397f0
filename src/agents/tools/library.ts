import MiniSearch from 'minisearch';
import type { Archive, Document } from '../../market/newswire';
import { wordsOf } from '../words';

/** Text search over the documents that have arrived. None is indexed early, so none can sway a ranking. */
export class Library {
  readonly #documents: Document[] = [];
  readonly #index = new MiniSearch({ fields: ['headline', 'summary', 'symbols'], tokenize: wordsOf });

  constructor(private readonly archive: Archive) {}

  /** Newest first. */
  all(): Document[] {
    for (const document of this.archive.documents(this.#documents.length)) this.#documents.push(document);
    return this.#documents.toSorted((a, b) => b.time - a.time);
  }

  /** Best first, and of equals the newest. */
  search(query: string): Document[] {
    this.all();
    for (let id = this.#index.documentCount; id < this.#documents.length; id++) {
      const { headline, summary, symbols } = this.#documents[id];
      this.#index.add({ id, headline, summary, symbols: symbols.join(' ') });
    }
    // Browsers differ in a logarithm's last place, which must not reorder equals.
    return this.#index
      .search(query.slice(0, 1000), { boost: { headline: 2 } })
      .map(({ id, score }) => ({ document: this.#documents[id], score: Math.round(score * 1e6) }))
      .sort((a, b) => b.score - a.score || b.document.time - a.document.time)
      .map(({ document }) => document);
  }
}
