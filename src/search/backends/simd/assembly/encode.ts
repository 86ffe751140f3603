/** Turns float64 rows into records. Widths are multiples of 16, except where it says otherwise. */
import { greatestOf, sumOf, sumIntegers } from '../../wasm/assembly/lanes';
import {
  CHUNK_SUMS,
  ERROR,
  EXCESS,
  HEADER,
  MARGIN,
  QUERY_BIAS,
  QUERY_LENGTH,
  ROW_LENGTH,
  SCALE,
  SQUARES,
  SUM,
  UNDERFLOW,
} from './record';

/** Per coordinate: float32 rounding of a value within ±128, and of a mean of such values. */
const GRID_ROUNDING: f32 = 1.0 / 4096.0;

/**
 * Moves rows of `length` float64 values into the frame, clamps them, and writes them as `width`
 * float32 values. Starts each row's record with its excess. Padding must already be zero.
 */
export function toFrame(
  source: usize,
  count: i32,
  length: usize,
  centre: usize,
  factor: f64,
  low: f64,
  high: f64,
  target: usize,
  width: usize,
  records: usize,
): void {
  const factors = f64x2.splat(factor);
  const lows = f64x2.splat(low);
  const highs = f64x2.splat(high);
  for (
    let i = 0;
    i < count;
    i++, source += length << 3, target += width << 2, records += HEADER + width
  ) {
    let excesses = f64x2.splat(0);
    let j: usize = 0;
    for (; j + 2 <= length; j += 2) {
      const value = f64x2.mul(
        f64x2.sub(v128.load(source + (j << 3)), v128.load(centre + (j << 3))),
        factors,
      );
      const clamped = f64x2.pmin(f64x2.pmax(value, lows), highs);
      excesses = f64x2.add(excesses, f64x2.abs(f64x2.sub(value, clamped)));
      v128.store64_lane(target + (j << 2), f32x4.demote_f64x2_zero(clamped), 0);
    }
    let excess = f64x2.extract_lane(excesses, 0) + f64x2.extract_lane(excesses, 1);
    if (j < length) {
      const value = (load<f64>(source + (j << 3)) - load<f64>(centre + (j << 3))) * factor;
      const clamped = min(max(value, low), high);
      excess += abs(value - clamped);
      store<f32>(target + (j << 2), f32(clamped));
    }
    store<f32>(records, f32(excess) * (1 + MARGIN), EXCESS);
    store<f32>(records, 0, ERROR);
  }
}

function squaredLength(row: usize, width: usize): f32 {
  let sum = f32x4.splat(0);
  for (let j: usize = 0; j < width << 2; j += 16) {
    const value = v128.load(row + j);
    sum = f32x4.add(sum, f32x4.mul(value, value));
  }
  return sumOf(sum);
}

/** Quantises float32 rows into records, and adds the error that this makes to each record's. `chunk` is 0 unless sums are narrow. */
export function quantise(
  source: usize,
  count: i32,
  width: usize,
  records: usize,
  asQueries: bool,
  chunk: usize,
): void {
  const shift = f32x4.splat(12582912);
  const levels: f32 = asQueries ? 63 : 127;
  const bias = i8x16.splat(i8(ORDER == 2 && asQueries ? QUERY_BIAS : 0));
  for (let i = 0; i < count; i++, source += width << 2, records += HEADER + width) {
    let scale: f32 = 1;
    if (ORDER == 2) {
      let largest = f32x4.splat(UNDERFLOW);
      for (let j: usize = 0; j < width << 2; j += 16) {
        largest = f32x4.pmax(largest, f32x4.abs(v128.load(source + j)));
      }
      scale = greatestOf(largest) / levels;
      // Rounding adds at most half a step on each axis.
      const room = (asQueries ? QUERY_LENGTH : ROW_LENGTH) - sqrt(f32(chunk)) / 2 - 0.5;
      for (let j: usize = 0; chunk > 0 && j < width; j += chunk) {
        scale = max(scale, sqrt(squaredLength(source + (j << 2), min(chunk, width - j))) / room);
      }
    }
    const scales = f32x4.splat(scale);
    const inverse = f32x4.splat(1 / scale);
    let errors = f32x4.splat(0);
    let squares = i32x4.splat(0);
    let sum = 0;
    for (let j: usize = 0, field = records + CHUNK_SUMS; j < width; field += 2) {
      let sums = i32x4.splat(0);
      for (const end = chunk > 0 ? min(width, j + chunk) : width; j < end; j += 4) {
        const value = v128.load(source + (j << 2));
        // Adding 1.5 * 2^23 rounds to a whole number, which is then the low bits of the float.
        const shifted = f32x4.add(f32x4.mul(value, inverse), shift);
        const rounded = f32x4.sub(shifted, shift);
        const error = f32x4.abs(f32x4.sub(value, f32x4.mul(rounded, scales)));
        if (ORDER == 2) errors = f32x4.add(errors, f32x4.mul(error, error));
        else if (ORDER == 1) errors = f32x4.add(errors, error);
        else errors = f32x4.pmax(errors, error);
        const code = i32x4.sub(shifted, shift);
        sums = i32x4.add(sums, code);
        squares = i32x4.add(squares, i32x4.mul(code, code));
        const words = i16x8.narrow_i32x4_s(code, code);
        v128.store32_lane(
          records + HEADER + j,
          i8x16.add(i8x16.narrow_i16x8_s(words, words), bias),
          0,
        );
      }
      store<i16>(field, sumIntegers(sums));
      sum += sumIntegers(sums);
    }
    const length = f32(sumIntegers(squares)) * scale * scale;
    const summation: f32 = 1 + MARGIN * f32(width);
    let error: f32;
    if (ORDER == 2) {
      error = sqrt(sumOf(errors)) * summation + sqrt(length) * MARGIN + UNDERFLOW * f32(width);
    } else if (ORDER == 1) error = sumOf(errors) * summation + GRID_ROUNDING * f32(width);
    else error = greatestOf(errors) + GRID_ROUNDING;
    store<f32>(records, scale, SCALE);
    store<i32>(records, sum, SUM);
    store<f32>(records, length, SQUARES);
    store<f32>(records, (load<f32>(records, ERROR) + error) * (1 + MARGIN), ERROR);
  }
}

/**
 * A 7-bit L_2 query is coarser than the rows. This quantises what its record missed into a second
 * record, whose length and error are those of the two together. `source` is overwritten.
 */
export function refine(source: usize, count: i32, width: usize, coarse: usize, fine: usize): void {
  for (
    let i = 0;
    i < count;
    i++, source += width << 2, coarse += HEADER + width, fine += HEADER + width
  ) {
    const scale = load<f32>(coarse, SCALE);
    for (let j: usize = 0; j < width; j++) {
      store<f32>(
        source + (j << 2),
        load<f32>(source + (j << 2)) - scale * f32(i32(load<u8>(coarse + j, HEADER)) - QUERY_BIAS),
      );
    }
    store<f32>(fine, sqrt(load<f32>(coarse, SQUARES)) * MARGIN, ERROR);
    quantise(source, 1, width, fine, true, 0);
    let products = 0;
    for (let j: usize = 0; j < width; j++) {
      products +=
        (i32(load<u8>(coarse + j, HEADER)) - QUERY_BIAS) *
        (i32(load<u8>(fine + j, HEADER)) - QUERY_BIAS);
    }
    const cross = scale * load<f32>(fine, SCALE) * f32(products) * 2;
    store<f32>(fine, load<f32>(coarse, SQUARES) + (cross + load<f32>(fine, SQUARES)), SQUARES);
  }
}

/**
 * Starts the records of projected rows. For L_2 it fills the last four coordinates with half the
 * length of what the projection missed, and counts the rounding of both as error.
 */
export function startSketch(
  rows: usize,
  count: i32,
  width: usize,
  sketches: usize,
  sketchWidth: usize,
  records: usize,
): void {
  // Each projected coordinate is off by at most (width + 4) * 2^-24 of the row's length.
  const rounding = (sqrt(f32(sketchWidth)) * f32(width + 4)) / 16777216.0;
  for (
    let i = 0;
    i < count;
    i++, rows += width << 2, sketches += sketchWidth << 2, records += HEADER + sketchWidth
  ) {
    let error: f32 = 0;
    if (ORDER == 2) {
      const whole = squaredLength(rows, width);
      const missed = sqrt(max<f32>(0, whole - squaredLength(sketches, sketchWidth)));
      const doubt = rounding * whole * 3;
      error = rounding * sqrt(whole) + (missed * missed > doubt ? doubt / missed : sqrt(doubt));
      v128.store(sketches + (sketchWidth << 2) - 16, f32x4.splat(missed / 2));
    }
    store<f32>(records, error, ERROR);
  }
}

/**
 * Interleaves records word by word in groups of four, so that one vector spans four rows.
 * They become records `first` and up of those at `target`.
 */
export function interleave(
  records: usize,
  count: i32,
  size: usize,
  target: usize,
  first: usize,
): void {
  for (let i = first; i < first + count; i++, records += size) {
    const lane = target + (i & ~3) * size + ((i & 3) << 2);
    for (let j: usize = 0; j < size; j += 4) store<u32>(lane + (j << 2), load<u32>(records + j));
  }
}
