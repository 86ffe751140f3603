/** A small file can stand for a huge table, which would use up the memory before any other limit is met. */
import { knnError } from '../../../base/error.js';

/** Files of real data, even of mostly zeros, hold fewer values than this for each of their bytes. */
const VALUES_PER_BYTE = 40;

/** Any file may hold this many values, by whether its reader unpacks them all or keeps them sparse. */
const ALWAYS_ALLOWED = { packed: 5_000_000, sparse: 50_000_000 };

export function checkExpansion(
  kind: keyof typeof ALWAYS_ALLOWED,
  { rows, values, bytes }: { rows: number; values: number; bytes: number },
): void {
  const limit = Math.max(ALWAYS_ALLOWED[kind], VALUES_PER_BYTE * bytes);
  if (values > limit) {
    throw knnError('tooManyNumbers', { rows, dimensions: Math.ceil(values / (rows || 1)), limit });
  }
}
