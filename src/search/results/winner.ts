import type { TieCounter } from './tie-counter.js';

/**
 * Decides a plurality vote early. `counter` has been given n rows, of which at least k vote, and no others
 * do. A key that leads the next by more than n - k wins whichever rows vote. Gives that key, or -1.
 */
export function certainWinner(counter: TieCounter, k: number): number {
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
