import { knnError } from '../core/error.js';
import { MAX_MAGNITUDE } from '../core/limits.js';
import type { Matrix } from '../core/matrix.js';
import { identity, type Scaling } from '../metrics/space.js';
import { TIE_TOLERANCE } from '../search/types.js';
import { inBlocks } from '../core/scheduling.js';
import type { ColumnSummary } from './statistics.js';

/** Values within this relative difference, such as 0.3 and 0.1 + 0.2, differ by rounding alone. */
const ROUNDING = 16 * Number.EPSILON;

export function differByRounding(low: number, high: number): boolean {
  return high - low <= ROUNDING * Math.max(Math.abs(low), Math.abs(high));
}

/** `unscaled` marks the one-hot columns, which stay 0 and 1. */
export function scalingFor(
  scale: 'standard' | 'minmax',
  columns: ColumnSummary[],
  unscaled: boolean[],
): Scaling {
  const { offset, divisor } = identity(columns.length);
  columns.forEach(({ min, max, mean, deviation }, j) => {
    if (unscaled[j]) return;
    offset[j] = scale === 'standard' ? mean : min;
    const range = max - min;
    // A constant column is divided by 1, or by enough that its rounding counts as a tie.
    if (differByRounding(min, max)) divisor[j] = Math.max(1, range / TIE_TOLERANCE);
    else divisor[j] = (scale === 'standard' ? deviation : range) || 1;
  });
  return { offset, divisor };
}

/** A modest query can become huge when it is divided by a tiny spread. A curve keeps it small. */
export function checkScaled(
  { data, dimensions, count }: Matrix,
  { offset, divisor, curves, weight }: Scaling,
  signal?: AbortSignal,
): Promise<void> {
  return inBlocks(curves ? 0 : count, dimensions, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      for (let j = 0; j < dimensions; j++) {
        const value = data[row * dimensions + j];
        if (
          Math.abs(value - offset[j]) * Math.max(1, weight?.[j] ?? 1) <=
          MAX_MAGNITUDE * divisor[j]
        ) {
          continue;
        }
        throw knnError('numberTooLarge', {
          row,
          column: j,
          value,
          limit: MAX_MAGNITUDE,
          scaled: true,
        });
      }
    }
  });
}
