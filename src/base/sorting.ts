import { inBlocks, yieldIfDue } from './scheduling.js';

/** The engine sorts this many numbers in a few milliseconds. */
const RUN = 1 << 16;

/** The values in ascending order. It uses `values` up, and merges short runs so that it can yield the thread. */
export async function sorted(values: Float64Array, signal?: AbortSignal): Promise<Float64Array> {
  const { length } = values;
  for (let start = 0; start < length; start += RUN) {
    await yieldIfDue(signal);
    values.subarray(start, start + RUN).sort();
  }
  let [from, to]: Float64Array[] = [values, new Float64Array(length > RUN ? length : 0)];
  for (let run = RUN; run < length; run *= 2, [from, to] = [to, from]) {
    for (let first = 0; first < length; first += 2 * run) {
      const [middle, end] = [first + run, first + 2 * run].map((at) => Math.min(length, at));
      let [left, right] = [first, middle];
      await inBlocks(end - first, 1, { signal }, (start, stop) => {
        for (let i = first + start; i < first + stop; i++) {
          to[i] =
            from[right === end || (left < middle && from[left] <= from[right]) ? left++ : right++];
        }
      });
    }
  }
  return from;
}

/** The first position in ascending `values`, before `end`, that holds `value` or more. Else `end`. */
export function lowerBound(values: ArrayLike<number>, value: number, end = values.length): number {
  let low = 0;
  for (let high = end; low < high;) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A counting sort: the items in order of their bins, which are rounded down and below `count`, and otherwise as they were. */
export async function sortedByBin(
  items: Uint32Array,
  binOf: (item: number) => number,
  count: number,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const { length } = items;
  const [bins, order, next] = [length, length, count + 1].map((size) => new Uint32Array(size));
  await inBlocks(length, 4, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      bins[i] = binOf(items[i]);
      next[bins[i] + 1]++;
    }
  });
  for (let bin = 1; bin < count; bin++) next[bin] += next[bin - 1];
  await inBlocks(length, 4, { signal }, (start, end) => {
    for (let i = start; i < end; i++) order[next[bins[i]]++] = items[i];
  });
  return order;
}

/** The numbers below `length`, ascending. */
export function positions(length: number): Uint32Array {
  return new Uint32Array(length).map((_, i) => i);
}
