import { encodingOf, withUsedCategories } from '../../columns/schema.js';
import { spread } from '../../core/sampling.js';
import { contentOrder } from '../../dataset/content-order.js';
import { Examples } from '../../dataset/examples.js';
import { conform, pick } from '../../dataset/records.js';

/** A sample has at most this many rows, and fewer where they are wide, which fixes the cost of a selection. */
const MAX_ROWS = 4000;
const MAX_NUMBERS = 1 << 20;

/** Very wide rows may take more numbers, to keep this many of them. */
const FEW_ROWS = 200;

/** Examples to try things on. They have the same bits whatever the order of the rows, and whatever edits led to them. */
export async function sampleOf(examples: Examples, signal?: AbortSignal): Promise<Examples> {
  const schema =
    examples.schema && withUsedCategories(examples.schema, examples.cellCounts!.values);
  const fitting = MAX_NUMBERS / (schema ? encodingOf(schema).dimensions : examples.dimensions);
  const size = Math.min(
    examples.size,
    MAX_ROWS,
    Math.ceil(Math.max(fitting, Math.min(FEW_ROWS, 8 * fitting))),
  );
  const rows = spread((await contentOrder(examples, signal)).rows, size);
  return Examples.numbered(
    await conform(await pick(examples, rows, signal), schema, signal),
    signal,
  );
}
