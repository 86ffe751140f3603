import { copyValues, type Matrix } from '../data/matrix.js';
import { followCurve, type Curves } from './curves.js';

export type Metric = 'euclidean' | 'manhattan' | 'minkowski' | 'chebyshev' | 'cosine';

/** A value in column j follows its curve, and then becomes `(value - offset[j]) / divisor[j] * weight[j]`. */
export interface Scaling {
  offset: Float64Array;
  divisor: Float64Array;
  curves?: Curves;
  weight?: Float64Array;
}

/** The scaling that changes nothing. */
export function identity(dimensions: number): Scaling {
  return { offset: new Float64Array(dimensions), divisor: new Float64Array(dimensions).fill(1) };
}

/**
 * Where distances are measured. Every metric is an L_p norm on transformed rows: the cosine
 * distance is half the squared L_2 distance between unit vectors.
 */
export interface Space {
  p: number;
  cosine: boolean;
  /** Coordinates per transformed row. */
  width: number;
  scaling?: Scaling;
}

export function spaceFor(metric: Metric, p: number, dimensions: number, scaling?: Scaling): Space {
  const order = { euclidean: 2, cosine: 2, manhattan: 1, chebyshev: Infinity, minkowski: p };
  const cosine = metric === 'cosine';
  return { p: order[metric], cosine, width: dimensions + Number(cosine), scaling };
}

/**
 * Writes a row's coordinates in the space to `out`.
 *
 * Under the cosine metric a zero row gets a 1 on an extra axis, which puts it at right angles to
 * every other row, and so at distance 1, with no special case in any index.
 */
export function transformRow(
  space: Space,
  rows: Matrix,
  row: number,
  out: Float64Array,
  at: number,
): void {
  const { dimensions } = rows;
  copyValues(rows.data, row * dimensions, dimensions, out, at);
  if (space.scaling) scaleRow(space.scaling, out, at);
  if (space.cosine) out[at + dimensions] = normalize(out, at, at + dimensions) ? 0 : 1;
}

export function scaleRow(
  { offset, divisor, curves, weight }: Scaling,
  out: Float64Array,
  at: number,
): void {
  const { length } = offset;
  if (curves) {
    const { starts, from, to } = curves;
    for (let j = 0; j < length; j++) {
      out[at + j] = followCurve(from, to, starts[j], starts[j + 1], out[at + j]);
    }
  }
  for (let j = 0; j < length; j++) out[at + j] = (out[at + j] - offset[j]) / divisor[j];
  // Adding 0 turns -0 into 0, so that rows which differ only where the weight is 0 have the same bits.
  if (weight) for (let j = 0; j < length; j++) out[at + j] = out[at + j] * weight[j] + 0;
}

/** Transforms the listed rows one after another. */
export function transformRows(
  space: Space,
  matrix: Matrix,
  rows: Uint32Array,
  out: Float64Array,
): void {
  for (let i = 0; i < rows.length; i++) transformRow(space, matrix, rows[i], out, i * space.width);
}

/** As `transformRow`, but a zero query stays at the origin, equally far from all rows. */
export function transformQuery(
  space: Space,
  queries: Matrix,
  query: number,
  out: Float64Array,
  at: number,
): void {
  transformRow(space, queries, query, out, at);
  if (space.cosine) out[at + queries.dimensions] = 0;
}

export function transformQueries(
  space: Space,
  queries: Matrix,
  points: Float64Array = new Float64Array(queries.count * space.width),
): Float64Array {
  for (let q = 0; q < queries.count; q++)
    {transformQuery(space, queries, q, points, q * space.width);}
  return points;
}

/**
 * Dividing by the largest value first avoids underflow, and gives exact multiples of a vector the
 * very same unit vector. Returns false for the zero vector.
 */
function normalize(values: Float64Array, start: number, end: number): boolean {
  let largest = 0;
  for (let j = start; j < end; j++) {
    const size = Math.abs(values[j]);
    if (size > largest) largest = size;
  }
  if (largest === 0) return false;
  let sum = 0;
  for (let j = start; j < end; j++) {
    const value = values[j] / largest;
    values[j] = value;
    sum += value * value;
  }
  const factor = 1 / Math.sqrt(sum);
  for (let j = start; j < end; j++) values[j] *= factor;
  return true;
}
