import { contentOrder } from '../../dataset/content-order.js';
import type { Model } from '../model.js';
import { inBlocks } from '../../core/scheduling.js';

/** Per row, 1 if an example with a lower id has the same numbers and the same label. */
export async function markCopies(
  model: Model,
  signal?: AbortSignal,
): Promise<{ copies: Uint8Array; count: number }> {
  const { data, dimensions, voteKeys: groups, count: length } = model.examples.corpus;
  const { rows, hashes } = await contentOrder(model, signal);
  const equal = (a: number, b: number): boolean =>
    groups[a] === groups[b] &&
    data
      .subarray(a * dimensions, (a + 1) * dimensions)
      .every((value, j) => value === data[b * dimensions + j]);
  const copies = new Uint8Array(length);
  let count = 0;
  await inBlocks(rows.length, dimensions, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      if (hashes[i] === hashes[i - 1] && equal(rows[i], rows[i - 1])) count += copies[rows[i]] = 1;
    }
  });
  return { copies, count };
}
