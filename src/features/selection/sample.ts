import { spread } from '../../base/sampling.js';
import { contentOrder } from '../../model/examples/content-order.js';
import { Examples } from '../../model/examples/examples.js';
import { conform, pick } from '../../model/examples/records.js';
import { encodingOf, withUsedCategories, type Schema } from '../../model/examples/schema.js';
import type { InForce } from '../../model/options.js';

/** A sample has at most this many rows, and fewer where they are wide, which fixes the cost of a selection. */
const MAX_ROWS = 4000;
const MAX_NUMBERS = 1 << 20;

/** Very wide rows may take more numbers, to keep this many of them. */
const FEW_ROWS = 200;

/** An embedding trains on up to this many rows, numbers and characters. */
const MAX_TRAINED = { rows: 30_000, numbers: 1 << 22, characters: 1 << 23 };

/** The characters of a sample's texts. */
const MAX_CHARACTERS = 1 << 21;

function usedSchema({ schema, cellCounts }: Examples): Schema | undefined {
  return schema && withUsedCategories(schema, cellCounts!.values);
}

async function examplesAt(
  examples: Examples,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Examples> {
  const records = await pick(examples, rows, signal);
  return Examples.numbered(await conform(records, usedSchema(examples), signal), signal);
}

/** The mean number of characters in an example's raw values. */
function meanLength({ fields: { raw } }: Examples, rows: Uint32Array): number {
  return raw
    ? rows.reduce((sum, row) => raw[row].reduce((own, value) => own + value.length, sum), 0) /
        rows.length
    : 0;
}

/** Examples to try things on. They have the same bits whatever the order of the rows, and whatever edits led to them. */
export async function sampleOf(examples: Examples, signal?: AbortSignal): Promise<Examples> {
  const schema = usedSchema(examples);
  const { rows } = await contentOrder(examples, signal);
  const fitting = Math.min(
    MAX_NUMBERS / (schema ? encodingOf(schema).dimensions : examples.dimensions),
    MAX_CHARACTERS / meanLength(examples, rows),
  );
  const size = Math.min(
    examples.size,
    MAX_ROWS,
    Math.ceil(Math.max(fitting, Math.min(FEW_ROWS, 8 * fitting))),
  );
  return examplesAt(examples, spread(rows, size), signal);
}

/** The rows of that sample, followed by as many of the others as an embedding trains on. */
export async function extendedSampleOf(
  examples: Examples,
  sample: Examples,
  signal?: AbortSignal,
): Promise<Examples> {
  if (sample.size === examples.size) return sample;
  const { rows } = await contentOrder(examples, signal);
  const numbers = sample.dimensions + (examples.schema?.embedder?.length ?? 0) / 4;
  const size = Math.min(
    examples.size,
    MAX_TRAINED.rows,
    MAX_TRAINED.numbers / numbers,
    MAX_TRAINED.characters / meanLength(examples, rows),
  );
  const taken = new Set(spread(rows, sample.size));
  for (let i = 0; taken.size < size; i++) taken.add(rows[i]);
  return examplesAt(examples, Uint32Array.from(taken), signal);
}

/** As many as `tune` usually goes back and forth between. */
const KEPT = 4;

/** Gives the same value for as long as the examples, and the options that learning goes by, stay the same. */
export function keptByLearningOptions<Value>(
  make: (examples: Examples, options: InForce) => Value,
): (examples: Examples, options: InForce) => Value {
  const kept = new WeakMap<Examples, [key: string, value: Value][]>();
  return (examples, options) => {
    const key = JSON.stringify([
      examples.lineage.edits,
      options.task,
      options.classWeights,
      options.featureWeights,
    ]);
    const entries = kept.get(examples) ?? [];
    const known = entries.find(([each]) => each === key);
    if (known) return known[1];
    const value = make(examples, options);
    kept.set(examples, [[key, value], ...entries.slice(0, KEPT - 1)]);
    return value;
  };
}
