/** Makes a model's contents from what a caller gives. */
import { knnError } from '../errors/error.js';
import { trainingSet, type FitTableOptions, type TrainingSet } from '../preprocess/training-set.js';
import { isMeasurement } from '../table/infer/measurement.js';
import { asTable, type TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { Examples } from './examples.js';
import { checkTargets, readLabels, readRows, type Labels, type Rows } from './input.js';
import type { Contents } from './model.js';
import type { Requested } from './options.js';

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

async function examplesOf(
  given: Rows,
  labels: Labels,
  task: Requested['task'],
  call: CallOptions,
): Promise<Examples> {
  const rows = await readRows(given, 0, call);
  const labelled = await readLabels(labels, rows, call.signal);
  if (rows.count === 0) throw knnError('nothingToFit');
  checkTargets(labelled.labels, task);
  return Examples.numbered(labelled, 0, call.signal);
}

/** Beside rows of numbers, whole numbers are taken for the names of classes, however many they are. */
export async function fitRows(
  rows: Rows,
  labels: Labels,
  task: Requested['task'],
  call: CallOptions,
): Promise<Contents> {
  const examples = await examplesOf(rows, labels, task, call);
  const measured =
    !examples.labels.every(Number.isInteger) &&
    isMeasurement(examples.labels, (group) => examples.sizeOf(group));
  return { examples, task: measured ? 'regression' : undefined };
}

export async function fitTable(
  source: Table | TableSource,
  options: FitTableOptions,
  task: Requested['task'],
  call: CallOptions,
): Promise<Contents & { fitted: FittedTable }> {
  const table = await asTable(source, call.signal);
  const attempt = { table, options: { ...options } };
  const { rows, labels, encoder, gaps, trained, measured, ...facts } = await trainingSet(
    table,
    options,
    task,
    subProgress(call, 0, 0.9),
  ).catch((error: unknown) => {
    if (error instanceof Error) attempts.set(error, attempt);
    throw error;
  });
  return {
    examples: await examplesOf(rows, labels, task, subProgress(call, 0.9, 1)),
    encoder,
    gaps,
    table: facts.report.ignored.length > 0 ? trained : undefined,
    task: measured ? 'regression' : undefined,
    fitted: { ...attempt, ...facts },
  };
}
