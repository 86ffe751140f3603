/**
 * Counts the ones that a query shares with 128 rows at a time, by adding up the columns in which it has a one.
 * The counters are bit-sliced, and carry-save adders (Harley and Seal) take five operations per column.
 */
import { errorFor, farthest, greatestKey } from '../../wasm/assembly/norm';
import {
  append,
  isCrowded,
  kthKey,
  listLength,
  lowerReach,
  openList,
  reach,
} from '../../wasm/assembly/shortlist';
import { BLOCK, columnsOf, ones, packed, rowAt, rowCount, rowSize } from './pack';

/** A key is the number of differing columns. With `dice`, it is twice that over the ones of both rows. */
let dice: bool;

/** `offsets` lists the query's columns, padded to eights with a column of zeros. `planes` has a vector per bit of the counters. */
let query: usize, offsets: usize, planes: usize, rows: usize;
let queryOnes: u32;

/** Once k rows lie within d, the limit is `gain * d + allowance`. */
let gain: f64, allowance: f64;

export function setQuery(
  isDice: bool,
  queryAt: usize,
  offsetsAt: usize,
  planesAt: usize,
  rowsAt: usize,
): void {
  dice = isDice;
  query = queryAt;
  offsets = offsetsAt;
  planes = planesAt;
  rows = rowsAt;
}

function onesAt(position: usize): u32 {
  return load<u32>(ones + (rowAt(position) << 2));
}

function keyOf(row: usize): f32 {
  let differing: u64 = 0;
  for (let j: usize = 0, at = packed + row * rowSize; j < rowSize; j += 8) {
    differing += popcnt(load<u64>(at + j) ^ load<u64>(query + j));
  }
  const both = load<u32>(ones + (row << 2)) + queryOnes;
  return dice ? f32(u32(differing) << 1) / f32(max<u32>(1, both)) : f32(u32(differing));
}

/** A row with this many ones, or more, is within reach only if it shares at least the result. */
function leastShared(rowOnes: u32): i32 {
  const both = f64(rowOnes + queryOnes);
  const differing = dice ? (both * min<f64>(reach, 2)) / 2 : min<f64>(reach, both);
  return i32(ceil((both - differing) / 2 - both * 1e-6));
}

function carry(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(v128.xor(a, b), c));
}

function sum(a: v128, b: v128, c: v128): v128 {
  return v128.xor(v128.xor(a, b), c);
}

/** Leaves the block's counts in `planes`, up to `end`. */
function countShared(block: usize, end: usize): void {
  let units = i32x4.splat(0);
  let twos = units;
  let fours = units;
  let eights = units;
  for (let plane = planes + 64; plane < end; plane += 16) v128.store(plane, units);
  const from = columnsOf(block);
  for (let at = offsets, stop = at + (queryOnes << 2); at < stop; at += 32) {
    let a = v128.load(from + load<u32>(at));
    let b = v128.load(from + load<u32>(at, 4));
    let firstTwos = carry(a, b, units);
    units = sum(a, b, units);
    a = v128.load(from + load<u32>(at, 8));
    b = v128.load(from + load<u32>(at, 12));
    let secondTwos = carry(a, b, units);
    units = sum(a, b, units);
    const firstFours = carry(firstTwos, secondTwos, twos);
    twos = sum(firstTwos, secondTwos, twos);
    a = v128.load(from + load<u32>(at, 16));
    b = v128.load(from + load<u32>(at, 20));
    firstTwos = carry(a, b, units);
    units = sum(a, b, units);
    a = v128.load(from + load<u32>(at, 24));
    b = v128.load(from + load<u32>(at, 28));
    secondTwos = carry(a, b, units);
    units = sum(a, b, units);
    const secondFours = carry(firstTwos, secondTwos, twos);
    twos = sum(firstTwos, secondTwos, twos);
    const newEights = carry(firstFours, secondFours, fours);
    fours = sum(firstFours, secondFours, fours);
    let carried = v128.and(eights, newEights);
    eights = v128.xor(eights, newEights);
    for (let plane = planes + 64; plane < end; plane += 16) {
      const bits = v128.load(plane);
      v128.store(plane, v128.xor(bits, carried));
      carried = v128.and(bits, carried);
    }
  }
  v128.store(planes, units);
  v128.store(planes, twos, 16);
  v128.store(planes, fours, 32);
  v128.store(planes, eights, 48);
}

/** A bit for each row whose count is at least `least`, which the planes up to `end` must be able to hold. */
function atLeast(least: u32, end: usize): v128 {
  let enough = i32x4.splat(-1);
  for (let plane = planes; plane < end; plane += 16, least >>= 1) {
    enough = least & 1 ? v128.and(enough, v128.load(plane)) : v128.or(enough, v128.load(plane));
  }
  return enough;
}

function appendAll(first: usize, bits: u64): void {
  for (; bits != 0 && first + usize(ctz(bits)) < rowCount; bits &= bits - 1) {
    const row = rowAt(first + usize(ctz(bits)));
    const key = keyOf(row);
    if (key <= reach) append(load<u32>(rows + (row << 2)), key);
  }
}

function tighten(atEnd: bool): void {
  lowerReach(greatestKey(gain * farthest(kthKey(atEnd), errorFor(0)) + allowance, errorFor(0)));
}

/** Lists the rows that may vote on the query in memory, which has `count` ones. Gives their number. */
export function shortlist(count: u32, limit: f64, limitGain: f64, limitAllowance: f64): usize {
  queryOnes = count;
  gain = limitGain;
  allowance = limitAllowance;
  openList(greatestKey(limit, errorFor(0)));
  const end = planes + ((32 - clz(count)) << 4);
  for (let first: usize = 0; first < rowCount; first += BLOCK) {
    const least = leastShared(onesAt(first));
    // Later rows have more ones still.
    if (least > i32(count)) break;
    if (least > i32(onesAt(first + BLOCK - 1))) continue;
    countShared(first / BLOCK, end);
    const hits = atLeast(max(0, least), end);
    appendAll(first, i64x2.extract_lane(hits, 0));
    appendAll(first + 64, i64x2.extract_lane(hits, 1));
    if (isCrowded(false)) tighten(false);
  }
  if (isCrowded(true)) tighten(true);
  return listLength();
}
