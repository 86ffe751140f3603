import { copyValues, type Matrix } from '../core/matrix.js';
import { applyTransform, outputWidth, type Transform } from '../transforms/transform.js';
import type { Geometry } from './metric.js';
import { METRICS, type Metric } from './metrics.js';

/** Where distances are measured: by the L_p norm between transformed rows, or by a metric's geometry. */
export interface Space {
  p: number;
  /** The metric, if it has a geometry. It is a name so that a space can be sent to a worker. */
  geometry?: Metric;
  /** Coordinates per transformed row. */
  width: number;
  transform?: Transform;
}

export function orderOf(metric: Metric, p: number): number {
  return METRICS[metric].order ?? p;
}

export function geometryOf({ geometry }: Space): Geometry | undefined {
  return geometry && METRICS[geometry].geometry;
}

export function spaceFor(
  metric: Metric,
  p: number,
  dimensions: number,
  transform?: Transform,
): Space {
  const width = transform ? outputWidth(transform) : dimensions;
  return METRICS[metric].geometry
    ? { p: orderOf(metric, p), geometry: metric, width: width + 1, transform }
    : { p: orderOf(metric, p), width, transform };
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
  if (space.transform) applyTransform(space.transform, out, at, asQuery);
  if (space.geometry) METRICS[space.geometry].geometry!.embed(out, at, space.width - 1, asQuery);
}

/** The coordinates of one row of features. */
export function pointOf(space: Space, values: ArrayLike<number>, asQuery = false): Float64Array {
  const point = new Float64Array(space.width);
  const row = { data: Float64Array.from(values), dimensions: values.length, count: 1 };
  transformRow(space, row, 0, point, 0, asQuery);
  return point;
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
