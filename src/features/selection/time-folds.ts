/** Folds that go forward in time. */
import type { Folds } from './split.js';

/** Time is cut into one block more than this. */
export const TIME_FOLDS = 5;

/** Of six blocks of time, only this many of the latest are predicted. The earlier ones have too little before them to tell. */
const LATEST_BLOCKS = 3;

/**
 * As scikit-learn's TimeSeriesSplit, for `rows` and the times by row. There is one more block than there are folds, and the earliest takes what is
 * left over. Rows of one time stay in one block, so there may be fewer.
 */
export function timeFolds(rows: Uint32Array, times: ArrayLike<number>, folds = TIME_FOLDS): Folds {
  const order = Float64Array.from(rows, (row) => times[row]).sort();
  const step = Math.max(1, Math.floor(rows.length / (folds + 1)));
  const cuts = Array.from({ length: folds }, (_, fold) => order[rows.length - (fold + 1) * step]);
  let starts = [...new Set(cuts)].filter((cut) => cut > order[0]);
  // Where most rows share the first time, the others still make a fold.
  if (starts.length === 0) starts = [...order.filter((time) => time > order[0]).subarray(0, 1)];
  const foldOf = new Uint32Array(times.length);
  for (const row of rows) foldOf[row] = starts.filter((start) => start > times[row]).length;
  return { foldOf, folds: starts.length, ordered: true };
}

/** The model's own. Nothing if all times are the same. */
export function latestBlocks(rows: Uint32Array, times: Float64Array): Folds | undefined {
  const blocks = timeFolds(rows, times);
  return blocks.folds > 0 ? { ...blocks, folds: Math.min(blocks.folds, LATEST_BLOCKS) } : undefined;
}
