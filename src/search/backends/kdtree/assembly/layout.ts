/**
 * The tree is implicit. A node is a run of leaves, and its children are the two halves of that run. Every
 * leaf but the last is full. A leaf's points are laid out by column, in blocks of `BLOCK` rows.
 */
import { LANES, REAL } from '../../wasm/assembly/lanes';

export const BLOCK: usize = 4 * LANES;

/** Per inner node: its split, then its axis. */
const SPLIT_SIZE: usize = 2 * REAL;

export let rowCount: usize, leafRows: usize;
/** The bytes of a point, and of one that is padded to whole lanes. */
export let pointSize: usize, paddedSize: usize;
/** `rows` has each point's row number. */
export let points: usize, rows: usize;
let splits: usize, boxes: usize;

export function setTree(
  count: usize,
  width: usize,
  leafSize: usize,
  pointsAt: usize,
  rowsAt: usize,
  splitsAt: usize,
  boxesAt: usize,
): void {
  rowCount = count;
  leafRows = leafSize;
  pointSize = width * REAL;
  paddedSize = ((width + LANES - 1) & ~(LANES - 1)) * REAL;
  points = pointsAt;
  rows = rowsAt;
  splits = splitsAt;
  boxes = boxesAt;
}

export function leafCount(): usize {
  return (rowCount + leafRows - 1) / leafRows;
}

/** The first leaf of a node's right child. */
export function middleOf(first: usize, end: usize): usize {
  return (first + end) >> 1;
}

/** Where the rows of the leaves before `end` stop. */
export function rowsBefore(end: usize): usize {
  return min(rowCount, end * leafRows);
}

export function splitOf(middle: usize): usize {
  return splits + middle * SPLIT_SIZE;
}

/** A node's bounding box: its least point, then its greatest, each padded with zeros. */
export function boxOf(first: usize, end: usize): usize {
  return boxes + ((middleOf(first, end) << 1) + usize(end - first == 1)) * 2 * paddedSize;
}
