/** The examples that a step was fitted on, and when they have changed too much for its result to hold. */
import { differByRounding } from '../base/tolerance.js';
import type { Examples } from './examples/examples.js';
import type { Schema } from './examples/schema.js';
import { trainingSetOf } from './examples/training-set.js';
import type { Label } from './label.js';
import { classesOf, type Model } from './model.js';
import { summarizeColumns, type ColumnSummary } from './scaling/statistics.js';
import type { Task } from './vote/tasks.js';

/** A step is fitted again once this share of the examples has changed. */
const MAX_CHANGED = 1 / 5;

/** Or once a column's values reach this share of its range beyond either end, or keep only this share of it. */
const MAX_SHIFT = 1 / 2;

/** What every step's result says of itself. */
export interface StepResult {
  task: Task;
  basis: Basis;
}

export interface Basis {
  size: number;
  /** Their count of edits at the time. */
  edits: number;
  /** The id that the next of them was to get. */
  nextId: number;
  schema?: Schema;
  classes: readonly Label[];
  /** By column of an encoded row. */
  columns: ColumnSummary[];
}

export async function basisOf(model: Model, task: Task, signal?: AbortSignal): Promise<Basis> {
  const { size, lineage, schema } = model.examples;
  return {
    size,
    edits: lineage.edits,
    nextId: lineage.nextId,
    schema,
    classes: classesOf(model, task),
    columns: await columnsOf(model.examples, signal),
  };
}

async function columnsOf(examples: Examples, signal?: AbortSignal): Promise<ColumnSummary[]> {
  return summarizeColumns((await trainingSetOf(examples, signal)).corpus, signal);
}

/** Whether a column has begun to vary, or has a range unlike the one that was learned. */
function hasShifted(before: ColumnSummary, now: ColumnSummary): boolean {
  if (differByRounding(before.min, before.max)) return !differByRounding(now.min, now.max);
  const reach = MAX_SHIFT * (before.max - before.min);
  return now.min < before.min - reach || now.max > before.max + reach || now.max - now.min < reach;
}

/** Whether the examples have changed by a fifth since the step was fitted, or in a way that it cannot express. */
export async function isOutdated(
  model: Model,
  { basis, task }: StepResult,
  signal?: AbortSignal,
): Promise<boolean> {
  const { examples } = model;
  const changed = examples.lineage.edits - basis.edits;
  if (changed === 0) return false;
  if (changed >= MAX_CHANGED * basis.size || examples.schema !== basis.schema) return true;
  const classes = classesOf(model, task);
  const differs = (label: Label, i: number): boolean => label !== basis.classes[i];
  if (
    classes !== basis.classes &&
    (classes.length !== basis.classes.length || classes.some(differs))
  ) {
    return true;
  }
  return (await columnsOf(examples, signal)).some((now, j) => hasShifted(basis.columns[j], now));
}
