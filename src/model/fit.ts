/** Makes a model from what a caller gives. */
import { subProgress, type CallOptions } from '../base/call.js';
import type { Pictures } from '../features/pictures/picture.js';
import {
  recordsOfTable,
  type FitTableOptions,
  type TableRecords,
} from '../features/table/fit-table.js';
import { asTable, type TableSource } from '../features/table/read.js';
import { suspectsIn } from '../features/table/suspects.js';
import type { Table } from '../features/table/table.js';
import { Examples } from './examples/examples.js';
import { isMeasurement } from './input/measurement.js';
import { readRecords, type ReadOptions, type Texts } from './input/read-input.js';
import { UNLABELLED, type Labels } from './input/read-labels.js';
import type { Rows } from './input/read-rows.js';
import { modelError } from './messages.js';
import type { Model } from './model.js';
import { checkTargets, type Purpose } from './vote/tasks.js';

export interface TableAttempt {
  table: Table;
  options: FitTableOptions;
}

export type FittedTable = TableAttempt & Pick<TableRecords, 'report' | 'omittedTypes'>;

export interface Fit {
  model: Model;
  fitted?: FittedTable;
}

const attempts = new WeakMap<object, TableAttempt>();

/** The table that a fit was refused on, for an interface that offers to try it another way. */
export function attemptBehind(error: Error): TableAttempt | undefined {
  return attempts.get(error);
}

const purposeOf = (task: Purpose | 'auto', measured: boolean): Purpose | undefined =>
  task === 'search' ? task : measured ? 'regression' : undefined;

/** Beside rows of numbers, whole numbers are taken for the names of classes, however many they are. */
export async function fitRows(
  rows: Rows | Texts | Pictures,
  labels: Labels,
  task: Purpose | 'auto',
  options: ReadOptions,
): Promise<Fit> {
  const records = await readRecords(
    Examples.empty(),
    rows,
    task === 'search' ? UNLABELLED : labels,
    options,
  );
  checkTargets(records.labels, task);
  if (records.cells.count === 0) throw modelError('nothingToFit');
  const examples = await Examples.numbered(records, options.signal);
  const measured =
    !examples.labels.every(Number.isInteger) &&
    isMeasurement(examples.labels, (code) => examples.labelCounts.sizes[code]);
  return { model: { examples, task: purposeOf(task, measured) } };
}

export async function fitTable(
  source: Table | TableSource,
  options: FitTableOptions,
  task: Purpose | 'auto',
  call: CallOptions,
): Promise<Required<Fit>> {
  const table = await asTable(source, call.signal);
  const attempt = { table, options: { ...options } };
  const { records, measured, ...facts } = await recordsOfTable(
    table,
    options,
    task,
    subProgress(call, 0, 0.9),
  ).catch((error: unknown) => {
    if (error instanceof Error) attempts.set(error, attempt);
    throw error;
  });
  checkTargets(records.labels, task);
  const examples = await Examples.numbered(records, call.signal);
  const amounts =
    task === 'regression' ||
    (task === 'auto' && measured && examples.labelCounts.nonTarget === undefined);
  const labels = task === 'search' ? 'none' : amounts ? 'amounts' : 'classes';
  facts.report.warnings.push(...(await suspectsIn(examples, table, labels, call.signal)));
  return {
    model: {
      examples,
      table: facts.report.ignored.length > 0 ? table : undefined,
      task: purposeOf(task, measured),
    },
    fitted: { ...attempt, ...facts },
  };
}
