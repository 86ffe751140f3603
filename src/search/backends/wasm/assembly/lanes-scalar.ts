/** `lanes.ts` with one number in place of four. */
import { REAL, Real } from './precision';

export { EPSILON, HUGE, REAL, Real, TINY } from './precision';

export type Lanes = Real;

export const LANES: usize = 1;
export const STEP: usize = REAL;

export function splat(value: Real): Lanes {
  return value;
}

export function loadSplat(at: usize): Lanes {
  return load<Real>(at);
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

export function divide(a: Lanes, b: Lanes): Lanes {
  return a / b;
}

export function wherePositive(test: Lanes, a: Lanes): Lanes {
  return test > 0 ? a : 0;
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
  return counts + <Real>i32(a <= b);
}

export function sumIntegers(counts: Lanes): i32 {
  return i32(counts);
}

export { splat as sumOf, splat as leastOf, splat as greatestOf };
