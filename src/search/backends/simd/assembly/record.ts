/**
 * A quantised row is a record: a header, then one signed byte per coordinate, padded to 16.
 *
 * Compile-time constants: ORDER (1, 2, or 0 for Chebyshev) and RELAXED. For L_2 a coordinate is
 * `scale * code`, with a scale per row. For the other norms it is the code itself.
 */
export const HEADER: usize = 32;
export const SCALE: usize = 0;
/** The sum of the codes, as an i32. */
export const SUM: usize = 4;
/** The squared length of the quantised row. */
export const SQUARES: usize = 8;
/** At least the distance from the clamped row to the quantised one. */
export const ERROR: usize = 12;
/** At least the distance from the row to the clamped one. Clamping never lengthens a distance. */
export const EXCESS: usize = 16;

/** For narrow sums, the sum of the codes in each of up to six chunks of columns, as i16. */
export const CHUNK_SUMS: usize = 20;

/**
 * Narrow sums wrap at 16 bits. A chunk of a row's codes and one of a query's are at most this long, so by
 * Cauchy and Schwarz their dot product fits.
 */
export const ROW_LENGTH: f32 = 224;
export const QUERY_LENGTH: f32 = 146;

/** Relaxed SIMD multiplies 8 bits by 7, so L_2 queries are stored as 64 + a code from -63 to 63. */
export const QUERY_BIAS: i32 = 64;

/** Covers the rounding of a few float32 operations, at 2^-24 each. */
export const MARGIN: f32 = 1.0 / 262144.0;

/** Covers squares that underflow in float32. */
export const UNDERFLOW: f32 = 1.0 / 1099511627776.0;

export function storePair(to: usize, left: v128, right: v128): void {
  v128.store(to, left);
  v128.store(to, right, 16);
}
