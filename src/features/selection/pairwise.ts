/**
 * The squared distances from two points to the first `count`, which is a multiple of 4. Those of `first` fill
 * the start of `out`, and those of `second` follow. A block of 2 × 4 pairs uses each number several times.
 */
export function squaredDistances(
  points: Float64Array,
  width: number,
  count: number,
  first: number,
  second: number,
  out: Float64Array,
): void {
  for (let i = 0; i < count; i += 4) {
    let a0 = 0,
      a1 = 0,
      a2 = 0,
      a3 = 0,
      b0 = 0,
      b1 = 0,
      b2 = 0,
      b3 = 0;
    for (let j = 0, at = i * width; j < width; j++, at++) {
      const a = points[first * width + j];
      const b = points[second * width + j];
      let x = points[at];
      a0 += (a - x) * (a - x);
      b0 += (b - x) * (b - x);
      x = points[at + width];
      a1 += (a - x) * (a - x);
      b1 += (b - x) * (b - x);
      x = points[at + 2 * width];
      a2 += (a - x) * (a - x);
      b2 += (b - x) * (b - x);
      x = points[at + 3 * width];
      a3 += (a - x) * (a - x);
      b3 += (b - x) * (b - x);
    }
    out[i] = a0;
    out[i + 1] = a1;
    out[i + 2] = a2;
    out[i + 3] = a3;
    out[count + i] = b0;
    out[count + i + 1] = b1;
    out[count + i + 2] = b2;
    out[count + i + 3] = b3;
  }
}

export function paddedCount(count: number): number {
  return 4 * Math.ceil(count / 4);
}
