/** `lanes.ts` with one float64 number in place of four float32, as JavaScript computes. */
export type Real = f64;
export type Lanes = f64;

export const LANES: usize = 1;
export const REAL: usize = 8;
export const STEP: usize = 8;
export const EPSILON: f64 = 4 * f64.EPSILON;
export const TINY: f64 = f64.MIN_NORMAL_VALUE;
export const HUGE: Real = f64.MAX_VALUE;

export function splat(value: Real): Lanes {
  return value;
}

export function loadSplat(at: usize): Lanes {
  return load<f64>(at);
}

export function add(a: Lanes, b: Lanes): Lanes {
  return a + b;
}

export function subtract(a: Lanes, b: Lanes): Lanes {
  return a - b;
}

export function multiply(a: Lanes, b: Lanes): Lanes {
  return a * b;
}

export function multiplyAdd(a: Lanes, b: Lanes, sum: Lanes): Lanes {
  return a * b + sum;
}

export function absolute(a: Lanes): Lanes {
  return abs(a);
}

export function root(a: Lanes): Lanes {
  return sqrt(a);
}

export function least(a: Lanes, b: Lanes): Lanes {
  return b < a ? b : a;
}

export function greatest(a: Lanes, b: Lanes): Lanes {
  return b > a ? b : a;
}

export function onlyAtMost(a: Lanes, bound: Lanes): Lanes {
  return a > bound ? NaN : a;
}

export function onlyAbove(a: Lanes, bound: Lanes): Lanes {
  return a <= bound ? NaN : a;
}

export function bitsAtMost(a: Lanes, b: Lanes): u32 {
  return u32(a <= b);
}

export function countAtMost(a: Lanes, b: Lanes, counts: Lanes): Lanes {
  return counts + f64(i32(a <= b));
}

export function sumIntegers(counts: Lanes): i32 {
  return i32(counts);
}

export { splat as sumOf, splat as leastOf, splat as greatestOf };
