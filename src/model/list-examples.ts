/** A copy of the examples, for `examples()`. */
import { CHECKED_LATER, checkOptions } from '../base/check-options.js';
import { checkSize } from '../base/limits.js';
import { forEachInBlocks } from '../base/scheduling.js';
import { rowsOf, type Ids, type Payload } from './examples/examples.js';
import { trainingSetOf } from './examples/training-set.js';
import { isList } from './input/read-rows.js';
import type { Label } from './label.js';
import { modelError } from './messages.js';
import type { Run } from './run.js';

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
  sampleWeights?: Float64Array;
  /** For a model with raw columns: each example's values in those. */
  texts?: string[][];
}

export async function listExamples(
  { model, call }: Pick<Run, 'model' | 'call'>,
  filter: ExampleFilter,
): Promise<ExampleList> {
  checkOptions(filter, { ids: CHECKED_LATER, columns: ['columnPositions', isList] });
  const { examples } = model;
  const { dimensions, fields } = examples;
  const { corpus } = await trainingSetOf(examples, call.signal);
  const rows = await (filter.ids === undefined
    ? corpus.rows(call.signal)
    : rowsOf(examples, filter.ids, call.signal));
  const columns = filter.columns ?? Array.from({ length: dimensions }, (_, j) => j);
  for (const column of columns) {
    if (Number.isInteger(column) && column >= 0 && column < dimensions) continue;
    throw modelError('unknownPosition', { value: column, dimensions });
  }
  checkSize(rows.length, columns.length);
  const data = new Float64Array(rows.length * columns.length);
  const labels: Label[] = [];
  const payloads: ExampleList['payloads'] = fields.payload ? [] : undefined;
  await forEachInBlocks(rows.length, columns.length + (payloads ? 256 : 1), call, (i) => {
    labels.push(examples.labelAt(rows[i]));
    payloads?.push(examples.payloadAt(rows[i]));
    for (let j = 0; j < columns.length; j++) {
      data[i * columns.length + j] = corpus.data[rows[i] * dimensions + columns[j]];
    }
  });
  return {
    ids: await examples.idsAt(rows, call.signal),
    labels,
    data,
    dimensions: columns.length,
    ...(payloads && { payloads }),
    ...(fields.raw && { texts: Array.from(rows, (row) => [...fields.raw![row]]) }),
    ...(fields.weight && { sampleWeights: Float64Array.from(rows, (row) => fields.weight![row]) }),
  };
}
