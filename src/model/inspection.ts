/** Read-only views of a model, for interfaces that draw it. */
import { knnError } from '../errors/error.js';
import type { ColumnSummary } from '../preprocess/statistics.js';
import type { Label } from '../table/label.js';
import { inBlocks } from '../tasks/scheduling.js';
import { readIds } from './input.js';
import type { Model } from './model.js';
import type { Scale } from './options.js';

export interface NumberFeature extends ColumnSummary {
  kind: 'number';
  name: string;
  /** Its position in a row. */
  column: number;
  /** Distances are measured on `(value - offset) / divisor`. */
  offset: number;
  divisor: number;
}

export interface TextFeature {
  kind: 'text';
  name: string;
  /** The position in a row of the first of its 0/1 columns. */
  column: number;
  categories: string[];
  commonest: string;
}

export type Feature = NumberFeature | TextFeature;

export interface Description {
  /** The label column's name, for a model fitted from a table. */
  label?: string;
  features: Feature[];
}

export interface ExampleFilter {
  ids?: ArrayLike<number> | number;
  /** Positions in a row. */
  columns?: readonly number[];
}

/** It is valid as `Rows`, so `other.fit(examples, examples.labels)` copies a training set. */
export interface ExampleList {
  ids: Uint32Array;
  labels: Label[];
  data: Float64Array;
  dimensions: number;
}

export async function describe(model: Model, scale: Scale): Promise<Description> {
  if (model.examples.size === 0) return { label: model.encoder?.label, features: [] };
  const summaries = await model.statistics.summaries();
  const scaling = await model.scaling(scale);
  const named =
    model.encoder?.features ?? summaries.map((_, j) => ({ name: `x${j + 1}`, mean: 0 }));
  let next = 0;
  const features = named.map((feature): Feature => {
    const { name } = feature;
    const column = next;
    if (!('categories' in feature)) {
      next++;
      return {
        kind: 'number',
        name,
        column,
        ...summaries[column],
        offset: scaling?.offset[column] ?? 0,
        divisor: scaling?.divisor[column] ?? 1,
      };
    }
    const categories = [...feature.categories];
    next += categories.length;
    const commonest = categories.reduce(
      (best, _, i) => (summaries[column + i].mean > summaries[column + best].mean ? i : best),
      0,
    );
    return { kind: 'text', name, column, categories, commonest: categories[commonest] };
  });
  return { label: model.encoder?.label, features };
}

export async function listExamples(
  { examples, dimensions }: Model,
  filter: ExampleFilter,
): Promise<ExampleList> {
  const rows =
    filter.ids === undefined
      ? examples.rows()
      : Uint32Array.from(readIds(filter.ids), (id) => examples.rowOf(id));
  const columns = filter.columns ?? Array.from({ length: dimensions }, (_, j) => j);
  for (const column of columns) {
    if (Number.isInteger(column) && column >= 0 && column < dimensions) continue;
    throw knnError('unknownPosition', { value: column, dimensions });
  }
  const data = new Float64Array(rows.length * columns.length);
  const labels = new Array<Label>(rows.length);
  await inBlocks(rows.length, columns.length + 1, {}, (start, end) => {
    for (let i = start; i < end; i++) {
      labels[i] = examples.labelAt(rows[i]);
      for (let j = 0; j < columns.length; j++) {
        data[i * columns.length + j] = examples.corpus.data[rows[i] * dimensions + columns[j]];
      }
    }
  });
  return { ids: rows.map((row) => examples.ids[row]), labels, data, dimensions: columns.length };
}
