/**
 * `Math.pow` may differ between engines in the last bit. These functions use only operations that
 * IEEE 754 defines exactly, so a Minkowski distance has the same bits on every machine.
 */

const bits = new DataView(new ArrayBuffer(8));
const SMALLEST_EXPONENT = -1022;

/** Series coefficients, highest order first: atanh(z) / z in z², and exp(z) in z. */
const ATANH = Float64Array.from({ length: 11 }, (_, i) => 1 / (21 - 2 * i));
const EXP = new Float64Array(15).fill(1);
for (let order = 1; order < EXP.length; order++) EXP[14 - order] = EXP[15 - order] / order;

function polynomial(coefficients: Float64Array, z: number): number {
  let sum = 0;
  for (let i = 0; i < coefficients.length; i++) sum = sum * z + coefficients[i];
  return sum;
}

function twoTo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** To the base 2. A subnormal number counts as 0. */
function log2(x: number): number {
  bits.setFloat64(0, x * Math.SQRT2);
  const exponent = (bits.getUint32(0) >>> 20) - 1023;
  if (exponent < SMALLEST_EXPONENT) return -Infinity;
  const mantissa = x / twoTo(exponent);
  const z = (mantissa - 1) / (mantissa + 1);
  return exponent + 2 * z * polynomial(ATANH, z * z) * Math.LOG2E;
}

/** The natural one. */
export function logarithm(x: number): number {
  return log2(x) * Math.LN2;
}

/** `x` to the power `y`, for `x >= 0` and `y > 0`. Subnormal arguments and results count as 0. */
export function power(x: number, y: number): number {
  const log = y * log2(x);
  const whole = Math.round(log);
  if (whole < SMALLEST_EXPONENT) return 0;
  return twoTo(whole) * polynomial(EXP, (log - whole) * Math.LN2);
}

export function integerPower(x: number, n: number): number {
  let result = x;
  for (let i = 1; i < n; i++) result *= x;
  return result;
}

/** The n-th root, sharpened by one Newton step. That of a perfect power is exact. */
export function integerRoot(x: number, n: number): number {
  const root = power(x, 1 / n);
  if (integerPower(Math.round(root), n) === x) return Math.round(root);
  return root - (root * (1 - x / integerPower(root, n))) / n;
}
