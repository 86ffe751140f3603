/**
 * The Mahalanobis distance, as the Euclidean one between whitened points: with the covariance L Lᵀ by Cholesky's
 * method, a point x becomes L⁻¹ x. The covariance is the sample's, over n − 1, as in NumPy.
 */
import { copyValues, type Matrix } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { differByRounding } from '../../base/tolerance.js';
import { contentOrder } from '../examples/content-order.js';
import type { Examples } from '../examples/examples.js';
import { featureRowsOf } from '../examples/training-set.js';
import { modelError } from '../messages.js';
import type { Projection } from './projection.js';

/** The covariance takes time in the square of this, for each example. */
const MAX_WIDTH = 1024;

/** A column is a combination of those before it if they leave less than this share of its variance. */
const SINGULAR = 1e-10;

/** The least weight that the identity gets in a correlation matrix that is singular. */
const MIN_SHRINKAGE = 0.01;

interface Frame {
  /** The columns that vary, with their means and standard deviations. */
  columns: number[];
  means: Float64Array;
  deviations: Float64Array;
}

async function frameOf(
  { data, dimensions }: Matrix,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Frame> {
  const [means, deviations] = [new Float64Array(dimensions), new Float64Array(dimensions)];
  const [least, most] = [Infinity, -Infinity].map((value) => means.map(() => value));
  const eachValue = (use: (value: number, j: number, i: number) => void): Promise<void> =>
    inBlocks(rows.length, 4 * dimensions, { signal }, (start, end) => {
      for (let i = start; i < end; i++) {
        for (let j = 0; j < dimensions; j++) use(data[rows[i] * dimensions + j], j, i);
      }
    });
  await eachValue((value, j, i) => {
    means[j] += (value - means[j]) / (i + 1);
    least[j] = Math.min(least[j], value);
    most[j] = Math.max(most[j], value);
  });
  // In units of the range, so that no square underflows.
  await eachValue((value, j) => {
    const part = (value - means[j]) / (most[j] - least[j]);
    deviations[j] += part * part;
  });
  const columns = [...means.keys()].filter((j) => !differByRounding(least[j], most[j]));
  const spreadOf = (squares: number, j: number): number =>
    columns.includes(j) ? (most[j] - least[j]) * Math.sqrt(squares / (rows.length - 1)) : 1;
  return { columns, means, deviations: deviations.map(spreadOf) };
}

/** The lower triangle of the correlation matrix of the columns that vary. */
async function correlations(
  { data, dimensions }: Matrix,
  rows: Uint32Array,
  { columns, means, deviations }: Frame,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const size = columns.length;
  const [sums, point] = [new Float64Array(size * size), new Float64Array(size)];
  await inBlocks(rows.length, (size * size) / 4, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      for (let a = 0; a < size; a++) {
        const j = columns[a];
        const value = (point[a] = (data[rows[i] * dimensions + j] - means[j]) / deviations[j]);
        for (let b = 0; b <= a; b++) sums[a * size + b] += value * point[b];
      }
    }
  });
  return sums.map((sum) => sum / (rows.length - 1));
}

/** Forward substitution: turns the first `count` of `values` into L⁻¹ times them. */
function solve(lower: Float64Array, size: number, values: Float64Array, count: number): void {
  for (let a = 0; a < count; a++) {
    let rest = values[a];
    for (let b = 0; b < a; b++) rest -= lower[a * size + b] * values[b];
    values[a] = rest / lower[a * size + a];
  }
}

/** Of the matrix, shrunk toward the identity. Nothing if that is singular. */
async function cholesky(
  matrix: Float64Array,
  shrinkage: number,
  signal?: AbortSignal,
): Promise<Float64Array | undefined> {
  const size = Math.sqrt(matrix.length);
  const lower = matrix.map((value) => (1 - shrinkage) * value);
  let regular = true;
  await inBlocks(size, (size * size) / 4, { signal }, (start, end) => {
    for (let a = start; regular && a < end; a++) {
      const row = lower.subarray(a * size, a * size + a);
      solve(lower, size, row, a);
      const rest = row.reduce((left, value) => left - value * value, 1);
      regular = rest > SINGULAR;
      lower[a * size + a] = Math.sqrt(rest);
    }
  });
  return regular ? lower : undefined;
}

/** The oracle approximating shrinkage of Chen, Wiesel, Eldar and Hero, which is the greater the fewer the rows. */
function shrinkageFor(matrix: Float64Array, rows: number): number {
  const size = Math.sqrt(matrix.length);
  const squares = matrix.reduce((sum, value) => sum + 2 * value * value, -size);
  const shrinkage = (squares + size * size) / ((rows + 1) * (squares - size));
  return Math.min(1, Math.max(MIN_SHRINKAGE, shrinkage));
}

/** A column that does not vary among the examples stays as it is, after the others. */
export async function whiten(
  inner: Projection,
  examples: Examples,
  signal?: AbortSignal,
): Promise<Projection> {
  const { width } = inner;
  if (width > MAX_WIDTH) {
    throw modelError('tooWideToWhiten', { dimensions: width, limit: MAX_WIDTH });
  }
  const points = await inner.project(await featureRowsOf(examples, signal), false, { signal });
  const rows = await contentOrder(examples, false, signal);
  const frame = await frameOf(points, rows, signal);
  const { columns, means, deviations } = frame;
  const matrix = await correlations(points, rows, frame, signal);
  const lower =
    (rows.length > columns.length ? await cholesky(matrix, 0, signal) : undefined) ??
    (await cholesky(matrix, shrinkageFor(matrix, rows.length), signal))!;
  const point = new Float64Array(columns.length);
  return {
    ...inner,
    async project(given, asQueries, call) {
      const { data: from, count } = await inner.project(given, asQueries, { signal: call.signal });
      const data = new Float64Array(count * width);
      await inBlocks(count, width + (width * width) / 4, call, (start, end) => {
        for (let at = start * width; at < end * width; at += width) {
          copyValues(from, at, width, data, at);
          columns.forEach((j, a) => (point[a] = (from[at + j] - means[j]) / deviations[j]));
          solve(lower, columns.length, point, columns.length);
          columns.forEach((j, a) => (data[at + j] = point[a]));
        }
      });
      return { data, dimensions: width, count };
    },
  };
}
