/** Checks the caller's rows of numbers, and copies them into an array of our own. */
import type { CallOptions } from '../../base/call.js';
import { checkSize, MAX_MAGNITUDE } from '../../base/limits.js';
import { NUMBER_TYPES, resized, typeOf, type Matrix, type Numbers } from '../../base/matrix.js';
import { yieldIfDue } from '../../base/scheduling.js';
import { modelError } from '../messages.js';

/** An array of numbers, or a typed array. */
export type Vector = ArrayLike<number>;

/** A list of vectors, all of them end to end, or a single vector as a batch of one. */
export type Rows = readonly Vector[] | { data: Vector; dimensions: number } | Vector;

/** Rows pass through a float64 block of this size, so that the checks see only one array type. */
const BLOCK_NUMBERS = 8192;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function badCell(row: number, column: number, value: unknown): Error {
  return Number.isFinite(value)
    ? modelError('numberTooLarge', { row, column, value, limit: MAX_MAGNITUDE, scaled: false })
    : modelError('invalidNumber', { row, column, value });
}

interface RowReader {
  count: number;
  dimensions: number;
  read(start: number, end: number, block: Float64Array): void;
  /** The caller's own array, if all rows are in one that has a type of ours. */
  typed?: Numbers;
}

/** Copies `length` values, of which the first is at flat position `position` of the whole input. */
function copyNumbers(
  list: ArrayLike<unknown>,
  from: number,
  length: number,
  block: Float64Array,
  to: number,
  position: number,
  dimensions: number,
): void {
  if (length > 16 && ArrayBuffer.isView(list) && typeof list[0] === 'number') {
    block.set((list as Numbers).subarray(from, from + length), to);
    return;
  }
  for (let j = 0; j < length; j++) {
    const value = list[from + j];
    if (typeof value !== 'number') {
      throw badCell(Math.floor((position + j) / dimensions), (position + j) % dimensions, value);
    }
    block[to + j] = value;
  }
}

function flatReader(data: ArrayLike<unknown>, dimensions: unknown): RowReader {
  if (typeof dimensions !== 'number' || !Number.isInteger(dimensions) || dimensions < 1) {
    throw modelError('invalidDimensions', { value: dimensions });
  }
  if (data.length % dimensions !== 0) {
    throw modelError('partialRow', { length: data.length, dimensions });
  }
  return {
    count: data.length / dimensions,
    dimensions,
    typed: typeOf(data as Numbers) >= 0 ? (data as Numbers) : undefined,
    read: (start, end, block) =>
      copyNumbers(
        data,
        start * dimensions,
        (end - start) * dimensions,
        block,
        0,
        start * dimensions,
        dimensions,
      ),
  };
}

function listReader(rows: ArrayLike<unknown>, dimensions: number): RowReader {
  if (dimensions === 0) throw modelError('emptyRow');
  const read: RowReader['read'] = (start, end, block) => {
    for (let i = start; i < end; i++) {
      const row = rows[i];
      if (!isList(row)) {
        throw modelError('invalidRow', { row: i, value: row });
      }
      if (row.length !== dimensions) {
        throw modelError('raggedRow', { row: i, length: row.length, expected: dimensions });
      }
      copyNumbers(row, 0, dimensions, block, (i - start) * dimensions, i * dimensions, dimensions);
    }
  };
  return { count: rows.length, dimensions, read };
}

function readerOf(rows: unknown): RowReader {
  if (isList(rows)) {
    if (rows.length === 0) return { count: 0, dimensions: 0, read() {} };
    return isList(rows[0]) ? listReader(rows, rows[0].length) : flatReader(rows, rows.length);
  }
  const { data, dimensions } = (rows ?? {}) as { data?: unknown; dimensions?: unknown };
  if (isList(data)) return flatReader(data, dimensions);
  throw modelError('invalidRows', { value: rows });
}

function isAllowed(value: number, withMissing: boolean): boolean {
  return Math.abs(value) <= MAX_MAGNITUDE || (withMissing && Number.isNaN(value));
}

/** The narrowest of `NUMBER_TYPES`, from `type` on, that holds the values. -1 if one is not allowed. */
function narrowest(
  values: Float64Array,
  length: number,
  type: number,
  withMissing: boolean,
): number {
  let j = 0;
  if (type === 0) while (j < length && (values[j] & 255) === values[j]) j++;
  if (j === length) return 0;
  if (type <= 1) while (j < length && (values[j] << 16) >> 16 === values[j]) j++;
  if (j === length) return 1;
  if (type <= 2) while (j < length && Math.fround(values[j]) - values[j] === 0) j++;
  if (j === length) return 2;
  while (j < length && isAllowed(values[j], withMissing)) j++;
  return j === length ? 3 : -1;
}

/** Checks and copies in one pass, for the commonest large input. False if a value is no byte. */
function copyBytes(values: Numbers, length: number, to: Uint8Array, at: number): boolean {
  let j = 0;
  for (; j + 2 <= length; j += 2) {
    const a = values[j];
    const b = values[j + 1];
    if ((a & 255) !== a || (b & 255) !== b) return false;
    to[at + j] = a;
    to[at + j + 1] = b;
  }
  return j === length || (to[at + j] = values[j] & 255) === values[j];
}

/** For values that are bytes, or whose type is already the one needed. False otherwise, or if one may not be allowed. */
function copyWhole(values: Numbers, to: Numbers, at: number): boolean {
  if (typeOf(values) !== typeOf(to)) {
    return to instanceof Uint8Array && copyBytes(values, values.length, to, at);
  }
  to.set(values, at);
  if (values.BYTES_PER_ELEMENT < 4) return true;
  let j = 0;
  while (j < values.length && Math.abs(values[j]) <= MAX_MAGNITUDE) j++;
  return j === values.length;
}

/** Copies rows into the narrowest type that holds them exactly. `expected` 0 accepts any width, and `withMissing` accepts NaN. */
export async function readRows(
  rows: Rows,
  expected: number,
  { signal, onProgress }: CallOptions,
  withMissing = false,
): Promise<Matrix> {
  const { count, dimensions, read, typed } = readerOf(rows);
  if (count > 0 && expected > 0 && dimensions !== expected) {
    throw modelError('wrongDimensions', { dimensions, expected });
  }
  checkSize(count, dimensions);
  const step = Math.min(count, Math.ceil(BLOCK_NUMBERS / dimensions));
  const block = new Float64Array(step * dimensions);
  let data: Numbers | undefined;
  let type = 0;
  for (let start = 0, blocks = 0; start < count; start += step) {
    const length = Math.min(step, count - start) * dimensions;
    if (++blocks % 16 === 0) {
      onProgress?.(start / count);
      await yieldIfDue(signal);
    }
    const at = start * dimensions;
    if (data && typed && copyWhole(typed.subarray(at, at + length), data, at)) continue;
    read(start, start + length / dimensions, block);
    if (data instanceof Uint8Array && copyBytes(block, length, data, at)) continue;
    const needed = narrowest(block, length, type, withMissing);
    if (needed < 0) {
      const bad = block.findIndex((value) => !isAllowed(value, withMissing));
      throw badCell(start + Math.floor(bad / dimensions), bad % dimensions, block[bad]);
    }
    if (!data) data = new NUMBER_TYPES[needed](count * dimensions);
    else if (needed > type) {
      data = await resized(data, at, needed, data.length, signal);
    }
    type = needed;
    data.set(length < block.length ? block.subarray(0, length) : block, at);
  }
  return { data: data ?? new Uint8Array(0), dimensions: count > 0 ? dimensions : expected, count };
}
