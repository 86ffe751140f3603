/** Keeps a static index usable under edits, with tombstones for removed rows and a buffer of added ones. */
import type { Corpus } from '../corpus.js';
import type { Space } from '../metrics/space.js';
import { findDuplicates, type Duplicates } from './duplicates.js';

/** Rows are dealt out in runs of 2 to this power: short enough that sorted data is shared evenly, and long enough to be copied at once. */
const RUN_BITS = 5;
const RUN = 1 << RUN_BITS;

/** The rows of a corpus that one of several shards holds. The shard numbers them from 0. */
export class Partition {
  readonly #part: number;
  readonly #parts: number;

  constructor(part = 0, parts = 1) {
    this.#part = part;
    this.#parts = parts;
  }

  get isWhole(): boolean {
    return this.#parts === 1;
  }

  owns(row: number): boolean {
    return (row >> RUN_BITS) % this.#parts === this.#part;
  }

  /** The corpus's number for one of the shard's rows. */
  toCorpus(own: number): number {
    return (((own >> RUN_BITS) * this.#parts + this.#part) << RUN_BITS) + (own % RUN);
  }

  /** How many of its rows come before one of the corpus's. For a row that it owns, that is its number. */
  before(row: number): number {
    const round = RUN * this.#parts;
    return (
      Math.floor(row / round) * RUN + Math.max(0, Math.min(RUN, (row % round) - this.#part * RUN))
    );
  }
}

/** With fewer rows, ranking every duplicate is cheaper than looking for them. */
const MIN_ROWS = 512;

/** Which rows an index stands for, and what has been added and removed since it was built. */
export class IndexDelta {
  /** 1 for an indexed row that no longer stands for any row. */
  hidden: Uint8Array;
  /** Rows added since. They are ranked for every query until a rebuild pays. */
  recent: number[] = [];
  duplicates?: Duplicates;
  readonly #corpus: Corpus;
  readonly #partition: Partition;
  #seenRows: number;
  #seenRemovals: number;

  constructor(corpus: Corpus, partition: Partition) {
    this.#corpus = corpus;
    this.#partition = partition;
    this.#seenRows = corpus.count;
    this.#seenRemovals = corpus.removed.length;
    this.hidden = new Uint8Array(corpus.count);
  }

  /** At most how many rows of the corpus the index lacks. */
  get missing(): number {
    return this.recent.length + this.#corpus.count - this.#seenRows;
  }

  /** All rows that are present, with one standing for each set of duplicates. */
  async rowsToIndex(space: Space, signal?: AbortSignal): Promise<Uint32Array> {
    const partition = this.#partition;
    const rows = await this.#corpus.rows(
      signal,
      partition.isWhole ? undefined : (row) => partition.owns(row),
    );
    if (rows.length < MIN_ROWS) return rows;
    this.duplicates = await findDuplicates(this.#corpus, space, rows, signal);
    if (!this.duplicates) return rows;
    const { sets, first } = this.duplicates;
    const indexed = (row: number): boolean =>
      partition.owns(row) && (first[row] === row || !sets.has(first[row]));
    return (await this.#corpus.rows(signal, indexed)).slice();
  }

  catchUp(): void {
    const { count, removed } = this.#corpus;
    for (; this.#seenRows < count; this.#seenRows++) {
      if (this.#partition.owns(this.#seenRows)) this.recent.push(this.#seenRows);
    }
    if (this.#seenRemovals === removed.length) return;
    while (this.#seenRemovals < removed.length) {
      const row = removed[this.#seenRemovals++];
      if (row < this.hidden.length && this.#partition.owns(row)) this.#hide(row);
    }
    this.recent = this.recent.filter((row) => this.#corpus.has(row));
  }

  /** As `hidden`, for a search of the rows in `mask`. */
  hiddenBy(mask: Uint8Array): Uint8Array {
    const hidden = new Uint8Array(mask.length);
    for (let row = 0; row < mask.length; row++) hidden[row] = 1 - mask[row];
    this.duplicates?.sets.forEach((set, row) => (hidden[row] = Number(!set.passes(mask))));
    return hidden;
  }

  /** Hands over the recent rows, for the index to take in. */
  takeRecent(): Uint32Array {
    const hidden = new Uint8Array(this.#seenRows);
    hidden.set(this.hidden);
    this.hidden = hidden;
    return Uint32Array.from(this.recent.splice(0));
  }

  #hide(row: number): void {
    const first = this.duplicates?.first[row] ?? row;
    const set = this.duplicates?.sets.get(first);
    set?.shrink();
    if (!set) this.hidden[row] = 1;
    else if (set.size === 0) this.hidden[first] = 1;
  }
}
