/** Makes a model's contents from what a caller gives. */
import { knnError } from '../errors/error.js';
import { trainingSet, type FitTableOptions, type TableReport } from '../preprocess/training-set.js';
import { asTable, type TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { Examples } from './examples.js';
import { readLabels, readRows, type Labels, type Rows } from './input.js';
import type { Contents } from './model.js';

export interface FittedTable {
  table: Table;
  options: FitTableOptions;
  report: TableReport;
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
  const { rows, labels, encoder, report } = await trainingSet(
    table,
    options,
    subProgress(call, 0, 0.9),
  );
  const { examples } = await fitRows(rows, labels, subProgress(call, 0.9, 1));
  return { examples, encoder, fitted: { table, options: { ...options }, report } };
}
