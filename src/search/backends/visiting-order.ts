import { randomSequence } from '../../base/sampling.js';

/** Rows stay together in runs of up to this many, as reading them one by one would miss the cache. */
const RUN = 32;
const MIN_RUNS = 2048;

/**
 * Puts rows in a random order. Filters visit them in that order, so that a limit tightens early
 * even when the data is sorted.
 */
export function shuffle(rows: Uint32Array): void {
  const random = randomSequence();
  const run = Math.min(RUN, Math.ceil(rows.length / MIN_RUNS));
  for (let i = Math.floor(rows.length / run) - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    for (let offset = 0; offset < run; offset++) {
      const row = rows[j * run + offset];
      rows[j * run + offset] = rows[i * run + offset];
      rows[i * run + offset] = row;
    }
  }
}
