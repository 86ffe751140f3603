/**
 * An index need not work in the very space that is searched. It may use a simpler norm, or the scaling
 * from before the latest edits, as long as the difference is bounded. docs/architecture.md proves it.
 */
import type { IndexKind } from '../types.js';
import type { Space } from '../metrics/space.js';
import { stretchBetween } from '../metrics/transform.js';

/** With d the index's distance: `low * d <= true distance <= high * d`, but for rounding. */
export interface Distortion {
  low: number;
  high: number;
  /** How much a changed scaling has added to `high / low`: 0.1 for a tenth. */
  drift: number;
  /** Set where the index's scaling is an earlier one, so that it needs the queries in that too. */
  querySpace?: Space;
}

/** Above this order the Chebyshev distance is close, and powers of byte differences overflow. */
const MAX_INDEX_ORDER = 64;

/** The proof needs every divisor to stay within this factor, and every offset within one divisor. */
const MAX_STRETCH = 1.125;

/** The tree takes powers by multiplying and by square roots. Above this order, they would soon overflow float32. */
const MAX_TREE_ORDER = 12;

/** The order of the norm that an index works in. The direct scan knows 1, 2 and ∞, and the tree multiples of a quarter. */
export function indexOrder(kind: IndexKind, p: number): number {
  if (kind === 'bits') return Math.min(p, MAX_INDEX_ORDER);
  if (kind === 'direct') return p < 4 / 3 ? 1 : p <= 4 ? 2 : Infinity;
  if (kind === 'kdtree') return p > MAX_TREE_ORDER ? Infinity : Math.round(4 * p) / 4;
  return p > MAX_INDEX_ORDER ? Infinity : p;
}

/** How distances in `built` relate to those in `wanted`. Undefined if no bound holds, so that the index must be rebuilt. */
export function distortionBetween(built: Space, wanted: Space): Distortion | undefined {
  const stretch = stretchBetween(built.transform, wanted.transform);
  if (!stretch || built.geometry !== wanted.geometry) return undefined;
  const { least, most, shift } = stretch;
  const moved = !stretch.equal;
  // A new offset can turn a short row any way at all, so a geometry allows none.
  if (moved && (wanted.geometry || least < 1 / MAX_STRETCH || most > MAX_STRETCH || shift > 1)) {
    return undefined;
  }
  // Over w coordinates, the L_p and L_q norms differ by a factor of at most w^|1/p - 1/q|.
  const norms = wanted.width ** (1 / wanted.p - 1 / built.p);
  return {
    low: Math.min(1, norms) * least,
    high: Math.max(1, norms) * most,
    drift: most / least - 1,
    querySpace: moved ? built : undefined,
  };
}

/** What a query's coordinates under two scalings may add to a distance, by rounding differently. */
export function roundingSlack(inBuilt: Float64Array, inWanted: Float64Array): number {
  let size = 0;
  for (let j = 0; j < inBuilt.length; j++) size += Math.abs(inBuilt[j]) + Math.abs(inWanted[j]);
  return size * 2 ** -48;
}
