import { copyValues, forEachRun, type Matrix } from '../../base/matrix.js';
import { METRICS, type Geometry, type Metric } from './metrics.js';
import { applyTransform, outputWidth, type Transform } from './transform.js';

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
  transformInPlace(space, out, at, asQuery);
}

function transformInPlace(space: Space, values: Float64Array, at: number, asQuery: boolean): void {
  if (space.transform) applyTransform(space.transform, values, at, asQuery);
  if (space.geometry) {
    METRICS[space.geometry].geometry!.mapToNorm(values, at, space.width - 1, asQuery);
  }
}

/** Rows that follow each other, and keep their width, are copied at once. */
function transformRun(
  space: Space,
  matrix: Matrix,
  first: number,
  count: number,
  out: Float64Array,
  at: number,
  asQuery: boolean,
): void {
  const { width } = space;
  if (width !== matrix.dimensions) {
    for (let i = 0; i < count; i++) {
      transformRow(space, matrix, first + i, out, at + i * width, asQuery);
    }
    return;
  }
  copyValues(matrix.data, first * width, count * width, out, at);
  for (let i = 0; space.transform && i < count; i++) {
    transformInPlace(space, out, at + i * width, asQuery);
  }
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
  forEachRun(rows, (start, count) =>
    transformRun(space, matrix, rows[start], count, out, start * space.width, false),
  );
}

export function transformQueries(
  space: Space,
  queries: Matrix,
  points: Float64Array = new Float64Array(queries.count * space.width),
): Float64Array {
  transformRun(space, queries, 0, queries.count, points, 0, true);
  return points;
}
