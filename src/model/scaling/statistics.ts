import { copyValues } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import type { Corpus } from '../../search/corpus.js';

/** For a column whose range is outside these, squared deviations underflow or overflow. */
const SAFE_RANGE = [1e-140, 1e140];

export interface ColumnSummary {
  min: number;
  max: number;
  mean: number;
  /** The population standard deviation, as in scikit-learn. */
  deviation: number;
}

/**
 * Running statistics of each column, by Welford's method on the differences from the first row.
 * Rows enter one at a time in order of id, so after an `add` the result has the same bits as after
 * a fresh fit. A removal starts the sums again, for the same reason.
 */
class Statistics {
  readonly #corpus: Corpus;
  readonly #first: Float64Array;
  readonly #min: Float64Array;
  readonly #max: Float64Array;
  readonly #mean: Float64Array;
  readonly #squares: Float64Array;
  #count = 0;
  #seenRows = 0;
  #seenRemovals = 0;
  #summaries?: ColumnSummary[];

  constructor(corpus: Corpus) {
    const columns = (): Float64Array => new Float64Array(corpus.dimensions);
    this.#corpus = corpus;
    this.#first = columns();
    this.#min = columns();
    this.#max = columns();
    this.#mean = columns();
    this.#squares = columns();
  }

  async summaries(signal?: AbortSignal): Promise<ColumnSummary[]> {
    const corpus = this.#corpus;
    if (this.#seenRemovals !== corpus.removed.length) {
      this.#seenRemovals = corpus.removed.length;
      this.#seenRows = this.#count = 0;
    }
    const values = new Float64Array(corpus.dimensions);
    await inBlocks(corpus.count - this.#seenRows, corpus.dimensions, { signal }, (start, end) => {
      this.#summaries = undefined;
      for (let i = start; i < end; i++, this.#seenRows++) {
        if (!corpus.has(this.#seenRows)) continue;
        copyValues(corpus.data, this.#seenRows * values.length, values.length, values, 0);
        this.#include(values);
      }
    });
    return (this.#summaries ??= Array.from(this.#first, (first, j) => ({
      min: this.#min[j],
      max: this.#max[j],
      mean: first + this.#mean[j],
      deviation: this.#deviation(j),
    })));
  }

  #include(values: Float64Array): void {
    const first = this.#first;
    const min = this.#min;
    const max = this.#max;
    const mean = this.#mean;
    const squares = this.#squares;
    if (this.#count++ === 0) {
      for (const column of [first, min, max]) column.set(values);
      mean.fill(0);
      squares.fill(0);
    }
    const share = 1 / this.#count;
    for (let j = 0; j < values.length; j++) {
      const value = values[j];
      if (value < min[j]) min[j] = value;
      if (value > max[j]) max[j] = value;
      const delta = value - first[j] - mean[j];
      const step = delta * share;
      mean[j] += step;
      squares[j] += delta * (delta - step);
    }
  }

  #deviation(j: number): number {
    const range = this.#max[j] - this.#min[j];
    if (range === 0 || (range > SAFE_RANGE[0] && range < SAFE_RANGE[1])) {
      return Math.sqrt(this.#squares[j] / this.#count);
    }
    const { data, dimensions, count } = this.#corpus;
    let squares = 0;
    for (let row = 0; row < count; row++) {
      if (!this.#corpus.has(row)) continue;
      const part = (data[row * dimensions + j] - this.#first[j] - this.#mean[j]) / range;
      squares += part * part;
    }
    return range * Math.sqrt(squares / this.#count);
  }
}

const kept = new WeakMap<Corpus, Statistics>();

/** The sums are kept with the corpus, so after an `add` only the new rows are read. */
export function summarizeColumns(corpus: Corpus, signal?: AbortSignal): Promise<ColumnSummary[]> {
  if (!kept.has(corpus)) kept.set(corpus, new Statistics(corpus));
  return kept.get(corpus)!.summaries(signal);
}
