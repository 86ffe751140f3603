import { copyValues, type Matrix } from '../core/matrix.js';
import { followCurve, type Curves } from '../transforms/curves.js';
import { GEOMETRIES, type GeometryName } from './geometry.js';

export type Metric = 'euclidean' | 'manhattan' | 'minkowski' | 'chebyshev' | GeometryName;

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

/** Where distances are measured: by the L_p norm between scaled rows, or by a geometry. */
export interface Space {
  p: number;
  geometry?: GeometryName;
  /** Coordinates per transformed row. */
  width: number;
  scaling?: Scaling;
}

export function spaceFor(metric: Metric, p: number, dimensions: number, scaling?: Scaling): Space {
  if (metric in GEOMETRIES) {
    return { p: 2, geometry: metric as GeometryName, width: dimensions + 1, scaling };
  }
  const order = { euclidean: 2, manhattan: 1, chebyshev: Infinity }[metric as string] ?? p;
  return { p: order, width: dimensions, scaling };
}

/** Writes a row's coordinates in the space to `out`. */
export function transformRow(
  space: Space,
  rows: Matrix,
  row: number,
  out: Float64Array,
  at: number,
  asQuery = false,
): void {
  const { dimensions } = rows;
  copyValues(rows.data, row * dimensions, dimensions, out, at);
  if (space.scaling) scaleRow(space.scaling, out, at);
  if (space.geometry) GEOMETRIES[space.geometry].transform(out, at, dimensions, asQuery);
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

export function transformQueries(
  space: Space,
  queries: Matrix,
  points: Float64Array = new Float64Array(queries.count * space.width),
): Float64Array {
  for (let q = 0; q < queries.count; q++) {
    transformRow(space, queries, q, points, q * space.width, true);
  }
  return points;
}
