/** Selection by interpolation search on the values' counts. It takes few branches, and moves nothing. */
import {
  countAtMost,
  greatest,
  greatestOf,
  Lanes,
  least,
  leastOf,
  onlyAbove,
  onlyAtMost,
  Real,
  REAL,
  splat,
  STEP,
  sumIntegers,
} from './lanes';

/** After this many guesses, each cuts at least this share off the range, however skewed the values are. */
const FREE_GUESSES = 2;
const LEAST_CUT: Real = 0.125;

/** How many values are at most the one that `selectKth` last gave. */
export let selected: usize;

/**
 * One of `count` finite values, which at least k of them are at most. It is the k-th smallest, or one of
 * the next `slack`. It overwrites one `STEP` beyond the values.
 */
export function selectKth(values: usize, count: usize, k: usize, slack: usize): Real {
  const end = values + count * REAL;
  let lows = splat(load<Real>(values));
  let highs = lows;
  store<Lanes>(end, splat(NaN));
  for (let at = values; at < end; at += STEP) {
    lows = least(lows, load<Lanes>(at));
    highs = greatest(highs, load<Lanes>(at));
  }
  let low = leastOf(lows);
  let high = greatestOf(highs);
  let below: usize = 0;
  let within = count;
  for (let guess = 0; low < high && within > k + slack; guess++) {
    const wanted = i32(k + (slack >> 1) - below) as Real;
    let share: Real = (wanted - 0.5) / (i32(within - below - 1) as Real);
    if (guess >= FREE_GUESSES && share < LEAST_CUT) share = LEAST_CUT;
    if (guess >= FREE_GUESSES && share > 1 - LEAST_CUT) share = 1 - LEAST_CUT;
    const cut = low + (high - low) * share;
    const cuts = splat(cut < high && below + 1 < k ? cut : low);
    let counts = splat(0);
    lows = splat(high);
    highs = splat(low);
    for (let at = values; at < end; at += STEP) {
      const value = load<Lanes>(at);
      counts = countAtMost(value, cuts, counts);
      lows = least(lows, onlyAbove(value, cuts));
      highs = greatest(highs, onlyAtMost(value, cuts));
    }
    const found: usize = sumIntegers(counts);
    if (found >= k) {
      high = greatestOf(highs);
      within = found;
    } else {
      low = leastOf(lows);
      below = found;
    }
  }
  selected = within;
  return high;
}
