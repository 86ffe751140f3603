/** Builds the tree in place. A node is split at its median, on the axis of most variance in a sample. */
import {
  add,
  bitsAtMost,
  greatest,
  greatestOf,
  Lanes,
  LANES,
  least,
  leastOf,
  multiplyAdd,
  Real,
  REAL,
  splat,
  STEP,
  subtract,
} from '../../wasm/assembly/lanes';
import { selected, selectKth } from '../../wasm/assembly/select';
import {
  BLOCK,
  boxOf,
  leafRows,
  middleOf,
  paddedSize,
  points,
  pointSize,
  rows,
  rowsBefore,
  splitOf,
} from './layout';

const SAMPLE: usize = 16;
const LARGE_SAMPLE: usize = 128;

/** It has room for a number per row, and for a block of points. */
let scratch: usize;

export function setScratch(at: usize): void {
  scratch = at;
}

/** The offset of the axis within a point. */
function widestAxis(start: usize, count: usize): usize {
  const size = min(count, count > 16 * LARGE_SAMPLE ? LARGE_SAMPLE : SAMPLE);
  const stride = (count / size) * pointSize;
  const first = points + start * pointSize;
  // The last lanes may reach into the next point. What they make of it is not read.
  for (let j: usize = 0; j < pointSize; j += STEP) {
    const origin = load<Lanes>(first + j);
    let sum = splat(0);
    let squares = sum;
    for (let at = first + j, end = at + size * stride; at < end; at += stride) {
      const value = subtract(load<Lanes>(at), origin);
      sum = add(sum, value);
      squares = multiplyAdd(value, value, squares);
    }
    const negativeMean = multiplyAdd(sum, splat(-1 / (i32(size) as Real)), splat(0));
    store<Lanes>(scratch + j, multiplyAdd(sum, negativeMean, squares));
  }
  let widest: usize = 0;
  for (let j = REAL; j < pointSize; j += REAL) {
    if (load<Real>(scratch + j) > load<Real>(scratch + widest)) widest = j;
  }
  return widest;
}

function swap<T>(a: usize, b: usize): void {
  const value = load<T>(a);
  store<T>(a, load<T>(b));
  store<T>(b, value);
}

/** A bit for each of up to 32 values from the i-th on, set if it goes left. */
function leftBits(i: usize, split: Lanes, equalsGoLeft: bool): u32 {
  let bits: u32 = 0;
  for (let j: usize = 0, at = scratch + i * REAL; j < 32; j += LANES, at += STEP) {
    const value = load<Lanes>(at);
    bits |= (equalsGoLeft ? bitsAtMost(value, split) : bitsAtMost(split, value)) << u32(j);
  }
  return equalsGoLeft ? bits : ~bits;
}

function firstBits(count: usize): u32 {
  return count < 32 ? (1 << u32(count)) - 1 : u32.MAX_VALUE;
}

/** Swaps rows that are on the wrong side of `half`, in pairs, until one side has no more: a block partition. */
function exchange(start: usize, half: usize, count: usize, split: Real, equalsGoLeft: bool): void {
  const size = pointSize;
  const ownPoints = points + start * size;
  const ownRows = rows + (start << 2);
  let left: usize = -32;
  let right = half - 32;
  let wrongLeft: u32 = 0;
  let wrongRight: u32 = 0;
  while (true) {
    while (wrongLeft == 0) {
      if ((left += 32) >= half) return;
      wrongLeft = ~leftBits(left, splat(split), equalsGoLeft) & firstBits(half - left);
    }
    while (wrongRight == 0) {
      if ((right += 32) >= count) return;
      wrongRight = leftBits(right, splat(split), equalsGoLeft) & firstBits(count - right);
    }
    const a = left + ctz(wrongLeft);
    const b = right + ctz(wrongRight);
    wrongLeft &= wrongLeft - 1;
    wrongRight &= wrongRight - 1;
    swap<Real>(scratch + a * REAL, scratch + b * REAL);
    swap<u32>(ownRows + (a << 2), ownRows + (b << 2));
    const from = ownPoints + a * size;
    const to = ownPoints + b * size;
    let j: usize = 0;
    for (; j + STEP <= size; j += STEP) swap<Lanes>(from + j, to + j);
    if (LANES > 1) for (; j < size; j += REAL) swap<Real>(from + j, to + j);
  }
}

/** Orders a node's rows so that, on its axis, left ones <= its split <= right ones. */
export function splitNode(first: usize, end: usize): void {
  const middle = middleOf(first, end);
  const start = first * leafRows;
  const count = rowsBefore(end) - start;
  const half = middle * leafRows - start;
  const axis = widestAxis(start, count);
  const size = pointSize;
  let from = points + start * size + axis;
  for (let to = scratch, stop = to + count * REAL; to < stop; to += REAL, from += size) {
    store<Real>(to, load<Real>(from));
  }
  const split = selectKth(scratch, count, half, 0);
  exchange(start, half, count, split, true);
  // Rows that equal the split may have stayed left in the place of lesser ones.
  if (selected > half) exchange(start, half, count, split, false);
  store<Real>(splitOf(middle), split);
  store<u32>(splitOf(middle), axis, REAL);
}

/** Gives a node the box around its children's. */
export function joinBoxes(first: usize, end: usize): void {
  const box = boxOf(first, end);
  const left = boxOf(first, middleOf(first, end));
  const right = boxOf(middleOf(first, end), end);
  for (let low: usize = 0, high = paddedSize; low < paddedSize; low += STEP, high += STEP) {
    store<Lanes>(box + low, least(load<Lanes>(left + low), load<Lanes>(right + low)));
    store<Lanes>(box + high, greatest(load<Lanes>(left + high), load<Lanes>(right + high)));
  }
}

/** Turns a leaf's blocks from rows into columns, and boxes them. A short block repeats its last row. */
function finishLeaf(leaf: usize): void {
  const size = pointSize;
  const start = points + leaf * leafRows * size;
  const end = points + rowsBefore(leaf + 1) * size;
  for (let block = start; block < end; block += BLOCK * size) {
    for (let j: usize = 0; j < BLOCK * size; j += STEP) {
      store<Lanes>(scratch + j, load<Lanes>(block + j));
    }
    for (let i: usize = 0; i < BLOCK; i++) {
      const from = scratch + min(i * size, end - block - size);
      for (let j: usize = 0; j < size; j += REAL) {
        store<Real>(block + j * BLOCK + i * REAL, load<Real>(from + j));
      }
    }
  }
  const box = boxOf(leaf, leaf + 1);
  for (let j: usize = 0; j < size; j += REAL) {
    let lows = load<Lanes>(start + j * BLOCK);
    let highs = lows;
    for (let block = start; block < end; block += BLOCK * size) {
      for (let at = block + j * BLOCK, stop = at + BLOCK * REAL; at < stop; at += STEP) {
        lows = least(lows, load<Lanes>(at));
        highs = greatest(highs, load<Lanes>(at));
      }
    }
    store<Real>(box + j, leastOf(lows));
    store<Real>(box + paddedSize + j, greatestOf(highs));
  }
}

export function buildNode(first: usize, end: usize): void {
  if (end - first == 1) return finishLeaf(first);
  splitNode(first, end);
  buildNode(first, middleOf(first, end));
  buildNode(middleOf(first, end), end);
  joinBoxes(first, end);
}
