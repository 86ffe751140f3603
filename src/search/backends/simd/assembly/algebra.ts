/** Dense linear algebra, for learning and applying projections. */
import { multiplyAdd } from '../../wasm/assembly/lanes';
import { storePair } from './record';

/** c = a b in float32, for a of `rows` (a multiple of 4) × `inner` and b of `inner` × `columns`. */
export function multiply(
  a: usize,
  rows: usize,
  inner: usize,
  b: usize,
  columns: usize,
  c: usize,
): void {
  const aRow = inner << 2;
  const bRow = columns << 2;
  for (let i: usize = 0; i < rows; i += 4) {
    for (let j: usize = 0; j < bRow; j += 32) {
      let s0 = f32x4.splat(0),
        s1 = s0,
        s2 = s0,
        s3 = s0,
        t0 = s0,
        t1 = s0,
        t2 = s0,
        t3 = s0;
      for (
        let from = a + i * aRow, end = from + aRow, by = b + j;
        from < end;
        from += 4, by += bRow
      ) {
        const left = v128.load(by);
        const right = v128.load(by, 16);
        let value = v128.load32_splat(from);
        s0 = multiplyAdd(value, left, s0);
        t0 = multiplyAdd(value, right, t0);
        value = v128.load32_splat(from + aRow);
        s1 = multiplyAdd(value, left, s1);
        t1 = multiplyAdd(value, right, t1);
        value = v128.load32_splat(from + 2 * aRow);
        s2 = multiplyAdd(value, left, s2);
        t2 = multiplyAdd(value, right, t2);
        value = v128.load32_splat(from + 3 * aRow);
        s3 = multiplyAdd(value, left, s3);
        t3 = multiplyAdd(value, right, t3);
      }
      const to = c + i * bRow + j;
      storePair(to, s0, t0);
      storePair(to + bRow, s1, t1);
      storePair(to + 2 * bRow, s2, t2);
      storePair(to + 3 * bRow, s3, t3);
    }
  }
}

/** Of two float64 vectors of even length. */
export function dot(a: usize, b: usize, length: usize): f64 {
  let sum = f64x2.splat(0);
  for (let j: usize = 0; j < length << 3; j += 16) {
    sum = f64x2.add(sum, f64x2.mul(v128.load(a + j), v128.load(b + j)));
  }
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

/** to += factor * from, for float64 vectors of even length. */
export function addMultiple(to: usize, factor: f64, from: usize, length: usize): void {
  const factors = f64x2.splat(factor);
  for (let j: usize = 0; j < length << 3; j += 16) {
    v128.store(to + j, f64x2.add(v128.load(to + j), f64x2.mul(factors, v128.load(from + j))));
  }
}
