/**
 * Four float32 numbers at a time. A kernel that computes only through this file also builds as plain
 * JavaScript, with `lanes-scalar.ts` in its place.
 */
export type Real = f32;
export type Lanes = v128;

export const LANES: usize = 4;

/** The bytes of a `Real`, and of `Lanes`. */
export const REAL: usize = 4;
export const STEP: usize = 16;

/** Twice the relative error of one rounding. */
export const EPSILON: f64 = f32.EPSILON;

/** The least normal number, and the greatest finite one. */
export const TINY: f64 = f32.MIN_NORMAL_VALUE;
export const HUGE: Real = f32.MAX_VALUE;

export function splat(value: Real): Lanes {
  return f32x4.splat(value);
}

export function loadSplat(at: usize): Lanes {
  return v128.load32_splat(at);
}

export function add(a: Lanes, b: Lanes): Lanes {
  return f32x4.add(a, b);
}

export function subtract(a: Lanes, b: Lanes): Lanes {
  return f32x4.sub(a, b);
}

export function multiply(a: Lanes, b: Lanes): Lanes {
  return f32x4.mul(a, b);
}

export function divide(a: Lanes, b: Lanes): Lanes {
  return f32x4.div(a, b);
}

/** `a` in the lanes in which `test` is above 0, and 0 in the others. */
export function wherePositive(test: Lanes, a: Lanes): Lanes {
  return v128.and(a, f32x4.gt(test, splat(0)));
}

export function multiplyAdd(a: Lanes, b: Lanes, sum: Lanes): Lanes {
  return RELAXED ? f32x4.relaxed_madd(a, b, sum) : f32x4.add(f32x4.mul(a, b), sum);
}

export function absolute(a: Lanes): Lanes {
  return f32x4.abs(a);
}

export function root(a: Lanes): Lanes {
  return f32x4.sqrt(a);
}

/** These two keep `a` where `b` is NaN. */
export function least(a: Lanes, b: Lanes): Lanes {
  return f32x4.pmin(a, b);
}

export function greatest(a: Lanes, b: Lanes): Lanes {
  return f32x4.pmax(a, b);
}

/** These two put NaN in the other lanes. */
export function onlyAtMost(a: Lanes, bound: Lanes): Lanes {
  return v128.or(a, f32x4.gt(a, bound));
}

export function onlyAbove(a: Lanes, bound: Lanes): Lanes {
  return v128.or(a, f32x4.le(a, bound));
}

/** A bit for each lane in which `a <= b`. */
export function bitsAtMost(a: Lanes, b: Lanes): u32 {
  return i32x4.bitmask(f32x4.le(a, b));
}

/** Adds 1 to `counts` in each lane in which `a <= b`. Counts start as `splat(0)`, and only `sumIntegers` reads them. */
export function countAtMost(a: Lanes, b: Lanes, counts: Lanes): Lanes {
  return i32x4.sub(counts, f32x4.le(a, b));
}

function swapHalves(a: v128): v128 {
  return v128.shuffle<i32>(a, a, 2, 3, 0, 1);
}

function swapPairs(a: v128): v128 {
  return v128.shuffle<i32>(a, a, 1, 0, 3, 2);
}

export function sumIntegers(counts: Lanes): i32 {
  const half = i32x4.add(counts, swapHalves(counts));
  return i32x4.extract_lane(i32x4.add(half, swapPairs(half)), 0);
}

export function sumOf(a: Lanes): Real {
  const half = add(a, swapHalves(a));
  return f32x4.extract_lane(add(half, swapPairs(half)), 0);
}

export function leastOf(a: Lanes): Real {
  const half = least(a, swapHalves(a));
  return f32x4.extract_lane(least(half, swapPairs(half)), 0);
}

export function greatestOf(a: Lanes): Real {
  const half = greatest(a, swapHalves(a));
  return f32x4.extract_lane(greatest(half, swapPairs(half)), 0);
}
