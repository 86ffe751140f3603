/** Depth-first branch-and-bound search (Friedman, Bentley and Finkel), nearer child first, on tight bounding boxes. */
import {
  bitsAtMost,
  greatest,
  Lanes,
  LANES,
  least,
  leastOf,
  loadSplat,
  Real,
  REAL,
  splat,
  STEP,
  subtract,
} from '../../wasm/assembly/lanes';
import {
  append,
  listLength,
  isCrowded,
  kthKey,
  lowerReach,
  openList,
  reach,
} from '../../wasm/assembly/shortlist';
import { bound, factor, toFrame } from './frame';
import {
  BLOCK,
  boxOf,
  leafCount,
  leafRows,
  middleOf,
  paddedSize,
  points,
  pointSize,
  rows,
  rowsBefore,
  splitOf,
} from './layout';
import { accumulate, combine, errorFor, farthest, greatestKey } from '../../wasm/assembly/norm';

/** A block is given up if all its rows are out of reach after this many columns, and more than as many remain. */
const STRETCH: usize = 8 * REAL;

/** The query in the frame, padded with zeros, and room for the keys of a block. */
let query: usize, blockKeys: usize;

/** The sum of the query's coordinates' sizes, and what rounding may add to its distances. */
let size: f64, error: f64;

/** Once k rows lie within d, the limit is `gain * d + allowance`. */
let gain: f64, allowance: f64;

let visited: u32;

export function setQuery(queryAt: usize, keysAt: usize): void {
  query = queryAt;
  blockKeys = keysAt;
}

/** How many rows have been looked at since the last call. */
export function takeWork(): u32 {
  const work = visited;
  visited = 0;
  return work;
}

function tighten(atEnd: bool): void {
  const upper = farthest(kthKey(atEnd), error);
  // A clamped point may be any way farther than it seems.
  const limit = upper + size < bound / 2 ? gain * upper + allowance : Infinity;
  lowerReach(greatestKey(limit, error));
}

function scanLeaf(leaf: usize): void {
  const end = rowsBefore(leaf + 1);
  const queryEnd = query + pointSize;
  const reaches = splat(reach);
  for (let row = leaf * leafRows; row < end; row += BLOCK) {
    let a = splat(0),
      b = a,
      c = a,
      d = a;
    let at = points + row * pointSize;
    let from = query;
    let near: u32;
    do {
      const stop = select(queryEnd, from + STRETCH, from + 2 * STRETCH >= queryEnd);
      do {
        const value = loadSplat(from);
        a = accumulate(a, subtract(load<Lanes>(at), value));
        b = accumulate(b, subtract(load<Lanes>(at, STEP), value));
        c = accumulate(c, subtract(load<Lanes>(at, 2 * STEP), value));
        d = accumulate(d, subtract(load<Lanes>(at, 3 * STEP), value));
        at += 4 * STEP;
      } while ((from += REAL) < stop);
      near = bitsAtMost(least(least(a, b), least(c, d)), reaches);
    } while (near != 0 && from < queryEnd);
    if (near == 0) continue;
    store<Lanes>(blockKeys, a);
    store<Lanes>(blockKeys, b, STEP);
    store<Lanes>(blockKeys, c, 2 * STEP);
    store<Lanes>(blockKeys, d, 3 * STEP);
    near =
      bitsAtMost(a, reaches) |
      (bitsAtMost(b, reaches) << u32(LANES)) |
      (bitsAtMost(c, reaches) << u32(2 * LANES)) |
      (bitsAtMost(d, reaches) << u32(3 * LANES));
    for (near &= (1 << u32(min(BLOCK, end - row))) - 1; near != 0; near &= near - 1) {
      append(load<u32>(rows + ((row + ctz(near)) << 2)), load<Real>(blockKeys + ctz(near) * REAL));
    }
  }
  visited += leafRows;
  if (isCrowded(false)) tighten(false);
}

function keyOfBox(box: usize): Real {
  let keys = splat(0);
  for (let j: usize = 0; j < paddedSize; j += STEP) {
    const value = load<Lanes>(query + j);
    const inside = least(greatest(value, load<Lanes>(box + j)), load<Lanes>(box + paddedSize + j));
    keys = accumulate(keys, subtract(value, inside));
  }
  return combine(keys);
}

/** How far the query is to the right of a node's split. */
function gapAt(middle: usize): Real {
  const split = splitOf(middle);
  return load<Real>(query + load<u32>(split, REAL)) - load<Real>(split);
}

/** Of a node whose box is within reach. */
function visit(first: usize, end: usize): void {
  while (end - first > 1) {
    const middle = middleOf(first, end);
    const leftKey = keyOfBox(boxOf(first, middle));
    const rightKey = keyOfBox(boxOf(middle, end));
    const left = leftKey <= rightKey;
    const nearKey = left ? leftKey : rightKey;
    const farKey = left ? rightKey : leftKey;
    if (nearKey > reach) return;
    if (farKey <= reach) {
      visit(select(first, middle, left), select(middle, end, left));
      if (farKey > reach) return;
      first = select(middle, first, left);
      end = select(end, middle, left);
    } else {
      first = select(first, middle, left);
      end = select(middle, end, left);
    }
  }
  scanLeaf(first);
}

/** The way down to the query's own leaf needs no box, and on the way back a split often rules out the other side. */
function descend(first: usize, end: usize): void {
  if (end - first == 1) return scanLeaf(first);
  const middle = middleOf(first, end);
  const gap = gapAt(middle);
  const left = gap <= 0;
  descend(select(first, middle, left), select(middle, end, left));
  if (leastOf(accumulate(splat(0), splat(gap))) > reach) return;
  const farFirst = select(middle, first, left);
  const farEnd = select(end, middle, left);
  if (keyOfBox(boxOf(farFirst, farEnd)) <= reach) visit(farFirst, farEnd);
}

/** The leaf in which a float64 point falls. */
export function leafOf(point: usize): usize {
  toFrame(point, query, 1);
  let first: usize = 0;
  for (let end = leafCount(); end - first > 1;) {
    const middle = middleOf(first, end);
    const left = gapAt(middle) <= 0;
    first = select(first, middle, left);
    end = select(middle, end, left);
  }
  return first;
}

/** Lists the rows that may vote on a float64 point, and gives their number. Distances are in the point's units. */
export function shortlist(point: usize, limit: f64, limitGain: f64, limitAllowance: f64): usize {
  toFrame(point, query, 1);
  size = 0;
  for (let j: usize = 0; j < pointSize; j += REAL) size += abs(load<Real>(query + j));
  error = errorFor(size);
  gain = limitGain;
  allowance = limitAllowance * factor;
  openList(greatestKey(limit * factor, error));
  if (leafCount() > 0) descend(0, leafCount());
  if (isCrowded(true)) tighten(true);
  return listLength();
}
