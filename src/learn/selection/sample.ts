import { contentOrder } from '../../dataset/content-order.js';
import { Examples } from '../../dataset/examples.js';
import { refilled } from '../../dataset/impute.js';
import { dimensionsOf, type Contents } from '../model.js';
import { spread } from '../../core/sampling.js';

/** A sample has at most this many rows, and fewer where they are wide, which fixes the cost of a choice. */
const MAX_ROWS = 4000;
const MAX_NUMBERS = 1 << 20;

/** Very wide rows may take more numbers, to keep this many of them. */
const FEW_ROWS = 200;

/** Examples to try things on. Whatever the order of the model's rows, the sample has the same bits. */
export async function sampleOf(model: Contents, signal?: AbortSignal): Promise<Contents> {
  const { examples } = model;
  const fitting = MAX_NUMBERS / dimensionsOf(model);
  const size = Math.min(
    examples.size,
    MAX_ROWS,
    Math.ceil(Math.max(fitting, Math.min(FEW_ROWS, 8 * fitting))),
  );
  return sampleAt(model, spread((await contentOrder(model, signal)).rows, size), signal);
}

export async function sampleAt(
  { examples, encoder, gaps }: Contents,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Contents> {
  const [set] = await refilled([await examples.select(rows, signal)], gaps, signal);
  // An id to spare marks it as a part, which may lack classes that the options name.
  return { examples: await Examples.numbered(set, 1, signal), encoder };
}
