import type { Corpus } from '../data/corpus.js';
import { findDuplicates, type Duplicates, type DuplicateSet } from './duplicates.js';

/** Which rows an index stands for, and what has been added and removed since it was built. */
export class IndexDelta {
  /** 1 for an indexed row that no longer stands for any row. */
  hidden: Uint8Array;
  /** Rows added since. They are ranked for every query until a rebuild pays. */
  readonly recent: number[] = [];
  duplicates?: Map<number, DuplicateSet>;
  readonly #corpus: Corpus;
  #first?: Duplicates['first'];
  #seenRows: number;
  #seenRemovals = 0;

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
    this.#seenRows = corpus.count;
    this.hidden = new Uint8Array(corpus.count);
    this.catchUp();
  }

  /** The rows to index: all that are present, with one standing for each set of duplicates. */
  async rowsToIndex(signal: AbortSignal): Promise<Uint32Array> {
    const rows = new Uint32Array(this.#corpus.size);
    for (let row = 0, at = 0; row < this.hidden.length; row++) {
      if (!this.hidden[row]) rows[at++] = row;
    }
    const found = await findDuplicates(this.#corpus, rows, signal);
    if (!found) return rows;
    const { duplicates, first } = found;
    this.duplicates = duplicates;
    this.#first = first;
    return rows.filter((row) => first[row] === row || !duplicates.has(first[row]));
  }

  catchUp(): void {
    const { count, removed } = this.#corpus;
    while (this.#seenRows < count) this.recent.push(this.#seenRows++);
    if (this.#seenRemovals === removed.length) return;
    const gone = new Set<number>();
    while (this.#seenRemovals < removed.length) {
      const row = removed[this.#seenRemovals++];
      if (row < this.hidden.length) this.#hide(row);
      else gone.add(row);
    }
    let kept = 0;
    for (const row of this.recent) if (!gone.has(row)) this.recent[kept++] = row;
    this.recent.length = kept;
  }

  /** Hands over the recent rows, for the index to take in. */
  takeRecent(): Uint32Array {
    const hidden = new Uint8Array(this.#seenRows);
    hidden.set(this.hidden);
    this.hidden = hidden;
    return Uint32Array.from(this.recent.splice(0));
  }

  #hide(row: number): void {
    const first = this.#first?.[row] ?? row;
    const duplicates = this.duplicates?.get(first);
    duplicates?.delete(row);
    if (!duplicates) this.hidden[row] = 1;
    else if (duplicates.rows.size === 0) this.hidden[first] = 1;
  }
}
