import { generator } from '../test/support/data.js';

/** Shuffles the items, keeps up to `limit`, and trains on two thirds. */
export function shuffleSplit(items, seed, limit) {
  const { uniform } = generator(seed);
  const rows = items
    .map((item) => [uniform(), item])
    .sort(([a], [b]) => a - b)
    .slice(0, limit)
    .map(([, item]) => item);
  const training = Math.round((2 * rows.length) / 3);
  return { train: rows.slice(0, training), test: rows.slice(training) };
}
