/** How a table's columns become a row of numbers. It is fixed by `fitTable` and saved with the model. */
import { knnError } from '../errors/error.js';
import { checkSize } from '../errors/limits.js';
import type { Matrix } from '../search/data/matrix.js';
import { categoryKey, NO_CATEGORY, readCategories } from '../table/infer/categories.js';
import { readColumns, settleMarks, type Column } from '../table/infer/columns.js';
import { Missing } from '../table/infer/missing.js';
import { MISSING } from '../table/infer/numerals.js';
import type { Table } from '../table/table.js';
import type { CallOptions } from '../tasks/call.js';
import { inBlocks } from '../tasks/scheduling.js';

/** A number, whose `mean` stands in where it is missing, or text, with a 0/1 column per category. */
export type EncodedFeature =
  { name: string; mean: number; unit?: string } | { name: string; categories: string[] };

export interface FeatureEncoder {
  label: string;
  features: EncodedFeature[];
  matchCase: boolean;
  missing?: string[];
}

/** A feature's cells: its numbers, or per row the position of its category. */
export type FeatureCells = Column | Int32Array;

function widthOf(feature: EncodedFeature): number {
  return 'categories' in feature ? feature.categories.length : 1;
}

export function encodedWidth({ features }: FeatureEncoder): number {
  return features.reduce((sum, feature) => sum + widthOf(feature), 0);
}

export function oneHotColumns({ features }: FeatureEncoder): boolean[] {
  return features.flatMap((feature) =>
    new Array<boolean>(widthOf(feature)).fill('categories' in feature),
  );
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function isFeatureEncoder(value: unknown): value is FeatureEncoder {
  const { label, features, matchCase, missing = [] } = (value ?? {}) as Partial<FeatureEncoder>;
  const isFeature = (feature: EncodedFeature): boolean =>
    typeof feature?.name === 'string' &&
    ('categories' in feature
      ? isTextList(feature.categories)
      : Number.isFinite(feature.mean) && typeof (feature.unit ?? '') === 'string');
  return (
    typeof label === 'string' &&
    typeof matchCase === 'boolean' &&
    isTextList(missing) &&
    Array.isArray(features) &&
    features.every(isFeature)
  );
}

export async function assemble(
  encoder: FeatureEncoder,
  cells: FeatureCells[],
  count: number,
  call: CallOptions,
): Promise<Matrix> {
  const dimensions = encodedWidth(encoder);
  checkSize(count, dimensions);
  const data = new Float64Array(count * dimensions);
  await inBlocks(count, dimensions, call, (start, end) => {
    let offset = 0;
    encoder.features.forEach((feature, f) => {
      if ('categories' in feature) {
        const codes = cells[f] as Int32Array;
        for (let row = start; row < end; row++) {
          if (codes[row] !== NO_CATEGORY) data[row * dimensions + offset + codes[row]] = 1;
        }
      } else {
        const { values, forms } = cells[f] as Column;
        for (let row = start; row < end; row++) {
          data[row * dimensions + offset] = forms[row] === MISSING ? feature.mean : values[row];
        }
      }
      offset += widthOf(feature);
    });
  });
  return { data, dimensions, count };
}

/** By name. A table with no header must hold just the features, in their order, or those and the label. */
function locate(table: Table, { features }: FeatureEncoder): number[] {
  const spare = table.columns.length - features.length;
  const named =
    table.origin.hasHeader || features.every(({ name }) => table.columns.includes(name));
  return features.map(({ name }, f) =>
    !named && (spare === 0 || spare === 1) ? f : table.find(name),
  );
}

/** Encodes the rows of a table to classify. */
export async function encodeTable(
  table: Table,
  encoder: FeatureEncoder,
  signal?: AbortSignal,
): Promise<Matrix> {
  const { features, matchCase } = encoder;
  const missing = new Missing(encoder.missing);
  const indexes = locate(table, encoder);
  const numeric = await readColumns(
    table,
    indexes.filter((_, f) => 'mean' in features[f]),
    missing,
    { signal },
  );
  for (const column of numeric) column.requireNumbers('wordInQueries');
  settleMarks(numeric);

  const cells: FeatureCells[] = [];
  let nextNumeric = 0;
  for (const [f, feature] of features.entries()) {
    if (!('categories' in feature)) {
      const column = numeric[nextNumeric++];
      if (column.unit && column.unit !== feature.unit) {
        const row = column.forms.findIndex((form) => form !== MISSING);
        throw knnError('wrongUnit', { ...table.cite(row, column.index), expected: feature.unit });
      }
      cells.push(column);
      continue;
    }
    const { names, codes } = (await readCategories(
      table,
      indexes[f],
      { missing, matchCase, limit: Infinity },
      signal,
    ))!;
    const known = new Map(
      feature.categories.map((name, position) => [categoryKey(name, matchCase), position]),
    );
    const positions = names.map((name) => known.get(categoryKey(name, matchCase)));
    cells.push(codes.map((code) => positions[code] ?? NO_CATEGORY));
  }
  return assemble(encoder, cells, table.size, { signal });
}
