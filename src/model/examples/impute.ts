/** Mean imputation. The sums are exact, so a mean has the same bits for any order of rows and edits. */
import { Adder } from 'd3-array';
import type { Corpus } from '../../search/corpus.js';
import { inBlocks } from '../../base/scheduling.js';
import type { Examples } from './examples.js';
import { isNumber } from './schema.js';

/** The mean of one column's known values. It catches up with the rows that have come and gone since it was last asked. */
class RunningMean {
  readonly #sum = new Adder();
  #count = 0;
  #seenRows = 0;
  #seenRemovals = 0;

  async of(cells: Corpus, column: number, signal?: AbortSignal): Promise<number> {
    const include = (row: number, sign: 1 | -1): void => {
      const value = cells.data[row * cells.dimensions + column];
      if (Number.isNaN(value)) return;
      this.#sum.add(sign * value);
      this.#count += sign;
    };
    await inBlocks(cells.count - this.#seenRows, 8, { signal }, (start, end) => {
      for (let i = start; i < end; i++) include(this.#seenRows++, 1);
    });
    await inBlocks(cells.removed.length - this.#seenRemovals, 8, { signal }, (start, end) => {
      for (let i = start; i < end; i++) include(cells.removed[this.#seenRemovals++], -1);
    });
    return this.#sum.valueOf() / this.#count || 0;
  }
}

const kept = new WeakMap<Examples, RunningMean[]>();

/** Per feature, what stands in for a missing number. Only those with a count in `missing` are worked out. */
export async function imputedValues(
  examples: Examples,
  missing: ArrayLike<number>,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const { cells, encoding } = examples;
  if (!kept.has(examples)) kept.set(examples, []);
  const means = kept.get(examples)!;
  const values = new Float64Array(missing.length);
  for (let j = 0; j < missing.length; j++) {
    if (missing[j] === 0 || !isNumber(encoding.features[j])) continue;
    values[j] = await (means[j] ??= new RunningMean()).of(cells, j, signal);
  }
  return values;
}
