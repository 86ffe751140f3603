/**
 * A filter need not work in the very space that is searched. It may use a simpler norm, or the
 * scaling from before the latest example was added, as long as the difference is bounded.
 */
import { inBlocks } from '../tasks/pace.js';
import type { FilterKind } from './contract.js';
import type { Matrix } from './matrix.js';
import { place, type Scaling, type Space } from './space.js';

/** With d the filter's distance: `low * d - slack <= true distance <= high * d + slack`. */
export interface Distortion {
  low: number;
  high: number;
  slack: number;
  /** Set where queries must be placed differently for the filter than for ranking. */
  querySpace?: Space;
}

/** Above this order the Chebyshev distance is close, and powers of byte differences overflow. */
const MAX_FILTER_ORDER = 64;

/** The order of the norm that a filter works in. The tree and the direct scan know 1, 2 and ∞. */
export function filterOrder(kind: FilterKind, p: number): number {
  if (kind === 'kdtree' || kind === 'direct') return p < 4 / 3 ? 1 : p <= 4 ? 2 : Infinity;
  return p > MAX_FILTER_ORDER ? Infinity : p;
}

/** Scalings arrive in workers as copies, so identity is not enough. */
export function sameScaling(a?: Scaling, b?: Scaling): boolean {
  if (!a || !b || a === b) return a === b;
  return a.offset.every((offset, j) => offset === b.offset[j] && a.divisor[j] === b.divisor[j]);
}

/** The length of the shortest scaled row, which is what a new scaling can turn the most. */
export async function shortestRow(
  space: Space,
  rows: Matrix,
  signal: AbortSignal,
): Promise<number> {
  const flat = { ...space, cosine: false };
  const point = new Float64Array(rows.dimensions);
  let shortest = Infinity;
  await inBlocks(rows.count, rows.dimensions, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      place(flat, rows, row, point, 0);
      let sum = 0;
      for (let j = 0; j < point.length; j++) sum += point[j] * point[j];
      shortest = Math.min(shortest, sum);
    }
  });
  return Math.sqrt(shortest);
}

/**
 * How distances in `built` relate to those in `wanted`. Both are scaled or neither is.
 * `shortest` is `shortestRow(built)`, needed only for the cosine metric under a changed scaling.
 */
export function distortionBetween(built: Space, wanted: Space, shortest: number): Distortion {
  const norms = wanted.width ** (1 / wanted.p - 1 / built.p);
  const low = Math.min(1, norms);
  const high = Math.max(1, norms);
  const { scaling: before } = built;
  const { scaling: after } = wanted;
  if (!before || !after || sameScaling(before, after)) return { low, high, slack: 0 };

  let least = Infinity;
  let most = 0;
  let shift = 0;
  before.divisor.forEach((divisor, j) => {
    least = Math.min(least, divisor / after.divisor[j]);
    most = Math.max(most, divisor / after.divisor[j]);
    shift = Math.hypot(shift, (before.offset[j] - after.offset[j]) / after.divisor[j]);
  });
  if (!wanted.cosine) return { low: low * least, high: high * most, slack: 0, querySpace: built };
  // A row a becomes b with |b - a| <= stretch * |a| + shift; its unit vector moves by at most
  // twice that, over |a|. A zero row has no direction, so nothing bounds its move.
  const stretch = Math.max(most - 1, 1 - least);
  const slack = shortest > 1e-100 ? 2 * (stretch + shift / shortest) + 2 ** -30 : Infinity;
  return { low, high, slack };
}
