/** From records to rows of numbers: missing numbers are imputed, and categories are one-hot encoded. */
import { checkSize } from '../../base/limits.js';
import { NUMBER_TYPES, typeOf, type Matrix } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import type { Corpus } from '../../search/corpus.js';
import { CellCounts } from './counts.js';
import type { Examples } from './examples.js';
import type { Fields } from './fields.js';
import type { Records } from './records.js';
import { encodingOf, isNumber, type Encoding, type Schema } from './schema.js';
import { Adder } from 'd3-array';

// Mean imputation. The sums are exact, so a mean has the same bits for any order of rows and edits.

/** The mean of one column's known values. It catches up with the rows that have come and gone since it was last asked. */
class RunningMean {
  readonly #sum = new Adder();
  #count = 0;
  #seenRows = 0;
  #seenRemovals = 0;

  async of(cells: Corpus, column: number, signal?: AbortSignal): Promise<number> {
    const include = (row: number, sign: 1 | -1): void => {
      const value = cells.data[row * cells.dimensions + column];
      if (Number.isNaN(value)) return;
      this.#sum.add(sign * value);
      this.#count += sign;
    };
    await inBlocks(cells.count - this.#seenRows, 8, { signal }, (start, end) => {
      for (let i = start; i < end; i++) include(this.#seenRows++, 1);
    });
    await inBlocks(cells.removed.length - this.#seenRemovals, 8, { signal }, (start, end) => {
      for (let i = start; i < end; i++) include(cells.removed[this.#seenRemovals++], -1);
    });
    return this.#sum.valueOf() / this.#count || 0;
  }
}

const kept = new WeakMap<Examples, RunningMean[]>();

/** Per feature, what stands in for a missing number. Only those with a count in `missing` are worked out. */
export async function imputedValues(
  examples: Examples,
  missing: ArrayLike<number>,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const { cells, encoding } = examples;
  if (!kept.has(examples)) kept.set(examples, []);
  const means = kept.get(examples)!;
  const values = new Float64Array(missing.length);
  for (let j = 0; j < missing.length; j++) {
    if (missing[j] === 0 || !isNumber(encoding.features[j])) continue;
    values[j] = await (means[j] ??= new RunningMean()).of(cells, j, signal);
  }
  return values;
}

/** Encoded rows. A raw column holds 0, as its coordinates follow from its value, or are its vector. */
export type FeatureRows = Matrix & Pick<Fields, 'raw' | 'vectors'> & { heldOut?: boolean };

export type MixtureEntry = [feature: number, category: string, value: number];

/** Cells, with any mixtures of categories. */
export type RecordCells = Pick<Records, 'cells'> & {
  fields?: Pick<Fields, 'mixture' | 'raw' | 'vectors'>;
};

/** Whether records with no gaps are their own encoding. */
export function isPlain({ hasCategories, raw }: Encoding): boolean {
  return !hasCategories && raw.length === 0;
}

/** The rows from `first` on. `imputed` is absent if none of them lacks a number. They may share the cells' array. */
export async function encodeCells(
  { cells, fields }: RecordCells,
  schema: Schema | undefined,
  imputed: Float64Array | undefined,
  first: number,
  signal?: AbortSignal,
): Promise<Matrix> {
  const count = cells.count - first;
  const encoding = schema && encodingOf(schema);
  if (!encoding || (isPlain(encoding) && !imputed)) {
    const { data, dimensions } = cells;
    return { data: data.subarray(first * dimensions, cells.count * dimensions), dimensions, count };
  }
  const { features, dimensions } = encoding;
  const mixtures = fields?.mixture;
  checkSize(count, dimensions);
  const data = new NUMBER_TYPES[imputed || mixtures ? NUMBER_TYPES.length - 1 : typeOf(cells.data)](
    count * dimensions,
  );
  await inBlocks(count, dimensions, { signal }, (start, end) => {
    features.forEach(({ column, oneHot, raw }, j) => {
      for (let row = start; raw === undefined && row < end; row++) {
        const cell = cells.data[(first + row) * features.length + j];
        if (!oneHot) {
          data[row * dimensions + column] = Number.isNaN(cell) ? (imputed?.[j] ?? 0) : cell;
        } else if (cell >= 0) data[row * dimensions + column + cell] = 1;
      }
    });
    for (let row = start; mixtures && row < end; row++) {
      for (const [j, category, value] of JSON.parse(
        mixtures[first + row] ?? '[]',
      ) as MixtureEntry[]) {
        const code = features[j]?.oneHot ? features[j].values!.indexOf(category) : -1;
        if (code >= 0) data[row * dimensions + features[j].column + code] = value;
      }
    }
  });
  return { data, dimensions, count };
}

/** The examples' means, for cells with these counts of missing values. Nothing if none lacks a number. */
export async function meansFor(
  examples: Examples,
  counts?: CellCounts,
  signal?: AbortSignal,
): Promise<Float64Array | undefined> {
  const lacksNumber = counts?.missing.some(
    (count, j) => count > 0 && isNumber(examples.encoding.features[j]),
  );
  return lacksNumber ? imputedValues(examples, counts!.missing, signal) : undefined;
}

/** Cells under the examples' schema as rows of numbers, with the examples' means for those that are missing. */
export async function encodeQueries(
  examples: Examples,
  queries: RecordCells,
  signal?: AbortSignal,
): Promise<FeatureRows> {
  const { schema } = examples;
  const counts = schema && (await CellCounts.of(schema, queries.cells, undefined, signal));
  const rows = await encodeCells(
    queries,
    schema,
    await meansFor(examples, counts, signal),
    0,
    signal,
  );
  const { raw, vectors } = queries.fields ?? {};
  return raw ? { ...rows, raw, vectors } : rows;
}
