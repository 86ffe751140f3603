/** Finds a query's values that lie far beyond all examples'. */
import type { Warning } from '../base/error.js';
import { differByRounding } from '../base/tolerance.js';
import { METRICS } from '../search/metrics/metrics.js';
import { isNumber } from './examples/schema.js';
import { trainingSetOf } from './examples/training-set.js';
import type { Queries } from './input/read-input.js';
import { modelWarning } from './messages.js';
import type { Run } from './run.js';
import { summarizeColumns } from './scaling/statistics.js';

/** Far is this share of a column's range, or more where few examples have shown the range. */
const margin = (examples: number): number => Math.max(0.25, 6 / examples);

/** Wider rows are embeddings or pixels, in which no one number means anything. */
export const MAX_UNNAMED = 48;
const MAX_NAMED = 4096;

/** A column with one value says that others are strange only from this many examples on. */
const MIN_CONSTANT = 30;

const MAX_WARNINGS = 3;

export async function withRangeWarnings(
  { model: { examples }, options, call }: Run,
  queries: Queries,
): Promise<Queries> {
  const { schema, size, dimensions } = examples;
  if (dimensions > (schema ? MAX_NAMED : MAX_UNNAMED) || METRICS[options.metric].domain) {
    return queries;
  }
  const columns = await summarizeColumns(
    (await trainingSetOf(examples, call.signal)).corpus,
    call.signal,
  );
  const beyond = (row: number): Warning[] => {
    const found: Warning[] = [];
    for (const slot of examples.encoding.features) {
      const { min, max } = columns[slot.column];
      const value = queries.rows.data[row * dimensions + slot.column];
      const reach = margin(size) * (max - min);
      if ((value >= min - reach && value <= max + reach) || found.length === MAX_WARNINGS) continue;
      const isScalar = isNumber(slot) && (slot.source?.name ?? slot.name) === slot.name;
      const telling =
        !differByRounding(min, max) ||
        (size >= MIN_CONSTANT && !differByRounding(Math.min(min, value), Math.max(max, value)));
      if (isScalar && telling) {
        found.push(modelWarning('outOfRange', { column: slot.name, above: value > max }));
      }
    }
    return found;
  };
  return { ...queries, warningsOf: (row) => [...queries.warningsOf(row), ...beyond(row)] };
}
