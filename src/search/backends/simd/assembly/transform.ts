/** `applyTransform` and the cosine metric's `normalize`, on float64 rows of `width` numbers. They give the same bits. */

/** `weight` may be 0, for none. */
export function scale(
  rows: usize,
  count: i32,
  width: usize,
  length: usize,
  offset: usize,
  divisor: usize,
  weight: usize,
): void {
  for (let i = 0; i < count; i++, rows += width << 3) {
    for (let j: usize = 0; j < length << 3; j += 16) {
      let value = f64x2.sub(v128.load(rows + j), v128.load(offset + j));
      value = f64x2.div(value, v128.load(divisor + j));
      if (weight != 0) value = f64x2.mul(value, v128.load(weight + j));
      if (j + 8 < length << 3) v128.store(rows + j, value);
      else v128.store64_lane(rows + j, value, 0);
    }
  }
}

/** The last number of each row becomes the extra axis, which is 1 for a zero row. */
export function normalize(rows: usize, count: i32, width: usize): void {
  const bytes = (width - 1) << 3;
  for (let i = 0; i < count; i++, rows += width << 3) {
    // A last pair may take in the extra axis, where 0 changes nothing.
    store<f64>(rows + bytes, 0);
    let sizes = f64x2.splat(0);
    for (let j: usize = 0; j < bytes; j += 16) {
      sizes = f64x2.pmax(sizes, f64x2.abs(v128.load(rows + j)));
    }
    const largest = max(f64x2.extract_lane(sizes, 0), f64x2.extract_lane(sizes, 1));
    if (largest == 0) {
      store<f64>(rows + bytes, 1);
      continue;
    }
    let sum: f64 = 0;
    for (let j: usize = 0; j < bytes; j += 16) {
      const value = f64x2.div(v128.load(rows + j), f64x2.splat(largest));
      const squares = f64x2.mul(value, value);
      v128.store(rows + j, value);
      sum = sum + f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1);
    }
    const factor = f64x2.splat(1 / sqrt(sum));
    for (let j: usize = 0; j < bytes; j += 16) {
      v128.store(rows + j, f64x2.mul(v128.load(rows + j), factor));
    }
  }
}

/** Widens `count` rows of `length` bytes, or else of float32 values, to rows of `width` float64 values. */
export function widen(
  source: usize,
  count: i32,
  length: usize,
  bytes: bool,
  rows: usize,
  width: usize,
): void {
  for (let i = 0; i < count; i++, rows += width << 3) {
    // The last step may write into the next row, which is yet to be filled.
    if (bytes) {
      for (let j: usize = 0; j < length; j += 4) {
        const words = i16x8.extend_low_i8x16_u(v128.load32_zero(source + j));
        const values = i32x4.extend_low_i16x8_u(words);
        v128.store(rows + (j << 3), f64x2.convert_low_i32x4_s(values));
        const high = v128.shuffle<i64>(values, values, 1, 1);
        v128.store(rows + (j << 3), f64x2.convert_low_i32x4_s(high), 16);
      }
    } else {
      for (let j: usize = 0; j < length; j += 2) {
        v128.store(rows + (j << 3), f64x2.promote_low_f32x4(v128.load64_zero(source + (j << 2))));
      }
    }
    source += bytes ? length : length << 2;
  }
}
