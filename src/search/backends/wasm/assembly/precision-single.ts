/** In the place of `precision.ts`, for kernels that must give the very bits of their SIMD build. */

export type Real = f32;

export const REAL: usize = 4;

export const EPSILON: f64 = f32.EPSILON;
export const TINY: f64 = f32.MIN_NORMAL_VALUE;
export const HUGE: Real = f32.MAX_VALUE;
