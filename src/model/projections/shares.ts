/** Each feature's share of a distance, where the coordinates are not the features. */
import { rowAt, sameNumbers } from '../../base/matrix.js';
import type { FeatureRows } from '../examples/encoding.js';
import type { Encoding } from '../examples/schema.js';
import type { Projection } from './projection.js';

/** `own`, and then `own` with each of the listed features taken from `other` in turn. Both are one row. */
function swapped(
  { features }: Encoding,
  listed: number[],
  own: FeatureRows,
  other: FeatureRows,
): FeatureRows {
  const { dimensions } = own;
  const count = listed.length + 1;
  const data = new Float64Array(count * dimensions);
  for (let i = 0; i < count; i++) data.set(own.data, i * dimensions);
  const mixed = <Part>(ours?: Part[], theirs?: Part[]): Part[][] | undefined =>
    ours && [
      ours,
      ...listed.map((f) => ours.map((part, i) => (i === features[f].raw ? theirs![i] : part))),
    ];
  listed.forEach((f, i) => {
    const { column, width } = features[f];
    data.set(other.data.subarray(column, column + width), (i + 1) * dimensions + column);
  });
  const [raw, vectors] = [
    mixed(own.raw?.[0], other.raw?.[0]),
    mixed(own.vectors?.[0], other.vectors?.[0]),
  ];
  return { data, dimensions, count, raw, vectors };
}

/**
 * A feature's part is how far taking just it from one row moves the other's point toward that row's, in both directions.
 * Where each coordinate has one feature, that is its terms of the norm's sum. The shares add up to 1, or are all 0.
 */
export async function projectedShares(
  projection: Projection,
  p: number,
  encoding: Encoding,
  query: FeatureRows,
  example: FeatureRows,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const listed = encoding.features.flatMap(({ column, width, raw }, f) => {
    const [ours, theirs] = [query, example].map(({ data }) =>
      data.subarray(column, column + width),
    );
    const same =
      raw === undefined ? sameNumbers(ours, theirs) : query.raw![0][raw] === example.raw![0][raw];
    return same ? [] : f;
  });
  const sides = [
    await projection.project(swapped(encoding, listed, query, example), true, { signal }),
    await projection.project(swapped(encoding, listed, example, query), false, { signal }),
  ];
  const gap = Float64Array.from(rowAt(sides[1], 0), (value, j) => value - sides[0].data[j]);
  const largest = gap.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const slopes = gap.map((value) =>
    Math.abs(value) === largest
      ? Math.sign(value)
      : Math.sign(value) * (Math.abs(value) / largest) ** (p - 1),
  );
  const shares = new Float64Array(encoding.features.length);
  listed.forEach((f, i) => {
    const [forth, back] = sides.map((points) => {
      const moved = rowAt(points, i + 1);
      return slopes.reduce((sum, slope, j) => sum + slope * (moved[j] - points.data[j]), 0);
    });
    shares[f] = Math.max(0, forth - back);
  });
  const total = shares.reduce((a, b) => a + b);
  return shares.map((share) => share / total || 0);
}
