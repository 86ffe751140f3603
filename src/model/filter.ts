/** Which examples pass a call's `filter`. */
import { knnError } from '../base/error.js';
import { forEachInBlocks } from '../base/scheduling.js';
import type { Run } from './run.js';
import type { FilterOptions } from './search-options.js';

export async function passing(
  { model: { examples }, call: { signal } }: Run,
  filter: NonNullable<FilterOptions['filter']>,
): Promise<Run['passing']> {
  const { cells, fields } = examples;
  const mask = new Uint8Array(cells.count);
  let size = 0;
  await forEachInBlocks(cells.count, fields.payload ? 256 : 16, { signal }, (row) => {
    const verdict = cells.has(row) && filter(fields.id[row], examples.frozenPayloadAt(row));
    // A promise would let every example pass.
    if (verdict instanceof Promise) {
      throw knnError('invalidOption', { name: 'filter', value: filter, expected: 'filter' });
    }
    size += mask[row] = Number(!!verdict);
  });
  return { mask, size };
}
