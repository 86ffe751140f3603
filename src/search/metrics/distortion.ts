/** A filter may work in a simpler norm than the one that is searched, as the difference is bounded. */
import type { FilterKind } from '../types.js';
import type { Space } from './space.js';

/** With d the filter's distance: `low * d <= true distance <= high * d`. */
export interface Distortion {
  low: number;
  high: number;
}

/** Above this order the Chebyshev distance is close, and powers of byte differences overflow. */
const MAX_FILTER_ORDER = 64;

/** The order of the norm that a filter works in. The tree and the direct scan know 1, 2 and ∞. */
export function filterOrder(kind: FilterKind, p: number): number {
  if (kind === 'kdtree' || kind === 'direct') return p < 4 / 3 ? 1 : p <= 4 ? 2 : Infinity;
  return p > MAX_FILTER_ORDER ? Infinity : p;
}

/** Over w coordinates, the L_p and L_q norms differ by a factor of at most w^|1/p - 1/q|. */
export function distortionOf(kind: FilterKind, { p, width }: Space): Distortion {
  const factor = width ** (1 / p - 1 / filterOrder(kind, p));
  return { low: Math.min(1, factor), high: Math.max(1, factor) };
}
