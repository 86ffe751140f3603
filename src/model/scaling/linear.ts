/** Standardisation and min-max scaling. */
import { differByRounding, TIE_TOLERANCE } from '../../base/tolerance.js';
import type { Scaler } from './scalers.js';
import { summarizeColumns, type ColumnSummary } from './statistics.js';
import { identity } from '../../search/metrics/transform.js';

function linear(parameters: (column: ColumnSummary) => [offset: number, divisor: number]): Scaler {
  return async ({ corpus, oneHot, signal }) => {
    const transform = identity(corpus.dimensions);
    (await summarizeColumns(corpus, signal)).forEach((column, j) => {
      if (oneHot[j]) return;
      const [offset, divisor] = parameters(column);
      transform.offset[j] = offset;
      // A constant column is divided by 1, or by enough that its rounding counts as a tie.
      transform.divisor[j] = differByRounding(column.min, column.max)
        ? Math.max(1, (column.max - column.min) / TIE_TOLERANCE)
        : divisor || 1;
    });
    return transform;
  };
}

export const standard = linear(({ mean, deviation }) => [mean, deviation]);

export const minmax = linear(({ min, max }) => [min, max - min]);
