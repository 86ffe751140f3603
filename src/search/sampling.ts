/** A fixed pseudo-random sequence in [0, 1). It affects speed only, and keeps that repeatable. */
export function randomSequence(): () => number {
  let state = 0x2545f491;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/**
 * Moves a random sample of `count` rows to the front. Filters visit rows in random order, so that
 * a limit tightens early even when the data is sorted.
 */
export function shuffle(rows: Uint32Array, count = rows.length): Uint32Array {
  const random = randomSequence();
  for (let i = 0; i < count; i++) {
    const j = i + Math.floor(random() * (rows.length - i));
    const row = rows[j];
    rows[j] = rows[i];
    rows[i] = row;
  }
  return rows.subarray(0, count);
}
