/** A fixed pseudo-random sequence in [0, 1), the same on every engine. */
export function randomSequence(): () => number {
  let state = 0x2545f491;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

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

/** `count` of the rows, evenly spread. */
export function spread(rows: Uint32Array, count: number): Uint32Array {
  return Uint32Array.from({ length: count }, (_, i) => rows[Math.floor((i * rows.length) / count)]);
}
