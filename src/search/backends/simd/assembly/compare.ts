/**
 * The inner loops. They yield one exact integer per pair of records, its "raw" value: the dot
 * product for L_2, the sum of minima for L_1 (as |a - b| = a + b - 2 min), or the largest gap.
 */
import { sumIntegers } from '../../wasm/assembly/lanes';
import { CHUNK_SUMS, HEADER, QUERY_BIAS, storePair, SUM } from './record';

/** Adds to each 32-bit lane the four products of `signed` and `small` (0 to 127) in that lane. */
function dotAdd(signed: v128, small: v128, sum: v128): v128 {
  if (RELAXED) return i32x4.relaxed_dot_i8x16_i7x16_add_s(signed, small, sum);
  const even = i32x4.dot_i16x8_s(
    i16x8.shr_s(i16x8.shl(signed, 8), 8),
    i16x8.shr_u(i16x8.shl(small, 8), 8),
  );
  return i32x4.add(
    i32x4.add(sum, even),
    i32x4.dot_i16x8_s(i16x8.shr_s(signed, 8), i16x8.shr_u(small, 8)),
  );
}

function step(row: v128, query: v128, sum: v128): v128 {
  if (ORDER == 2) return dotAdd(row, query, sum);
  if (ORDER == 0) {
    return i8x16.max_u(sum, i8x16.sub(i8x16.max_s(row, query), i8x16.min_s(row, query)));
  }
  const least = i8x16.min_s(row, query);
  if (RELAXED) return dotAdd(least, i8x16.splat(1), sum);
  return i32x4.add(sum, i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_s(least)));
}

/** `step`, or with `Sum` as i16 one that leaves two wrapping sums of 16 bits in each lane. */
function tileStep<Sum>(row: v128, query: v128, sum: v128): v128 {
  if (RELAXED) {
    if (sizeof<Sum>() == 2) return i16x8.add(sum, i16x8.relaxed_dot_i8x16_i7x16_s(row, query));
  }
  return step(row, query, sum);
}

/** What the sums of a block's four rows start from, to undo the bias of an L_2 query. A narrow one has that in its upper half. */
function start<Sum>(block: usize, chunk: usize): v128 {
  if (ORDER != 2) return i32x4.splat(0);
  let sums = v128.load(block, SUM << 2);
  if (sizeof<Sum>() == 2) {
    const pair = v128.load(block + ((chunk >> 1) << 4), CHUNK_SUMS << 2);
    sums = i32x4.shl(chunk & 1 ? i32x4.shr_u(pair, 16) : pair, 16);
  }
  return i32x4.neg(i32x4.shl(sums, ctz(QUERY_BIAS)));
}

/** Stores the raw values of eight rows, or adds them to those of the chunks before. */
function storeRaw<Sum>(to: usize, left: v128, right: v128, isFirst: bool): void {
  if (sizeof<Sum>() == 4) return storePair(to, finish(left), finish(right));
  left = i32x4.shr_s(i32x4.add(left, i32x4.shl(left, 16)), 16);
  right = i32x4.shr_s(i32x4.add(right, i32x4.shl(right, 16)), 16);
  if (isFirst) storePair(to, left, right);
  else storePair(to, i32x4.add(left, v128.load(to)), i32x4.add(right, v128.load(to, 16)));
}

function finish(sum: v128): v128 {
  if (ORDER != 0) return sum;
  const pairs = i8x16.max_u(sum, i32x4.shl(sum, 16));
  return i32x4.shr_u(i8x16.max_u(pairs, i32x4.shl(pairs, 8)), 24);
}

/**
 * Compares four interleaved queries with `rows` interleaved rows, eight at a time, so that 32 sums stay
 * in registers. Query i's raw values go to `raw + i * rawStride`. It takes the `chunk`-th run of `columns` columns, up to `width`.
 */
export function compareTile<Sum>(
  blocks: usize,
  rows: usize,
  size: usize,
  queries: usize,
  raw: usize,
  rawStride: usize,
  chunk: usize,
  columns: usize,
  width: usize,
): void {
  const block = size << 2;
  const first = (HEADER + chunk * columns) << 2;
  const last = (HEADER + min(width, (chunk + 1) * columns)) << 2;

  for (let row: usize = 0; row < rows; row += 8, blocks += 2 * block, raw += 32) {
    let s0 = start<Sum>(blocks, chunk),
      s1 = s0,
      s2 = s0,
      s3 = s0;
    let t0 = start<Sum>(blocks + block, chunk),
      t1 = t0,
      t2 = t0,
      t3 = t0;
    let next = blocks + block + first;
    let query = queries + first;
    for (
      let at = blocks + first, end = blocks + last;
      at < end;
      at += 32, next += 32, query += 32
    ) {
      let left = v128.load(at, 0);
      let right = v128.load(next, 0);
      let word = v128.load32_splat(query, 0);
      s0 = tileStep<Sum>(left, word, s0);
      t0 = tileStep<Sum>(right, word, t0);
      word = v128.load32_splat(query, 4);
      s1 = tileStep<Sum>(left, word, s1);
      t1 = tileStep<Sum>(right, word, t1);
      word = v128.load32_splat(query, 8);
      s2 = tileStep<Sum>(left, word, s2);
      t2 = tileStep<Sum>(right, word, t2);
      word = v128.load32_splat(query, 12);
      s3 = tileStep<Sum>(left, word, s3);
      t3 = tileStep<Sum>(right, word, t3);
      left = v128.load(at, 16);
      right = v128.load(next, 16);
      word = v128.load32_splat(query, 16);
      s0 = tileStep<Sum>(left, word, s0);
      t0 = tileStep<Sum>(right, word, t0);
      word = v128.load32_splat(query, 20);
      s1 = tileStep<Sum>(left, word, s1);
      t1 = tileStep<Sum>(right, word, t1);
      word = v128.load32_splat(query, 24);
      s2 = tileStep<Sum>(left, word, s2);
      t2 = tileStep<Sum>(right, word, t2);
      word = v128.load32_splat(query, 28);
      s3 = tileStep<Sum>(left, word, s3);
      t3 = tileStep<Sum>(right, word, t3);
    }
    storeRaw<Sum>(raw, s0, t0, chunk == 0);
    storeRaw<Sum>(raw + rawStride, s1, t1, chunk == 0);
    storeRaw<Sum>(raw + 2 * rawStride, s2, t2, chunk == 0);
    storeRaw<Sum>(raw + 3 * rawStride, s3, t3, chunk == 0);
  }
}

/** `step` on the 16 codes at two addresses, for a sum whose lanes will be added up. A load widens for free. */
function stepAt(row: usize, query: usize, sum: v128): v128 {
  if (ORDER != 2 || RELAXED) return step(v128.load(row), v128.load(query), sum);
  const low = i32x4.dot_i16x8_s(v128.load8x8_s(row), v128.load8x8_u(query));
  const high = i32x4.dot_i16x8_s(v128.load8x8_s(row, 8), v128.load8x8_u(query, 8));
  return i32x4.add(sum, i32x4.add(low, high));
}

/** The raw value of one pair of plain records, for L_1 and L_2. */
export function comparePair(row: usize, query: usize, size: usize): i32 {
  let s0 = i32x4.splat(0),
    s1 = s0,
    s2 = s0,
    s3 = s0;
  const end = row + size;
  const bias = ORDER == 2 ? QUERY_BIAS * load<i32>(row, SUM) : 0;
  for (row += HEADER, query += HEADER; row + 64 <= end; row += 64, query += 64) {
    s0 = stepAt(row, query, s0);
    s1 = stepAt(row + 16, query + 16, s1);
    s2 = stepAt(row + 32, query + 32, s2);
    s3 = stepAt(row + 48, query + 48, s3);
  }
  for (; row < end; row += 16, query += 16) s0 = stepAt(row, query, s0);
  return sumIntegers(i32x4.add(i32x4.add(s0, s1), i32x4.add(s2, s3))) - bias;
}

/** The raw values of one plain query and the four rows of an interleaved block. */
function compareBlock(block: usize, query: usize, size: usize): v128 {
  let s0 = start<i32>(block, 0),
    s1 = i32x4.splat(0),
    s2 = s1,
    s3 = s1;
  const end = query + size;
  for (block += HEADER << 2, query += HEADER; query < end; block += 64, query += 16) {
    s0 = step(v128.load(block), v128.load32_splat(query), s0);
    s1 = step(v128.load(block, 16), v128.load32_splat(query, 4), s1);
    s2 = step(v128.load(block, 32), v128.load32_splat(query, 8), s2);
    s3 = step(v128.load(block, 48), v128.load32_splat(query, 12), s3);
  }
  if (ORDER == 0) return finish(i8x16.max_u(i8x16.max_u(s0, s1), i8x16.max_u(s2, s3)));
  return i32x4.add(i32x4.add(s0, s1), i32x4.add(s2, s3));
}

/** As `compareTile`, for a query that is alone. */
export function compareOne(
  blocks: usize,
  rows: usize,
  size: usize,
  query: usize,
  raw: usize,
): void {
  for (let row: usize = 0; row < rows; row += 4) {
    v128.store(raw + (row << 2), compareBlock(blocks + row * size, query, size));
  }
}

/** The raw value of a plain query and one row of an interleaved block. */
export function compareLane(block: usize, lane: usize, query: usize, size: usize): i32 {
  return sumIntegers(
    v128.and(compareBlock(block, query, size), i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(i32(lane)))),
  );
}

/** The sum of `powers[|a - b|]` over a pair of plain records, or some part of it above `cutoff`. */
export function sumPowers(row: usize, query: usize, size: usize, powers: usize, cutoff: f64): f64 {
  let sum: f64 = 0;
  for (let j = HEADER; j < size && sum <= cutoff; j += 16) {
    const a = v128.load(row + j);
    const b = v128.load(query + j);
    const gaps = i8x16.sub(i8x16.max_s(a, b), i8x16.min_s(a, b));
    sum +=
      sumFour(i32x4.extract_lane(gaps, 0), powers) +
      sumFour(i32x4.extract_lane(gaps, 1), powers) +
      (sumFour(i32x4.extract_lane(gaps, 2), powers) + sumFour(i32x4.extract_lane(gaps, 3), powers));
  }
  return sum;
}

function sumFour(gaps: u32, powers: usize): f64 {
  return (
    load<f64>(powers + ((gaps & 255) << 3)) +
    load<f64>(powers + (((gaps >> 8) & 255) << 3)) +
    (load<f64>(powers + (((gaps >> 16) & 255) << 3)) + load<f64>(powers + ((gaps >> 24) << 3)))
  );
}

/**
 * Whether the engine works out a relaxed dot product in 16 bits first, as on x86 without VNNI, where narrow sums take
 * half the multiplications. Only there does it saturate on operands that it is not defined for.
 */
export function favoursNarrowSums(): bool {
  if (RELAXED) {
    const sums = dotAdd(i8x16.splat(127), i8x16.splat(-1), i32x4.splat(0));
    return ORDER == 2 && i32x4.extract_lane(sums, 0) == 2 * i32(i16.MAX_VALUE);
  }
  return false;
}
