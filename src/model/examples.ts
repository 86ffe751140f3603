import { knnError } from '../errors/error.js';
import { checkSize } from '../errors/limits.js';
import { Corpus, extended } from '../search/data/corpus.js';
import { gather, type Matrix } from '../search/data/matrix.js';
import { compareLabels, type Label } from '../table/label.js';
import { inBlocks } from '../tasks/scheduling.js';

/** Removed rows are dropped for good once they are this many, and a quarter of all rows. */
const MIN_COMPACTION = 256;

const MAX_ID = 2 ** 32 - 1;

export interface Classes {
  labels: readonly Label[];
  /** Per group, the position of its label in `labels`. */
  ofGroup: Int32Array;
}

/**
 * The training rows with their ids and labels. Rows stay in order of id, so a search that breaks
 * ties by row breaks them by id. Each distinct label has a group number, which is all a search sees.
 */
export class Examples {
  readonly corpus: Corpus;
  ids: Uint32Array = new Uint32Array(0);
  nextId: number;
  /** By group. */
  readonly labels: Label[] = [];
  readonly #groupOf = new Map<Label, number>();
  readonly #sizes: number[] = [];
  readonly #removed = new Set<number>();
  #classes?: Classes;

  private constructor(rows: Matrix, nextId: number) {
    this.corpus = new Corpus(rows, new Uint32Array(0));
    this.nextId = nextId;
  }

  static empty(nextId = 0): Examples {
    return new Examples({ data: new Uint8Array(0), dimensions: 0, count: 0 }, nextId);
  }

  /** Keeps `rows` and `ids`. */
  static async of(
    rows: Matrix,
    labelAt: (row: number) => Label,
    ids: Uint32Array,
    nextId: number,
    signal?: AbortSignal,
  ): Promise<Examples> {
    const examples = new Examples(rows, nextId);
    examples.ids = ids;
    examples.corpus.groups = await examples.#groups(rows.count, labelAt, signal);
    examples.#tally(examples.corpus.groups, 1);
    return examples;
  }

  static numbered(
    rows: Matrix,
    labels: Label[],
    firstId: number,
    signal?: AbortSignal,
  ): Promise<Examples> {
    return Examples.of(
      rows,
      (row) => labels[row],
      idRange(firstId, rows.count),
      firstId + rows.count,
      signal,
    );
  }

  get size(): number {
    return this.corpus.size;
  }

  get classes(): Classes {
    if (!this.#classes) {
      const labels = Object.freeze(
        this.labels.filter((_, group) => this.#sizes[group] > 0).sort(compareLabels),
      );
      const ofGroup = new Int32Array(this.labels.length);
      labels.forEach((label, position) => (ofGroup[this.#groupOf.get(label)!] = position));
      this.#classes = { labels, ofGroup };
    }
    return this.#classes;
  }

  labelAt(row: number): Label {
    return this.labels[this.corpus.groups[row]];
  }

  has(row: number): boolean {
    return !this.#removed.has(row);
  }

  /** The rows that have not been removed. */
  rows(): Uint32Array {
    const rows = new Uint32Array(this.size);
    const all = this.#removed.size === 0;
    for (let row = 0, at = 0; row < this.corpus.count; row++) {
      if (all || this.has(row)) rows[at++] = row;
    }
    return rows;
  }

  rowOf(id: number): number {
    let low = 0;
    for (let high = this.corpus.count - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    if (low >= this.corpus.count || this.ids[low] !== id || !this.has(low)) {
      throw knnError('unknownId', { id });
    }
    return low;
  }

  async append(rows: Matrix, labels: Label[], signal?: AbortSignal): Promise<void> {
    checkSize(this.size + rows.count, rows.dimensions);
    const ids = idRange(this.nextId, rows.count);
    const groups = await this.#groups(rows.count, (row) => labels[row], signal);
    const at = this.corpus.count;
    await this.corpus.append(rows, groups, signal);
    this.ids = extended(this.ids, at, ids);
    this.nextId += rows.count;
    this.#tally(groups, 1);
  }

  /** Returns the examples to use from now on: these, or a compact copy. */
  async without(rows: Uint32Array): Promise<Examples> {
    const removed = this.corpus.removed.length + rows.length;
    if (removed === this.corpus.count) return Examples.empty(this.nextId);
    if (removed >= Math.max(MIN_COMPACTION, this.corpus.count / 4)) {
      const leaving = new Uint8Array(this.corpus.count);
      for (const row of rows) leaving[row] = 1;
      return this.subset(this.rows().filter((row) => !leaving[row]));
    }
    for (const row of rows) {
      this.#removed.add(row);
      this.corpus.removed.push(row);
    }
    this.#tally(
      rows.map((row) => this.corpus.groups[row]),
      -1,
    );
    return this;
  }

  /** These examples, or a copy if that is needed to leave no gaps between the rows. */
  async compact(signal?: AbortSignal): Promise<Examples> {
    return this.#removed.size === 0 ? this : this.subset(this.rows(), signal);
  }

  /** A copy of the given rows, which must ascend. */
  async subset(rows: Uint32Array, signal?: AbortSignal): Promise<Examples> {
    const matrix = await gather(this.corpus, rows.length, (i) => rows[i], signal);
    return Examples.of(
      matrix,
      (i) => this.labelAt(rows[i]),
      rows.map((row) => this.ids[row]),
      this.nextId,
      signal,
    );
  }

  /** A new label gets an empty group, which is no class until rows are tallied to it. */
  async #groups(
    count: number,
    labelAt: (row: number) => Label,
    signal?: AbortSignal,
  ): Promise<Uint32Array> {
    const groups = new Uint32Array(count);
    await inBlocks(count, 4, { signal }, (start, end) => {
      for (let row = start; row < end; row++) {
        const label = labelAt(row);
        let group = this.#groupOf.get(label);
        if (group === undefined) {
          this.#groupOf.set(label, (group = this.labels.length));
          this.labels.push(label);
          this.#sizes.push(0);
        }
        groups[row] = group;
      }
    });
    return groups;
  }

  #tally(groups: Uint32Array, change: number): void {
    for (let i = 0; i < groups.length; i++) {
      const before = this.#sizes[groups[i]];
      this.#sizes[groups[i]] += change;
      if (before === 0 || before + change === 0) this.#classes = undefined;
    }
  }
}

function idRange(first: number, count: number): Uint32Array {
  if (first + count > MAX_ID) {
    throw knnError('idsUsedUp');
  }
  const ids = new Uint32Array(count);
  for (let i = 0; i < count; i++) ids[i] = first + i;
  return ids;
}
