/** Distances or votes within this relative difference count as equal. */
export const TIE_TOLERANCE = 1e-9;

/** Values within this relative difference, such as 0.3 and 0.1 + 0.2, differ by rounding alone. */
const ROUNDING = 16 * Number.EPSILON;

export function differByRounding(low: number, high: number): boolean {
  return high - low <= ROUNDING * Math.max(Math.abs(low), Math.abs(high));
}
