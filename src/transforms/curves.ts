/** A rising curve per column, as straight lines between knots. Beyond its knots a curve is level. */
export interface Curves {
  /** Column j has the knots from `starts[j]` up to `starts[j + 1]`. With none, it stays as it is. */
  starts: Uint32Array;
  /** Per knot, a value, ascending within its column, and what that becomes. */
  from: Float64Array;
  to: Float64Array;
}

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
  if (value <= from[low]) return to[low];
  if (value >= from[high]) return to[high];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (from[middle] <= value) low = middle;
    else high = middle;
  }
  return to[low] + (to[high] - to[low]) * ((value - from[low]) / (from[high] - from[low]));
}
