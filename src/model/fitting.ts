/** Makes a model's contents from what a caller gives. */
import { knnError } from '../errors/error.js';
import { trainingSet, type FitTableOptions, type TrainingSet } from '../preprocess/training-set.js';
import { asTable, type TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { Examples } from './examples.js';
import { readLabels, readRows, type Labels, type Rows } from './input.js';
import type { Contents } from './model.js';

export interface TableAttempt {
  table: Table;
  options: FitTableOptions;
}

export type FittedTable = TableAttempt & Pick<TrainingSet, 'report' | 'spellings' | 'omittedTypes'>;

const attempts = new WeakMap<object, TableAttempt>();

/** The table that a fit was refused on, for an interface that offers to try it another way. */
export function attemptBehind(error: Error): TableAttempt | undefined {
  return attempts.get(error);
}

export async function fitRows(given: Rows, labels: Labels, call: CallOptions): Promise<Contents> {
  const rows = await readRows(given, 0, call);
  const labelled = await readLabels(labels, rows, call.signal);
  if (rows.count === 0) throw knnError('nothingToFit');
  return { examples: await Examples.numbered(labelled, 0, call.signal) };
}

export async function fitTable(
  source: Table | TableSource,
  options: FitTableOptions,
  call: CallOptions,
): Promise<Contents & { fitted: FittedTable }> {
  const table = await asTable(source, call.signal);
  const attempt = { table, options: { ...options } };
  const { rows, labels, encoder, ...facts } = await trainingSet(
    table,
    options,
    subProgress(call, 0, 0.9),
  ).catch((error: unknown) => {
    if (error instanceof Error) attempts.set(error, attempt);
    throw error;
  });
  const { examples } = await fitRows(rows, labels, subProgress(call, 0.9, 1));
  return { examples, encoder, fitted: { ...attempt, ...facts } };
}
