import type { Corpus } from './corpus.js';
import { findCopies, type Copies, type Twins } from './twins.js';

/** Which rows an index stands for, and what has been added and removed since it was built. */
export class Roster {
  /** 1 for an indexed row that no longer stands for any row. */
  hidden: Uint8Array;
  /** Rows added since. They are ranked for every query until a rebuild pays. */
  readonly recent: number[] = [];
  twins?: Map<number, Twins>;
  readonly #corpus: Corpus;
  #first?: Copies['first'];
  #seenRows: number;
  #seenRemovals = 0;

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
    this.#seenRows = corpus.count;
    this.hidden = new Uint8Array(corpus.count);
    this.catchUp();
  }

  /** The rows to index: all that are present, with one standing for each set of twins. */
  async enrol(signal: AbortSignal): Promise<Uint32Array> {
    const rows = new Uint32Array(this.#corpus.size);
    for (let row = 0, at = 0; row < this.hidden.length; row++) {
      if (!this.hidden[row]) rows[at++] = row;
    }
    const copies = await findCopies(this.#corpus, rows, signal);
    if (!copies) return rows;
    const { twins, first } = copies;
    this.twins = twins;
    this.#first = first;
    return rows.filter((row) => first[row] === row || !twins.has(first[row]));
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
    const twins = this.twins?.get(first);
    twins?.delete(row);
    if (!twins) this.hidden[row] = 1;
    else if (twins.rows.size === 0) this.hidden[first] = 1;
  }
}
