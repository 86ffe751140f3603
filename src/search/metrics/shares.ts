import { isAllZero } from './transform.js';
import { geometryOf, pointOf, type Space } from './space.js';

/**
 * Each feature's share of the distance between a query and an example: its terms of the norm's sum,
 * before the root is taken. `featureOf` gives each column's feature. The shares add up to 1, or are all 0.
 */
export function distanceShares(
  space: Space,
  featureOf: Uint32Array,
  query: ArrayLike<number>,
  example: ArrayLike<number>,
): Float64Array {
  const point = pointOf(space, example);
  const differences =
    geometryOf(space)?.differences?.(query, example) ??
    pointOf(space, query, true).map((value, j) => Math.abs(value - point[j]));
  const term = (size: number, largest: number): number =>
    size === largest ? Math.sign(largest) : (size / largest) ** space.p;
  const largest = differences.reduce((a, b) => Math.max(a, b));
  const shares = new Float64Array(featureOf.at(-1)! + 1);
  featureOf.forEach((feature, j) => (shares[feature] += term(differences[j], largest)));

  // The two coordinates for missing categories are shared out among the features that are missing.
  const { missingCategories, weight } = space.transform ?? {};
  [example, query].forEach((values, side) => {
    const starts =
      missingCategories?.blocks.flatMap(([start, end]) =>
        isAllZero(values, start, end) ? start : [],
      ) ?? [];
    const heaviest = Math.max(0, ...starts.map((start) => weight?.[start] ?? 1));
    const parts = starts.map((start) => term(weight?.[start] ?? 1, heaviest));
    const unit =
      term(differences[featureOf.length + side], largest) / parts.reduce((a, b) => a + b, 0) || 0;
    starts.forEach((start, i) => (shares[featureOf[start]] += unit * parts[i]));
  });
  const total = shares.reduce((a, b) => a + b);
  return shares.map((share) => share / total || 0);
}
