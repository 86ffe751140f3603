/**
 * Filters a tile of rows for a batch of queries. Every pair is compared in the dense layer. Pairs
 * that it cannot rule out are compared again in the full layer, if there is one. What is left is
 * written out as hits: (query: u32, row: u32, lower: f32, upper: f32).
 */
import { multiplyAdd } from '../../wasm/assembly/lanes';
import { pow } from '../../wasm/assembly/host';
import { compareLane, compareOne, comparePair, compareTile, sumPowers } from './compare';
import { ERROR, EXCESS, HEADER, MARGIN, SCALE, SQUARES, storePair, SUM } from './record';
import { needsVisit } from './tiles';

let denseRows: usize, denseQueries: usize, denseSize: usize;
/** The columns in use, and those of a chunk if sums are narrow. Otherwise that is 0. */
let denseWidth: usize, chunkColumns: usize;
/** The four dense queries in hand, interleaved. */
let queryBlock: usize;
/** For L_2, the second record of each query: see `refine`. */
let fineQueries: usize;
/** A dense distance is at most this multiple of the true one. */
let denseGain: f32;
let fullRows: usize, fullQueries: usize, fullSize: usize;
/** For a Minkowski order other than 1, 2 and ∞: the order, its powers of 0 to 255, and the rounding. */
let order: f64, powers: usize, powerError: f64;
let limits: usize, visitors: usize, raw: usize, kept: usize, hits: usize;
let nextHit: usize;
/** A bit for each row, set if it is to be passed over. */
let hiddenBits: usize;

export function setDenseLayer(
  rows: usize,
  queries: usize,
  block: usize,
  size: usize,
  gain: f32,
  width: usize,
  chunk: usize,
): void {
  denseWidth = width;
  chunkColumns = chunk;
  queryBlock = block;
  denseRows = rows;
  denseQueries = queries;
  denseSize = size;
  denseGain = gain;
}

export function setFullLayer(rows: usize, queries: usize, size: usize): void {
  fullRows = rows;
  fullQueries = queries;
  fullSize = size;
}

export function setFineQueries(queries: usize): void {
  fineQueries = queries;
}

export function setHidden(bits: usize): void {
  hiddenBits = bits;
}

export function setOrder(p: f64, table: usize, error: f64): void {
  order = p;
  powers = table;
  powerError = error;
  for (let gap = 0; gap < 256; gap++) store<f64>(table + (gap << 3), pow(gap, p));
}

export function setScratch(
  limitsAt: usize,
  visitorsAt: usize,
  rawAt: usize,
  keptAt: usize,
  hitsAt: usize,
): void {
  limits = limitsAt;
  visitors = visitorsAt;
  raw = rawAt;
  kept = keptAt;
  hits = hitsAt;
}

/** Ones in the lane of each of four rows whose distance may be within `reach` and its own error. */
function mayBeNear(
  block: usize,
  raws: usize,
  reach: v128,
  twiceScale: v128,
  querySquares: v128,
  querySum: v128,
): v128 {
  const allowed = f32x4.add(reach, v128.load(block, ERROR << 2));
  let value = v128.load(raws);
  if (ORDER == 1) {
    value = i32x4.sub(i32x4.add(v128.load(block, SUM << 2), querySum), i32x4.shl(value, 1));
  }
  if (ORDER != 2) return f32x4.le(f32x4.convert_i32x4_s(value), allowed);
  const squares = f32x4.add(querySquares, v128.load(block, SQUARES << 2));
  const scales = f32x4.mul(twiceScale, v128.load(block, SCALE << 2));
  return f32x4.le(
    multiplyAdd(scales, f32x4.convert_i32x4_s(value), squares),
    f32x4.mul(allowed, allowed),
  );
}

/** Sets a bit in `kept` for each row whose dense distance may be within `limit`. */
function markRows(blocks: usize, rows: usize, query: usize, values: usize, limit: f32): void {
  const reach = f32x4.splat((limit * denseGain + load<f32>(query, ERROR)) * (1 + 2 * MARGIN));
  // Both sides of the test for L_2 are divided by the squares' `1 - MARGIN`, for which the reach has room.
  const twiceScale = f32x4.splat((-2 * load<f32>(query, SCALE)) / (1 - MARGIN));
  const querySquares = f32x4.splat(load<f32>(query, SQUARES));
  const querySum = i32x4.splat(load<i32>(query, SUM));
  const block = denseSize << 2;
  for (let row: usize = 0; row < rows; row += 16, blocks += 4 * block, values += 64) {
    const a = mayBeNear(blocks, values, reach, twiceScale, querySquares, querySum);
    const b = mayBeNear(blocks + block, values + 16, reach, twiceScale, querySquares, querySum);
    const c = mayBeNear(blocks + 2 * block, values + 32, reach, twiceScale, querySquares, querySum);
    const d = mayBeNear(blocks + 3 * block, values + 48, reach, twiceScale, querySquares, querySum);
    const bytes = i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
    store<u16>(kept + (row >> 3), i8x16.bitmask(bytes));
  }
}

function addHit(query: usize, row: usize, lower: f32, upper: f32): void {
  store<u32>(nextHit, query);
  store<u32>(nextHit, row, 4);
  store<f32>(nextHit, lower, 8);
  store<f32>(nextHit, upper, 12);
  nextHit += 16;
}

/** Bounds a distance from a raw value. `spread` is 2 for an interleaved record, and otherwise 0. */
function judge(
  q: usize,
  row: usize,
  query: usize,
  record: usize,
  spread: usize,
  value: i32,
  limit: f32,
): void {
  const sum = load<i32>(record + (SUM << spread));
  const rowError = load<f32>(record + (ERROR << spread));
  let error = rowError + load<f32>(query, ERROR);
  let least: f32, most: f32;
  if (ORDER == 2) {
    const rowSquares = load<f32>(record + (SQUARES << spread));
    const twiceScale: f32 = 2 * load<f32>(record + (SCALE << spread));
    let dot = load<f32>(query, SCALE) * f32(value);
    const allowed = (limit + error) * (1 + MARGIN);
    if (
      (rowSquares + load<f32>(query, SQUARES)) * (1 - MARGIN) - twiceScale * dot >
      allowed * allowed
    ) {
      return;
    }

    const fine = fineQueries + q * (spread == 0 ? fullSize : denseSize);
    const lane = row & 3;
    const fineValue =
      spread == 0
        ? comparePair(record, fine, fullSize)
        : compareLane(record - (lane << 2), lane, fine, denseSize);
    dot += load<f32>(fine, SCALE) * f32(fineValue);
    const squares = rowSquares + load<f32>(fine, SQUARES);
    error = rowError + load<f32>(fine, ERROR);
    least = sqrt(max<f32>(0, squares * (1 - MARGIN) - twiceScale * dot));
    most = sqrt(squares * (1 + MARGIN) - twiceScale * dot);
  } else {
    least = most = f32(ORDER == 1 ? sum + load<i32>(query, SUM) - 2 * value : value);
  }
  const lower = least * (1 - MARGIN) - error;
  if (lower > limit) return;
  const excess = load<f32>(query, EXCESS) + load<f32>(record + (EXCESS << spread));
  addHit(q, row, lower, (most + error + excess) * (1 + MARGIN));
}

function judgePowers(q: usize, row: usize, query: usize, record: usize, cutoff: f64): void {
  const sum = sumPowers(record, query, fullSize, powers, cutoff);
  if (sum > cutoff) return;
  const distance = pow(sum, 1 / order);
  const excess = load<f32>(query, EXCESS) + load<f32>(record, EXCESS);
  addHit(
    q,
    row,
    f32(distance * (1 - MARGIN) - powerError),
    f32((distance + powerError + excess) * (1 + MARGIN)),
  );
}

function sift(q: usize, first: usize, rows: usize, values: usize): void {
  const limit = load<f32>(limits + (q << 2)) * (1 + MARGIN);
  const denseQuery = denseQueries + q * denseSize;
  const fullQuery = fullQueries + q * fullSize;
  const cutoff = ORDER == 1 && powers != 0 ? pow(limit + powerError, order) : 0;
  markRows(denseRows + first * denseSize, rows, denseQuery, values, limit);
  for (let word: usize = 0; word < rows; word += 64) {
    const shown = ~load<u64>(hiddenBits + ((first + word) >> 3));
    for (let bits = load<u64>(kept + (word >> 3)) & shown; bits != 0; bits &= bits - 1) {
      const offset = word + usize(ctz(bits));
      if (offset >= rows) return;
      const row = first + offset;
      const record = fullRows + row * fullSize;
      if (fullSize == 0) {
        judge(
          q,
          row,
          denseQuery,
          denseRows + (row & ~3) * denseSize + ((row & 3) << 2),
          2,
          load<i32>(values + (offset << 2)),
          limit,
        );
      } else if (ORDER == 1 && powers != 0) {
        judgePowers(q, row, fullQuery, record, cutoff);
      } else {
        judge(q, row, fullQuery, record, 0, comparePair(record, fullQuery, fullSize), limit);
      }
    }
  }
}

function visitor(index: usize): usize {
  return load<u32>(visitors + (index << 2));
}

/** Interleaves the codes of up to four visitors. Where there are fewer, the last is repeated. */
function gatherQueries(first: usize, last: usize): void {
  const a = denseQueries + visitor(first) * denseSize;
  const b = denseQueries + visitor(min(first + 1, last)) * denseSize;
  const c = denseQueries + visitor(min(first + 2, last)) * denseSize;
  const d = denseQueries + visitor(min(first + 3, last)) * denseSize;
  for (let j = HEADER; j < denseSize; j += 16) {
    const abLow = v128.shuffle<i32>(v128.load(a + j), v128.load(b + j), 0, 4, 1, 5);
    const abHigh = v128.shuffle<i32>(v128.load(a + j), v128.load(b + j), 2, 6, 3, 7);
    const cdLow = v128.shuffle<i32>(v128.load(c + j), v128.load(d + j), 0, 4, 1, 5);
    const cdHigh = v128.shuffle<i32>(v128.load(c + j), v128.load(d + j), 2, 6, 3, 7);
    const to = queryBlock + (j << 2);
    storePair(to, v128.shuffle<i64>(abLow, cdLow, 0, 2), v128.shuffle<i64>(abLow, cdLow, 1, 3));
    storePair(
      to + 32,
      v128.shuffle<i64>(abHigh, cdHigh, 0, 2),
      v128.shuffle<i64>(abHigh, cdHigh, 1, 3),
    );
  }
}

function compareGroup(blocks: usize, rows: usize, rawStride: usize): void {
  if (ORDER != 2 || !RELAXED || chunkColumns == 0) {
    compareTile<i32>(
      blocks,
      rows,
      denseSize,
      queryBlock,
      raw,
      rawStride,
      0,
      denseWidth,
      denseWidth,
    );
    return;
  }
  for (let chunk: usize = 0; chunk * chunkColumns < denseWidth; chunk++) {
    compareTile<i16>(
      blocks,
      rows,
      denseSize,
      queryBlock,
      raw,
      rawStride,
      chunk,
      chunkColumns,
      denseWidth,
    );
  }
}

/**
 * Returns the number of hits. `first` is a multiple of 32. Unless `tile` is -1, it is the box around
 * these rows, and only the queries that need to visit it do.
 */
export function sweep(
  first: usize,
  rows: usize,
  tile: i32,
  firstQuery: usize,
  endQuery: usize,
): usize {
  let count: usize = 0;
  for (let q = firstQuery; q < endQuery; q++) {
    store<u32>(visitors + (count << 2), q);
    count += usize(ORDER != 2 || tile < 0 || needsVisit(q, tile, load<f32>(limits + (q << 2))));
  }
  const rawStride = ((rows + 31) & ~31) << 2;
  const blocks = denseRows + first * denseSize;
  nextHit = hits;
  for (let group: usize = 0; group < count; group += 4) {
    if (group + 1 == count) {
      compareOne(blocks, rows, denseSize, denseQueries + visitor(group) * denseSize, raw);
    } else {
      gatherQueries(group, count - 1);
      compareGroup(blocks, rows, rawStride);
    }
    for (let i = group; i < min(group + 4, count); i++) {
      sift(visitor(i), first, rows, raw + (i - group) * rawStride);
    }
  }
  return (nextHit - hits) >> 4;
}

/** Copies a row's records in both layers. */
export function copyRow(from: usize, to: usize): void {
  memory.copy(fullRows + to * fullSize, fullRows + from * fullSize, fullSize);
  const source = denseRows + (from & ~3) * denseSize + ((from & 3) << 2);
  const target = denseRows + (to & ~3) * denseSize + ((to & 3) << 2);
  for (let j: usize = 0; j < denseSize << 2; j += 16) store<u32>(target + j, load<u32>(source + j));
}
