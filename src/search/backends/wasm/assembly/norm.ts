/**
 * A key is a distance before its root is taken: a sum of powers, or for L_∞ the greatest gap. docs/architecture.md
 * proves the bounds. The compile-time constant ORDER is 1, 2, 0 for L_∞, or 3 for any multiple of a quarter.
 */
import { pow } from './host';
import {
  absolute,
  add,
  EPSILON,
  greatest,
  greatestOf,
  HUGE,
  Lanes,
  LANES,
  multiply,
  multiplyAdd,
  Real,
  root,
  sumOf,
  TINY,
} from './lanes';

/** As ORDER, for the build in JavaScript, where one copy serves every norm. */
let chosen: i32;
let exponent: f64, quarters: i32;

/** The factor by which rounding may change a distance, and what underflow may take from one. */
let relative: f64, underflow: f64;

function order(): i32 {
  return LANES == 1 ? chosen : ORDER;
}

export function setNorm(p: f64, width: i32): void {
  chosen = p == Infinity ? 0 : p == 1 ? 1 : p == 2 ? 2 : 3;
  exponent = p;
  quarters = chosen == 3 ? i32(4 * p) : 0;
  relative = 1 + 2 * f64(width + 64) * EPSILON + 1e-12;
  underflow = distanceOf(f64(width) * TINY);
}

function power(size: Lanes): Lanes {
  let result = size;
  for (let whole = 8; whole <= quarters; whole += 4) result = multiply(result, size);
  if (quarters & 2) result = multiply(result, root(size));
  if (quarters & 1) result = multiply(result, root(root(size)));
  return result;
}

/** Takes the gap on one more axis into a key. */
export function accumulate(key: Lanes, gap: Lanes): Lanes {
  if (order() == 2) return multiplyAdd(gap, gap, key);
  if (order() == 1) return add(key, absolute(gap));
  if (order() == 0) return greatest(key, absolute(gap));
  return add(key, power(absolute(gap)));
}

/** One key from lanes that have each taken some of the axes. */
export function combine(keys: Lanes): Real {
  return order() == 0 ? greatestOf(keys) : sumOf(keys);
}

function distanceOf(key: f64): f64 {
  return order() == 2 ? sqrt(key) : order() == 3 ? pow(key, 1 / exponent) : key;
}

/** What rounding may add to the distances from a query whose coordinates' sizes add up to `size`. */
export function errorFor(size: f64): f64 {
  return 3 * EPSILON * size + underflow;
}

/** No row with this key is farther than the result. */
export function farthest(key: Real, error: f64): f64 {
  return key < HUGE ? (distanceOf(key) + error) * relative : Infinity;
}

/** No row within this distance has a greater key than the result. */
export function greatestKey(distance: f64, error: f64): Real {
  const widened = (distance + error) * relative;
  if (order() == 3) return pow(widened, exponent) as Real;
  return (order() == 2 ? widened * widened : widened) as Real;
}
