/**
 * Top-k by buffer and threshold. A kernel appends each row whose key is within `reach`, and from time to
 * time the k-th smallest key lowers that. A key rises with the distance.
 */
import { HUGE, Real, REAL } from './lanes';
import { selectKth } from './select';

/** Rows with a greater key cannot vote. */
export let reach: Real;

let count: usize;
/** The count at which the reach is next lowered. */
let due: usize;

/** `k` is 0 in a radius search. `hidden` has a byte per row, or is 0. */
let k: usize, hidden: usize;
let keys: usize, list: usize;

/** Each has room for all rows, and a `STEP` more. */
export function setShortlist(keysAt: usize, rowsAt: usize): void {
  keys = keysAt;
  list = rowsAt;
}

export function setWanted(nearest: usize, hiddenAt: usize): void {
  k = nearest;
  hidden = hiddenAt;
}

export function openList(firstReach: Real): void {
  reach = firstReach;
  count = 0;
  due = k == 0 ? usize.MAX_VALUE : k;
}

export function append(row: u32, key: Real): void {
  store<u32>(list + (count << 2), row);
  store<Real>(keys + count * REAL, key < HUGE ? key : HUGE);
  count += hidden == 0 ? 1 : 1 - usize(load<u8>(hidden + row));
}

/** Whether enough rows have come to repay a selection. At the end of a query, any spare row does. */
export function isCrowded(atEnd: bool): bool {
  return atEnd ? k > 0 && count > k : count >= due;
}

/** A key that k rows are within. It is the k-th smallest at the end of a query, and near that before. */
export function kthKey(atEnd: bool): Real {
  return selectKth(keys, count, k, atEnd ? 0 : k >> 3);
}

export function lowerReach(to: Real): void {
  const bound = to < reach ? to : reach;
  let kept: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const key = load<Real>(keys + i * REAL);
    store<Real>(keys + kept * REAL, key);
    store<u32>(list + (kept << 2), load<u32>(list + (i << 2)));
    kept += usize(key <= bound);
  }
  reach = bound;
  count = kept;
  due = kept + 1 + (kept >> 2);
}

export function listLength(): usize {
  return count;
}
