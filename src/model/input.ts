/** Checks the caller's rows and labels, and copies them into arrays of our own. */
import { checkSize, MAX_MAGNITUDE } from '../errors/limits.js';
import { counted, quote } from '../errors/quote.js';
import { NUMBER_TYPES, resized, type Matrix, type Numbers } from '../search/data/matrix.js';
import { isLabel, type Label } from '../table/label.js';
import { inBlocks, yieldIfDue, type CallOptions } from '../tasks/scheduling.js';

/** An array of numbers, or a typed array. */
export type Vector = ArrayLike<number>;

/** A list of vectors, all of them end to end, or a single vector as a batch of one. */
export type Rows = readonly Vector[] | { data: Vector; dimensions: number } | Vector;

/** One label per row. A single row's label need not be in a list. */
export type Labels = ArrayLike<Label> | Label;

/** Rows pass through a float64 block of this size, so that the checks see only one array type. */
const BLOCK_NUMBERS = 8192;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function badCell(row: number, column: number, value: unknown): Error {
  const where = `Row ${row}, column ${column} is ${quote(value)}`;
  return Number.isFinite(value)
    ? new RangeError(
        `${where}, which is too large for float64 distances; expected at most ${MAX_MAGNITUDE} in size.`,
      )
    : new TypeError(`${where}; expected a finite number.`);
}

interface RowReader {
  count: number;
  dimensions: number;
  read(start: number, end: number, block: Float64Array): void;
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
    throw new RangeError(`dimensions is ${quote(dimensions)}; expected a positive integer.`);
  }
  if (data.length % dimensions !== 0) {
    throw new RangeError(
      `data has ${counted(data.length, 'number')}; expected a multiple of its ${counted(dimensions, 'dimension')}.`,
    );
  }
  return {
    count: data.length / dimensions,
    dimensions,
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
  if (dimensions === 0) throw new RangeError('Row 0 is empty; expected at least one number.');
  const read: RowReader['read'] = (start, end, block) => {
    for (let i = start; i < end; i++) {
      const row = rows[i];
      if (!isList(row)) {
        throw new TypeError(`Row ${i} is ${quote(row)}; expected an array of numbers.`);
      }
      if (row.length !== dimensions) {
        throw new RangeError(
          `Row ${i} has ${counted(row.length, 'dimension')}; expected ${dimensions}, as in row 0.`,
        );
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
  throw new TypeError(
    `The rows are ${quote(rows)}; expected an array of numeric arrays, or { data, dimensions }.`,
  );
}

/** The narrowest of `NUMBER_TYPES`, from `type` on, that holds the values. -1 if one is not allowed. */
function narrowest(values: Float64Array, length: number, type: number): number {
  let j = 0;
  if (type === 0) while (j < length && (values[j] & 255) === values[j]) j++;
  if (j === length) return 0;
  if (type <= 1) while (j < length && (values[j] << 16) >> 16 === values[j]) j++;
  if (j === length) return 1;
  if (type <= 2) while (j < length && Math.fround(values[j]) - values[j] === 0) j++;
  if (j === length) return 2;
  while (j < length && Math.abs(values[j]) <= MAX_MAGNITUDE) j++;
  return j === length ? 3 : -1;
}

/** Copies rows into the narrowest type that holds them exactly. `expected` 0 accepts any width. */
export async function readRows(
  rows: Rows,
  expected: number,
  { signal, onProgress }: CallOptions,
): Promise<Matrix> {
  const { count, dimensions, read } = readerOf(rows);
  if (count > 0 && expected > 0 && dimensions !== expected) {
    throw new RangeError(
      `Row 0 has ${counted(dimensions, 'dimension')}; expected ${expected}, as in the examples.`,
    );
  }
  checkSize(count, dimensions);
  const step = Math.min(count, Math.ceil(BLOCK_NUMBERS / dimensions));
  const block = new Float64Array(step * dimensions);
  let data: Numbers = new Uint8Array(0);
  let type = 0;
  for (let start = 0, blocks = 0; start < count; start += step) {
    const length = Math.min(step, count - start) * dimensions;
    read(start, start + length / dimensions, block);
    const needed = narrowest(block, length, type);
    if (needed < 0) {
      const at = block.findIndex((value) => !(Math.abs(value) <= MAX_MAGNITUDE));
      throw badCell(start + Math.floor(at / dimensions), at % dimensions, block[at]);
    }
    if (start === 0) data = new NUMBER_TYPES[needed](count * dimensions);
    else if (needed > type) {
      data = await resized(data, start * dimensions, needed, data.length, signal);
    }
    type = needed;
    data.set(block.subarray(0, length), start * dimensions);
    if (++blocks % 16 === 0) {
      onProgress?.(start / count);
      await yieldIfDue(signal);
    }
  }
  return { data, dimensions: count > 0 ? dimensions : expected, count };
}

export function checkLabel(label: unknown, name: string): asserts label is Label {
  if (!isLabel(label)) {
    throw new TypeError(`${name} is ${quote(label)}; expected a string or a finite number.`);
  }
}

export async function readLabels(
  labels: Labels,
  count: number,
  signal?: AbortSignal,
): Promise<Label[]> {
  const list = isLabel(labels) ? [labels] : labels;
  if (!isList(list)) {
    throw new TypeError(
      `The labels are ${quote(labels)}; expected an array of strings or numbers.`,
    );
  }
  if (list.length !== count) {
    throw new RangeError(
      `Found ${counted(list.length, 'label')} for ${counted(count, 'row')}; expected one label per row.`,
    );
  }
  const copy = new Array<Label>(count);
  await inBlocks(count, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      if (!isLabel(list[i])) checkLabel(list[i], `The label of row ${i}`);
      copy[i] = list[i];
    }
  });
  return copy;
}

export function readIds(ids: ArrayLike<number> | number): number[] {
  const list: unknown[] = isList(ids) ? Array.from(ids) : [ids];
  const bad = list.findIndex((id) => !Number.isInteger(id));
  if (bad >= 0) {
    throw new TypeError(`The id ${quote(list[bad])} is not valid; expected an integer.`);
  }
  return list as number[];
}
