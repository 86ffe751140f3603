/** The numbers of `lanes-scalar.ts`: float64, as JavaScript computes. */

export type Real = f64;

export const REAL: usize = 8;

export const EPSILON: f64 = 4 * f64.EPSILON;
export const TINY: f64 = f64.MIN_NORMAL_VALUE;
export const HUGE: Real = f64.MAX_VALUE;
