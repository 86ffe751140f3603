/** A transform maps a row of features to the coordinates in which distances are measured. */
import { sameNumbers } from '../../base/matrix.js';
import { power } from '../../base/power.js';

/** A rising curve per column, as straight lines between knots. Beyond its knots a curve goes on at its mean slope. */
export interface Curves {
  /** Column j has the knots from `starts[j]` up to `starts[j + 1]`. With none, it stays as it is. */
  starts: Uint32Array;
  /** Per knot, a value, ascending within its column, and what that becomes. */
  from: Float64Array;
  to: Float64Array;
}

/** Times any weight, it stays within what distances allow. */
const MAX_RISE = 1e140;

/** What the curve with the knots from `start` up to `end` makes of a value. */
export function followCurve(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  start: number,
  end: number,
  value: number,
): number {
  if (start === end) return value;
  let low = start;
  let high = end - 1;
  if (value <= from[low] || value >= from[high]) {
    const end = value <= from[low] ? low : high;
    const rise = (to[high] - to[low]) * ((value - from[end]) / (from[high] - from[low])) || 0;
    return to[end] + Math.max(-MAX_RISE, Math.min(MAX_RISE, rise));
  }
  // This bisection has no branch that depends on the value, which a processor could not predict.
  for (let span = high - low; span > 1; span -= span >> 1) {
    low += (span >> 1) * +(from[low + (span >> 1)] <= value);
  }
  high = low + 1;
  return to[low] + (to[high] - to[low]) * ((value - from[low]) / (from[high] - from[low]));
}

/** Plain data, so that it can be sent to a worker. Column j follows its curve, then becomes `(value - offset[j]) / divisor[j] * weight[j]`. */
export interface Transform {
  offset: Float64Array;
  divisor: Float64Array;
  curves?: Curves;
  weight?: Float64Array;
  missingCategories?: MissingCategories;
}

/**
 * A missing category is a one-hot block of zeros, which alone would be half a mismatch from every
 * category and at 0 from another missing one. Two more coordinates, one for examples and one for
 * queries, add the other half for each side that lacks a category. So it is a full mismatch from anything.
 */
interface MissingCategories {
  /** Each one-hot block's first column, and the column after its last. */
  blocks: [start: number, end: number][];
  /** The order of the metric's norm. */
  p: number;
}

export function identity(dimensions: number): Transform {
  return { offset: new Float64Array(dimensions), divisor: new Float64Array(dimensions).fill(1) };
}

export function outputWidth({ offset, missingCategories }: Transform): number {
  return offset.length + (missingCategories ? 2 : 0);
}

export function isAllZero(values: ArrayLike<number>, start: number, end: number): boolean {
  while (start < end && values[start] === 0) start++;
  return start === end;
}

/** The L_p norm of two lengths. */
function norm(a: number, b: number, p: number): number {
  const [low, high] = a < b ? [a, b] : [b, a];
  if (low === 0 || p === Infinity) return high;
  return p === 1 ? a + b : high * power(1 + power(low / high, p), 1 / p);
}

/** Transforms the row at `out[at]` in place. `out` must have room for the transform's output width. */
export function applyTransform(
  { offset, divisor, curves, weight, missingCategories }: Transform,
  out: Float64Array,
  at: number,
  asQuery: boolean,
): void {
  const { length } = offset;
  if (missingCategories) {
    let missing = 0;
    for (const [start, end] of missingCategories.blocks) {
      if (isAllZero(out, at + start, at + end)) {
        missing = norm(missing, weight?.[start] ?? 1, missingCategories.p);
      }
    }
    out[at + length] = asQuery ? 0 : missing;
    out[at + length + 1] = asQuery ? missing : 0;
  }
  if (curves) {
    const { starts, from, to } = curves;
    for (let j = 0; j < length; j++) {
      if (weight?.[j] === 0) out[at + j] = 0;
      else out[at + j] = followCurve(from, to, starts[j], starts[j + 1], out[at + j]);
    }
  }
  for (let j = 0; j < length; j++) out[at + j] = (out[at + j] - offset[j]) / divisor[j];
  // Adding 0 turns -0 into 0, so that rows which differ only where the weight is 0 have the same bits.
  if (weight) for (let j = 0; j < length; j++) out[at + j] = out[at + j] * weight[j] + 0;
}

/** How the coordinates under one transform relate to those under a later one. */
interface Stretch {
  /** The least and the greatest factor by which a difference along an axis grows. */
  least: number;
  most: number;
  /** The farthest that an offset has moved, in divisors. */
  shift: number;
  equal: boolean;
}

/** What two transforms must share for one to be a stretch of the other. */
function fixedParts({
  weight,
  curves,
  missingCategories,
}: Transform): (ArrayLike<number> | undefined)[] {
  const missing = missingCategories && [missingCategories.p, ...missingCategories.blocks.flat()];
  return [weight, curves?.starts, curves?.from, curves?.to, missing];
}

/** Nothing if they differ in more than offsets and divisors. A worker gets a new copy with every batch, so the contents decide. */
export function stretchBetween(before?: Transform, after?: Transform): Stretch | undefined {
  const stretch = { least: 1, most: 1, shift: 0, equal: true };
  if (before === after) return stretch;
  if (!before || !after) return undefined;
  const others = fixedParts(after);
  if (!fixedParts(before).every((values, i) => sameNumbers(values, others[i]))) return undefined;
  for (let j = 0; j < before.divisor.length; j++) {
    const factor = before.divisor[j] / after.divisor[j];
    stretch.least = Math.min(stretch.least, factor);
    stretch.most = Math.max(stretch.most, factor);
    stretch.shift = Math.max(
      stretch.shift,
      Math.abs(before.offset[j] - after.offset[j]) / after.divisor[j],
    );
    stretch.equal &&=
      before.offset[j] === after.offset[j] && before.divisor[j] === after.divisor[j];
  }
  return stretch;
}
