import { knnError } from '../errors/error.js';
import { MAX_MAGNITUDE } from '../errors/limits.js';
import type { Examples } from '../model/examples.js';
import type { Scale } from '../model/options.js';
import { copyValues, type Matrix } from '../search/data/matrix.js';
import type { Scaling } from '../search/metrics/space.js';
import { TIE_TOLERANCE } from '../search/types.js';
import { inBlocks } from '../tasks/scheduling.js';

/** For a column whose range is outside these, squared deviations underflow or overflow. */
const SAFE_RANGE = [1e-140, 1e140];

/** Values within this relative difference, such as 0.3 and 0.1 + 0.2, differ by rounding alone. */
const ROUNDING = 16 * Number.EPSILON;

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
export class Statistics {
  readonly #examples: Examples;
  readonly #first: Float64Array;
  readonly #min: Float64Array;
  readonly #max: Float64Array;
  readonly #mean: Float64Array;
  readonly #squares: Float64Array;
  #count = 0;
  #seenRows = 0;
  #seenRemovals = 0;
  #summaries?: ColumnSummary[];

  constructor(examples: Examples) {
    const columns = (): Float64Array => new Float64Array(examples.corpus.dimensions);
    this.#examples = examples;
    this.#first = columns();
    this.#min = columns();
    this.#max = columns();
    this.#mean = columns();
    this.#squares = columns();
  }

  async summaries(signal?: AbortSignal): Promise<ColumnSummary[]> {
    const { corpus } = this.#examples;
    if (this.#seenRemovals !== corpus.removed.length) {
      this.#seenRemovals = corpus.removed.length;
      this.#seenRows = this.#count = 0;
    }
    const values = new Float64Array(corpus.dimensions);
    await inBlocks(corpus.count - this.#seenRows, corpus.dimensions, { signal }, (start, end) => {
      this.#summaries = undefined;
      for (let i = start; i < end; i++, this.#seenRows++) {
        if (!this.#examples.has(this.#seenRows)) continue;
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
    const { data, dimensions } = this.#examples.corpus;
    let squares = 0;
    for (const row of this.#examples.rows()) {
      const part = (data[row * dimensions + j] - this.#first[j] - this.#mean[j]) / range;
      squares += part * part;
    }
    return range * Math.sqrt(squares / this.#count);
  }
}

/** `unscaled` marks the one-hot columns, which stay 0 and 1. */
export function scalingFor(
  scale: Exclude<Scale, 'none'>,
  columns: ColumnSummary[],
  unscaled: boolean[],
): Scaling {
  const offset = new Float64Array(columns.length);
  const divisor = new Float64Array(columns.length).fill(1);
  columns.forEach(({ min, max, mean, deviation }, j) => {
    if (unscaled[j]) return;
    offset[j] = scale === 'standard' ? mean : min;
    const range = max - min;
    const constant = range <= ROUNDING * Math.max(Math.abs(min), Math.abs(max));
    // A constant column is divided by 1, or by enough that its rounding counts as a tie.
    if (constant) divisor[j] = Math.max(1, range / TIE_TOLERANCE);
    else divisor[j] = (scale === 'standard' ? deviation : range) || 1;
  });
  return { offset, divisor };
}

/** A modest query can become huge when it is divided by a tiny spread. */
export function checkScaled(
  { data, dimensions, count }: Matrix,
  { offset, divisor }: Scaling,
  signal?: AbortSignal,
): Promise<void> {
  return inBlocks(count, dimensions, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      for (let j = 0; j < dimensions; j++) {
        const value = data[row * dimensions + j];
        if (Math.abs(value - offset[j]) <= MAX_MAGNITUDE * divisor[j]) continue;
        throw knnError('numberTooLarge', {
          row,
          column: j,
          value,
          limit: MAX_MAGNITUDE,
          scaled: true,
        });
      }
    }
  });
}
