import { inBlocks } from './scheduling.js';

/** From narrowest to widest. Each type holds every value of the ones before it exactly. */
export const NUMBER_TYPES = [Uint8Array, Int16Array, Float32Array, Float64Array] as const;

export type Numbers = Uint8Array | Int16Array | Float32Array | Float64Array;

/** Rows laid end to end. `data` may have spare room after the last row. */
export interface Matrix {
  data: Numbers;
  dimensions: number;
  count: number;
}

export function typeOf(data: Numbers): number {
  return NUMBER_TYPES.findIndex((type) => data instanceof type);
}

/** A new array of the given type and length that starts with the first `used` values of `data`. */
export async function resized(
  data: Numbers,
  used: number,
  type: number,
  length: number,
  signal?: AbortSignal,
): Promise<Numbers> {
  const copy = new NUMBER_TYPES[type](length);
  await inBlocks(used, 1, { signal }, (start, end) => copy.set(data.subarray(start, end), start));
  return copy;
}

/** A copy of `count` rows, the i-th being row `sourceRow(i)` of the source. Rows that follow each other are copied at once. */
export async function gather(
  { data, dimensions }: Matrix,
  count: number,
  sourceRow: (index: number) => number,
  signal?: AbortSignal,
): Promise<Matrix> {
  const copy = new NUMBER_TYPES[typeOf(data)](count * dimensions);
  await inBlocks(count, dimensions, { signal }, (start, end) => {
    for (let i = start, next = sourceRow(i); i < end;) {
      const [from, to] = [next, i];
      while (++i < end && (next = sourceRow(i)) === from + i - to);
      copyValues(data, from * dimensions, (i - to) * dimensions, copy, to * dimensions);
    }
  });
  return { data: copy, dimensions, count };
}

/** Below this length a loop beats the cost of making a view for the native copy. */
const NATIVE_COPY_LENGTH = 48;

export function copyValues(
  from: Numbers,
  at: number,
  length: number,
  to: Numbers,
  toAt: number,
): void {
  if (length >= NATIVE_COPY_LENGTH) to.set(from.subarray(at, at + length), toAt);
  else for (let j = 0; j < length; j++) to[toAt + j] = from[at + j];
}

/** A copy, so that posting it to a worker does not clone the whole source. */
export function sliceRows({ data, dimensions }: Matrix, start: number, end: number): Matrix {
  return { data: data.slice(start * dimensions, end * dimensions), dimensions, count: end - start };
}

/** Each different row once, in order of first appearance, and where each given row is among them. */
export function distinctRows({ data, dimensions, count }: Matrix): {
  rows: Matrix;
  positions: Uint32Array;
} {
  const positionOf = new Map<string, number>();
  const positions = new Uint32Array(count);
  const copy = new NUMBER_TYPES[typeOf(data)](count * dimensions);
  for (let row = 0; row < count; row++) {
    const values = data.subarray(row * dimensions, (row + 1) * dimensions);
    const key = values.join();
    if (!positionOf.has(key)) {
      copy.set(values, positionOf.size * dimensions);
      positionOf.set(key, positionOf.size);
    }
    positions[row] = positionOf.get(key)!;
  }
  const rows = {
    data: copy.slice(0, positionOf.size * dimensions),
    dimensions,
    count: positionOf.size,
  };
  return { rows, positions };
}

export function sameNumbers(a?: ArrayLike<number>, b?: ArrayLike<number>): boolean {
  if (a === b) return true;
  if (!a || a.length !== b?.length) return false;
  let j = 0;
  while (j < a.length && a[j] === b[j]) j++;
  return j === a.length;
}

/** A view of one row. */
export function rowAt({ data, dimensions }: Matrix, row: number): Numbers {
  return data.subarray(row * dimensions, (row + 1) * dimensions);
}

/** Calls `use` for each stretch of a list whose rows follow each other, with where it starts and its length. */
export function forEachRun(rows: Uint32Array, use: (start: number, count: number) => void): void {
  for (let start = 0, end = 0; start < rows.length; start = end) {
    do end++;
    while (end < rows.length && rows[end] === rows[end - 1] + 1);
    use(start, end - start);
  }
}

/** Whether the rows from `first` on are bytes of 0 and 1. It reads 16 at a time. */
export function holdsOnlyBits({ data, dimensions, count }: Matrix, first = 0): boolean {
  if (!(data instanceof Uint8Array)) return false;
  const [start, end] = [first * dimensions, count * dimensions];
  let at = start;
  if (end - start > 64) {
    for (; (data.byteOffset + at) % 4 > 0; at++) if (data[at] > 1) return false;
    const words = new Int32Array(data.buffer, data.byteOffset + at, (end - at) >> 2);
    const last = words.length - 4;
    let i = 0;
    while (
      i <= last &&
      ((words[i] | words[i + 1] | words[i + 2] | words[i + 3]) & ~0x01010101) === 0
    ) {
      i += 4;
    }
    at += 4 * i;
  }
  while (at < end && data[at] <= 1) at++;
  return at === end;
}
