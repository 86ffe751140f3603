/** Makes a model from what a caller gives. */
import { Examples } from './examples/examples.js';
import { readRecords, type ReadOptions } from './input/read-input.js';
import { UNLABELLED, type Labels } from './input/read-labels.js';
import { isMeasurement } from './label.js';
import { modelError } from './messages.js';
import type { Model } from './model.js';
import type { Input } from './seams.js';
import { checkTargets, type Purpose } from './vote/tasks.js';

/** A new model. A feature may add what it found on the way. */
export interface Fit {
  model: Model;
}

export const purposeOf = (task: Purpose | 'auto', isRegression: boolean): Purpose | undefined =>
  task === 'search' ? task : isRegression ? 'regression' : undefined;

/** Beside rows of numbers, whole numbers are taken for the names of classes, however many they are. */
export async function fitRows(
  rows: Input,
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
  const isRegression =
    !examples.labels.every(Number.isInteger) &&
    isMeasurement(examples.labels, (code) => examples.labelCounts.sizes[code]);
  return { model: { examples, task: purposeOf(task, isRegression) } };
}
