/** Read-only views of a model, for interfaces that draw it. */
import { CHECKED_LATER, checkOptions } from '../core/check-options.js';
import { knnError } from '../core/error.js';
import { checkSize } from '../core/limits.js';
import { summarizeColumns, type ColumnSummary } from '../transforms/statistics.js';
import type { Label } from '../core/label.js';
import type { CallOptions } from '../core/call.js';
import { inBlocks } from '../core/scheduling.js';
import { rowsOf, type Ids } from '../dataset/edits.js';
import type { Payload } from '../dataset/examples.js';
import { featuresOf } from '../dataset/features.js';
import { isList } from '../dataset/read-rows.js';
import { scalingOf } from './space.js';
import { dimensionsOf, type Model } from './model.js';
import type { InForce } from './options.js';

export interface NumberFeature extends ColumnSummary {
  kind: 'number';
  name: string;
  /** Its position in a row. */
  column: number;
  /** Distances are measured on `(value - offset) / divisor * weight`, after the value has followed any curve. */
  offset: number;
  divisor: number;
  weight: number;
  /** Under `rank` and `learned`: straight lines between these knots, and level beyond them. */
  curve?: { from: number[]; to: number[] };
  /** Set if its values are days since 1970. */
  date?: true;
  /** Set if its values are positions among these steps. */
  levels?: string[];
}

export interface TextFeature {
  kind: 'text';
  name: string;
  /** The position in a row of the first of its 0/1 columns. */
  column: number;
  /** What those are multiplied by. */
  weight: number;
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
  ids?: Ids;
  /** Positions in a row. */
  columns?: readonly number[];
}

/** It is valid as `Rows`, so `other.fit(examples, examples.labels)` copies a training set. */
export interface ExampleList {
  ids: Uint32Array;
  labels: Label[];
  data: Float64Array;
  dimensions: number;
  /** If any example of the model has one. */
  payloads?: (Payload | undefined)[];
}

export async function describe(
  model: Model,
  options: InForce,
  { signal }: CallOptions,
): Promise<Description> {
  if (model.examples.size === 0) return { label: model.encoder?.label || undefined, features: [] };
  const summaries = await summarizeColumns(model.examples.corpus, signal);
  const scaling = await scalingOf(model, options, signal);
  const curves = scaling?.curves;
  const features = featuresOf(model).map(({ name, column, source }): Feature => {
    const weight = scaling?.weight?.[column] ?? 1;
    if (source?.type === 'category') {
      const categories = [...source.categories];
      const commonest = categories.reduce(
        (best, _, i) => (summaries[column + i].mean > summaries[column + best].mean ? i : best),
        0,
      );
      return { kind: 'text', name, column, weight, categories, commonest: categories[commonest] };
    }
    const knots = (values: Float64Array): number[] => [
      ...values.subarray(curves!.starts[column], curves!.starts[column + 1]),
    ];
    return {
      kind: 'number',
      name,
      column,
      weight,
      ...summaries[column],
      offset: scaling?.offset[column] ?? 0,
      divisor: scaling?.divisor[column] ?? 1,
      ...(curves && { curve: { from: knots(curves.from), to: knots(curves.to) } }),
      ...(source?.type === 'date' && { date: true }),
      ...(source?.type === 'ordinal' && { levels: [...source.levels] }),
    };
  });
  return { label: model.encoder?.label || undefined, features };
}

export async function listExamples(
  model: Model,
  filter: ExampleFilter,
  call: CallOptions,
): Promise<ExampleList> {
  checkOptions(filter, { ids: CHECKED_LATER, columns: ['columnPositions', isList] });
  const { examples } = model;
  const dimensions = dimensionsOf(model);
  const rows = await (filter.ids === undefined
    ? examples.corpus.rows(call.signal)
    : rowsOf(model, filter.ids, call.signal));
  const columns = filter.columns ?? Array.from({ length: dimensions }, (_, j) => j);
  for (const column of columns) {
    if (Number.isInteger(column) && column >= 0 && column < dimensions) continue;
    throw knnError('unknownPosition', { value: column, dimensions });
  }
  checkSize(rows.length, columns.length);
  const data = new Float64Array(rows.length * columns.length);
  const labels: Label[] = [];
  const payloads: ExampleList['payloads'] = examples.payloads ? [] : undefined;
  await inBlocks(rows.length, columns.length + (payloads ? 256 : 1), call, (start, end) => {
    for (let i = start; i < end; i++) {
      labels.push(examples.labelAt(rows[i]));
      payloads?.push(examples.payloadAt(rows[i]));
      for (let j = 0; j < columns.length; j++) {
        data[i * columns.length + j] = examples.corpus.data[rows[i] * dimensions + columns[j]];
      }
    }
  });
  return {
    ids: await examples.idsAt(rows, call.signal),
    labels,
    data,
    dimensions: columns.length,
    ...(payloads && { payloads }),
  };
}
