import { rowAt } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { contentOrder } from '../../model/examples/content-order.js';
import type { Examples } from '../../model/examples/examples.js';

/** Per row, 1 if an example with a lower id has the same cells and the same label. */
export async function markCopies(
  examples: Examples,
  signal?: AbortSignal,
): Promise<{ copies: Uint8Array; count: number }> {
  const { cells, fields } = examples;
  const { rows, hashes } = await contentOrder(examples, signal);
  const equal = (a: number, b: number): boolean =>
    fields.label[a] === fields.label[b] &&
    rowAt(cells, a).every((cell, j) => Object.is(cell, cells.data[b * cells.dimensions + j]));
  const copies = new Uint8Array(cells.count);
  let count = 0;
  await inBlocks(rows.length, cells.dimensions, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      if (hashes[i] === hashes[i - 1] && equal(rows[i], rows[i - 1])) count += copies[rows[i]] = 1;
    }
  });
  return { copies, count };
}
