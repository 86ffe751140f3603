import { MAX_NUMBERS } from '../../errors/limits.js';
import { inBlocks } from '../../tasks/scheduling.js';
import { resized, typeOf, type Matrix, type Numbers } from './matrix.js';

const GROWTH = 1.25;

/** `values` with `extra` written at `at`: in place where it fits, and otherwise in a larger copy. */
export function extended(values: Uint32Array, at: number, extra: Uint32Array): Uint32Array {
  let room = values;
  if (at + extra.length > values.length) {
    room = new Uint32Array(Math.ceil((at + extra.length) * GROWTH));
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
  /** One number per row, by which tied rows are counted. It has no other meaning here. */
  groups: Uint32Array;
  /** Row numbers, in order of removal. */
  readonly removed: number[] = [];

  constructor(rows: Matrix, groups: Uint32Array) {
    this.data = rows.data;
    this.count = rows.count;
    this.dimensions = rows.dimensions;
    this.groups = groups;
  }

  get size(): number {
    return this.count - this.removed.length;
  }

  /** All or nothing: `count` changes only after the last pause. */
  async append(rows: Matrix, groups: Uint32Array, signal?: AbortSignal): Promise<void> {
    const used = this.count * this.dimensions;
    const added = rows.count * this.dimensions;
    const type = Math.max(typeOf(this.data), typeOf(rows.data));
    if (used + added > this.data.length || type !== typeOf(this.data)) {
      const length = Math.max(used + added, Math.min(Math.ceil(used * GROWTH), MAX_NUMBERS));
      this.data = await resized(this.data, used, type, length, signal);
    }
    await inBlocks(added, 1, { signal }, (start, end) => {
      this.data.set(rows.data.subarray(start, end), used + start);
    });
    this.groups = extended(this.groups, this.count, groups);
    this.count += rows.count;
  }
}
