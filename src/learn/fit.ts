/** Makes a model's contents from what a caller gives. */
import { knnError } from '../core/error.js';
import { trainingSet, type FitTableOptions, type TrainingSet } from '../dataset/fit-table.js';
import { isMeasurement } from '../table/infer/measurement.js';
import { asTable, type TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import { subProgress, type CallOptions } from '../core/call.js';
import { Examples, type LabelledRows } from '../dataset/examples.js';
import { readExamples, readRows, type Labels, type Rows } from '../dataset/read-rows.js';
import type { Contents } from './model.js';
import type { Purpose } from './options.js';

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

type Wanted = Purpose | 'auto';

async function examplesOf(
  given: Rows,
  labels: Labels,
  task: Wanted,
  call: CallOptions,
  payloads?: readonly unknown[],
): Promise<LabelledRows> {
  const examples = await readExamples(
    await readRows(given, 0, call),
    labels,
    task,
    payloads,
    call.signal,
  );
  if (examples.rows.count === 0) throw knnError('nothingToFit');
  return examples;
}

const purposeOf = (task: Wanted, measured: boolean): Purpose | undefined =>
  task === 'search' ? task : measured ? 'regression' : undefined;

/** Beside rows of numbers, whole numbers are taken for the names of classes, however many they are. */
export async function fitRows(
  rows: Rows,
  labels: Labels,
  task: Wanted,
  call: CallOptions,
  payloads?: readonly unknown[],
): Promise<Contents> {
  const examples = await Examples.numbered(
    await examplesOf(rows, labels, task, call, payloads),
    0,
    call.signal,
  );
  const measured =
    !examples.labels.every(Number.isInteger) &&
    isMeasurement(examples.labels, (group) => examples.sizeOf(group));
  return { examples, task: purposeOf(task, measured) };
}

export async function fitTable(
  source: Table | TableSource,
  options: FitTableOptions,
  task: Wanted,
  call: CallOptions,
): Promise<Contents & { fitted: FittedTable }> {
  const table = await asTable(source, call.signal);
  const attempt = { table, options: { ...options } };
  const { rows, labels, encoder, gaps, origins, trained, measured, ...facts } = await trainingSet(
    table,
    options,
    task,
    subProgress(call, 0, 0.9),
  ).catch((error: unknown) => {
    if (error instanceof Error) attempts.set(error, attempt);
    throw error;
  });
  const examples = await examplesOf(rows, labels, task, subProgress(call, 0.9, 1));
  if (encoder.keep) {
    examples.payloads = await (
      await import('../dataset/payloads.js')
    ).keptColumns(trained, encoder.keep, call.signal);
  }
  return {
    examples: await Examples.numbered(examples, 0, call.signal),
    origins,
    encoder,
    gaps,
    table: facts.report.ignored.length > 0 ? trained : undefined,
    task: purposeOf(task, measured),
    fitted: { ...attempt, ...facts },
  };
}
