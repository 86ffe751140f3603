/** An order of the examples that looks random, and does not depend on the order in which they came. */
import { copyValues } from '../core/matrix.js';
import { lowerBound, sorted } from '../core/sorting.js';
import { inBlocks } from '../core/scheduling.js';
import { isGap } from './impute.js';
import type { Contents } from '../learn/model.js';

/** Gives a row's numbers and label as a whole number of 53 bits. */
function rowHasher({ examples, gaps }: Contents): (row: number) => number {
  const { data, dimensions } = examples.corpus;
  const values = new Float64Array(dimensions + 1);
  const words = new Int32Array(values.buffer);
  return (row) => {
    const label = examples.labelAt(row);
    copyValues(data, row * dimensions, dimensions, values, 0);
    values[dimensions] = typeof label === 'number' ? label : 0;
    // The last bits of a mean depend on the order of its terms, so a gap counts as a constant.
    for (let j = 0; gaps && j < dimensions; j++) {
      if (isGap(gaps, examples.ids[row] * dimensions + j)) values[j] = Infinity;
    }
    const text = typeof label === 'string' ? label : '';
    let low = 1;
    let high = 2;
    for (let i = 0; i < words.length + text.length; i++) {
      const word = i < words.length ? words[i] : text.charCodeAt(i - words.length);
      low = Math.imul(low ^ word, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high + low, 0x85ebca6b);
      high ^= high >>> 13;
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  };
}

/** The rows by their hashes, which it also gives. Equal examples are next to each other, in order of id. */
export async function contentOrder(
  model: Contents,
  signal?: AbortSignal,
): Promise<{ rows: Uint32Array; hashes: Float64Array }> {
  const { corpus } = model.examples;
  const present = await corpus.rows(signal);
  const hashOf = rowHasher(model);
  const unsorted = new Float64Array(present.length);
  await inBlocks(present.length, 4 * corpus.dimensions, { signal }, (start, end) => {
    for (let i = start; i < end; i++) unsorted[i] = hashOf(present[i]);
  });
  const hashes = await sorted(unsorted.slice(), signal);
  const [rows, taken] = [new Uint32Array(present.length), new Uint32Array(present.length)];
  await inBlocks(present.length, 32, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const first = lowerBound(hashes, unsorted[i]);
      rows[first + taken[first]++] = present[i];
    }
  });
  return { rows, hashes };
}
