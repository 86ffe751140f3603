import type { TieCounter } from './tie-counter.js';

/**
 * Decides a plurality vote early. `counter` has been given n rows, of which at least k vote, and no others
 * do. A key that leads the next by more than n - k wins whichever rows vote. Gives that key, or -1.
 */
export function certainWinner(counter: TieCounter, k: number): number {
  let [winner, most, second, rows] = [-1, 0, 0, 0];
  counter.drain((key, count) => {
    rows += count;
    second = Math.max(second, Math.min(most, count));
    if (count <= most) return;
    most = count;
    winner = key;
  });
  return most - (rows - k) > second ? winner : -1;
}
