import { MAX_NUMBERS } from '../base/limits.js';
import { inBlocks } from '../base/scheduling.js';
import { holdsOnlyBits, resized, typeOf, type Matrix, type Numbers } from '../base/matrix.js';

const GROWTH = 1.25;

/** `values` with `extra` written at `at`: in place where it fits, and otherwise in a larger copy. */
export function extended<Values extends Uint32Array | Float64Array>(
  values: Values,
  at: number,
  extra: Values,
): Values {
  let room = values;
  if (at + extra.length > values.length) {
    room = new (values.constructor as new (length: number) => Values)(
      Math.ceil((at + extra.length) * GROWTH),
    );
    room.set(values.subarray(0, at));
  }
  room.set(extra, at);
  return room;
}

/**
 * The rows to search. They are only ever appended or marked as removed, so a row number is stable
 * and an index catches up by comparing `count` and `removed.length` with what it has seen.
 */
export class Corpus implements Matrix {
  data: Numbers;
  count: number;
  readonly dimensions: number;
  /** One small integer per row. Rows with the same key vote alike, so ties are counted by key. */
  voteKeys: Uint32Array;
  readonly #removed: number[] = [];
  /** 1 for a removed row. It ends before the rows that were appended since the last removal. */
  #mask = new Uint8Array(0);

  /** How many rows are known to hold only bits, or -1 once one does not. */
  #bitRows = 0;

  constructor(rows: Matrix, voteKeys: Uint32Array) {
    this.data = rows.data;
    this.count = rows.count;
    this.dimensions = rows.dimensions;
    this.voteKeys = voteKeys;
  }

  /** Row numbers, in order of removal. */
  get removed(): readonly number[] {
    return this.#removed;
  }

  get size(): number {
    return this.count - this.#removed.length;
  }

  /** Whether all rows, removed ones too, are bytes of 0 and 1. */
  get holdsOnlyBits(): boolean {
    if (this.#bitRows >= 0) this.#bitRows = holdsOnlyBits(this, this.#bitRows) ? this.count : -1;
    return this.#bitRows >= 0;
  }

  has(row: number): boolean {
    return row >= this.#mask.length || this.#mask[row] === 0;
  }

  /** The rows that have not been removed and that pass `keep`, ascending. */
  async rows(signal?: AbortSignal, keep?: (row: number) => boolean): Promise<Uint32Array> {
    const rows = new Uint32Array(this.size);
    let length = 0;
    await inBlocks(this.count, 1, { signal }, (start, end) => {
      let at = length;
      if (!keep && this.#removed.length === 0) for (; at < end; at++) rows[at] = at;
      else {
        for (let row = start; row < end; row++) {
          if (this.has(row) && (!keep || keep(row))) rows[at++] = row;
        }
      }
      length = at;
    });
    return rows.subarray(0, length);
  }

  /** Copies the rows into spare room. They join the corpus only when the result is called. */
  async prepareAppend(
    rows: Matrix,
    voteKeys: Uint32Array,
    signal?: AbortSignal,
  ): Promise<() => void> {
    const used = this.count * this.dimensions;
    const added = rows.count * this.dimensions;
    const type = Math.max(typeOf(this.data), typeOf(rows.data));
    let { data } = this;
    if (used + added > data.length || type !== typeOf(data)) {
      const length = Math.max(used + added, Math.min(Math.ceil(used * GROWTH), MAX_NUMBERS));
      data = await resized(data, used, type, length, signal);
    }
    await inBlocks(added, 1, { signal }, (start, end) => {
      data.set(rows.data.subarray(start, end), used + start);
    });
    this.voteKeys = extended(this.voteKeys, this.count, voteKeys);
    return () => {
      this.data = data;
      this.count += rows.count;
    };
  }

  remove(rows: ArrayLike<number>): void {
    if (rows.length > 0 && this.#mask.length < this.count) {
      const mask = new Uint8Array(Math.ceil(this.count * GROWTH));
      mask.set(this.#mask);
      this.#mask = mask;
    }
    for (let i = 0; i < rows.length; i++) {
      this.#mask[rows[i]] = 1;
      this.#removed.push(rows[i]);
    }
  }
}
