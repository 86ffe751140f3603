/** The float64 distance functions behind every answer. Sums run in column order. */

import { integerPower, integerRoot, power } from '../../base/power.js';
import { geometryOf, type Space } from './space.js';

/** From the point at `a[at]` to the point that fills `b`. It has the same bits with the points swapped. */
export type Distance = (a: Float64Array, at: number, b: Float64Array) => number;

/** Outside this range a sum of powers may have lost terms to underflow, or overflowed. */
const SAFE_SUM_MIN = 1e-280;
const SAFE_SUM_MAX = 1e280;

/** Up to this order, repeated multiplication is cheap, and exact on small integers. */
const MAX_INTEGER_ORDER = 16;

function manhattan(a: Float64Array, at: number, b: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < b.length; j++) sum += Math.abs(a[at + j] - b[j]);
  return sum;
}

function chebyshev(a: Float64Array, at: number, b: Float64Array): number {
  let largest = 0;
  for (let j = 0; j < b.length; j++) {
    const difference = Math.abs(a[at + j] - b[j]);
    if (difference > largest) largest = difference;
  }
  return largest;
}

function squares(a: Float64Array, at: number, b: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < b.length; j++) {
    const difference = a[at + j] - b[j];
    sum += difference * difference;
  }
  return sum;
}

/** Safe for any order and any magnitude, because every base is at most 1. */
function rescaled(a: Float64Array, at: number, b: Float64Array, p: number): number {
  const largest = chebyshev(a, at, b);
  if (largest === 0) return 0;
  let sum = 0;
  for (let j = 0; j < b.length; j++) sum += power(Math.abs(a[at + j] - b[j]) / largest, p);
  return largest * power(sum, 1 / p);
}

function rootOf(sum: number, a: Float64Array, at: number, b: Float64Array): number {
  return sum > SAFE_SUM_MIN ? Math.sqrt(sum) : rescaled(a, at, b, 2);
}

export function euclidean(a: Float64Array, at: number, b: Float64Array): number {
  return rootOf(squares(a, at, b), a, at, b);
}

/** Replaces four positions in `a` by `euclidean` of the points there. Four sums do not wait for each other, which halves their time. */
export function fourEuclidean(a: Float64Array, four: Float64Array, b: Float64Array): void {
  const at0 = four[0] | 0;
  const at1 = four[1] | 0;
  const at2 = four[2] | 0;
  const at3 = four[3] | 0;
  let sum0 = 0;
  let sum1 = 0;
  let sum2 = 0;
  let sum3 = 0;
  for (let j = 0, { length } = b; j < length; j++) {
    const value = b[j];
    const d0 = a[at0 + j] - value;
    const d1 = a[at1 + j] - value;
    const d2 = a[at2 + j] - value;
    const d3 = a[at3 + j] - value;
    sum0 += d0 * d0;
    sum1 += d1 * d1;
    sum2 += d2 * d2;
    sum3 += d3 * d3;
  }
  four[0] = rootOf(sum0, a, at0, b);
  four[1] = rootOf(sum1, a, at1, b);
  four[2] = rootOf(sum2, a, at2, b);
  four[3] = rootOf(sum3, a, at3, b);
}

function integerOrder(a: Float64Array, at: number, b: Float64Array, p: number): number {
  let sum = 0;
  for (let j = 0; j < b.length; j++) sum += integerPower(Math.abs(a[at + j] - b[j]), p);
  return sum > SAFE_SUM_MIN && sum < SAFE_SUM_MAX ? integerRoot(sum, p) : rescaled(a, at, b, p);
}

export function distanceIn(space: Space): Distance {
  const { p, geometry } = space;
  if (geometry) return geometryOf(space)!.distance;
  if (p === 1) return manhattan;
  if (p === 2) return euclidean;
  if (p === Infinity) return chebyshev;
  const general = Number.isInteger(p) && p <= MAX_INTEGER_ORDER ? integerOrder : rescaled;
  return (a, at, b) => general(a, at, b, p);
}
