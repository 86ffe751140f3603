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
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (from[middle] <= value) low = middle;
    else high = middle;
  }
  return to[low] + (to[high] - to[low]) * ((value - from[low]) / (from[high] - from[low]));
}
