import type { TieCounter } from './tie-counter.js';

/**
 * Of the rows that `counter` has been given, at least k vote, and no others do. Gives the vote key that has
 * the most votes even if all rows that stay away are its own, or -1 if there is none.
 */
export function sureWinner(counter: TieCounter, k: number): number {
  const pairs = counter.take();
  let [winner, most, second, rows] = [-1, 0, 0, 0];
  for (let i = 0; i < pairs.length; i += 2) {
    const count = pairs[i + 1];
    rows += count;
    second = Math.max(second, Math.min(most, count));
    if (count <= most) continue;
    most = count;
    winner = pairs[i];
  }
  return most - (rows - k) > second ? winner : -1;
}
