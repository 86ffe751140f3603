import { MAX_SAMPLE_WEIGHT } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { isSampleWeight } from '../examples/fields.js';
import { modelError } from '../messages.js';

export async function readSampleWeights(
  given: ArrayLike<number>,
  rows: number,
  signal?: AbortSignal,
): Promise<Float64Array> {
  if (given.length !== rows) {
    throw modelError('wrongSampleWeightCount', { weights: given.length, rows });
  }
  const weights = new Float64Array(rows);
  await inBlocks(rows, 1, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      if (!isSampleWeight(given[row])) {
        throw modelError('invalidSampleWeight', {
          row,
          value: given[row],
          limit: MAX_SAMPLE_WEIGHT,
        });
      }
      weights[row] = given[row];
    }
  });
  return weights;
}
