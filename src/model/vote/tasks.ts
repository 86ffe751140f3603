/** The values of the option `task`. */
import { MAX_MAGNITUDE } from '../../base/limits.js';
import type { Examples } from '../examples/examples.js';
import type { TrainingSet } from '../examples/training-set.js';
import { isTarget, type Label } from '../label.js';
import { modelError } from '../messages.js';
import type { InForce } from '../options.js';
import { classification } from './classification.js';
import { regression } from './regression.js';
import type { Voters, VotingOptions } from './voters.js';

// What a task says about itself. Nothing in the search, selection or validation goes by a task's name.

/** How wrong each example's prediction is. The arrays are by row, of examples with none removed. */
export interface Loss {
  /** Its class, or its standardised label. */
  targets: Float64Array;
  /** What its error counts for: the weight of its class. */
  rowWeights: Float64Array;
  /** Its error if the one best answer is always given. */
  baseline: Float64Array;
  /** What `score` gives. */
  measure: 'accuracy' | 'weightedAccuracy' | 'r2';
  /** 1 for a wrong class, or the squared error. */
  error(row: number, predicted: Label | null): number;
  /** What tells apart two predictions with the same error. */
  tieBreak?(row: number, voters: Voters): number;
  score(meanError: number, meanBaseline: number): number;
}

export interface TaskDescriptor {
  /** Whether the labels are amounts, and so must be numbers. */
  numeric: boolean;
  classesOf(examples: Examples): readonly Label[];
  /** Throws unless the options suit the examples. */
  checkOptions?(examples: Examples, options: VotingOptions): void;
  voters(training: TrainingSet, options: VotingOptions): Voters;
  /** The names of the scores that results can be ranked by, with the main one first. */
  rankings: readonly string[];
  /** The options of `tune` that only this task has. */
  tuneOptions: readonly string[];

  loss(examples: Examples, options: InForce): Loss;
  /** Whether `auto` should try this k on these examples. */
  worthTrying?(k: number, examples: Examples): boolean;
  /** A class that has too few examples to win a vote under these options, if there is one. */
  outvotedClass?(examples: Examples, options: InForce): { label: Label; count: number } | undefined;
}

export const TASKS: Record<Task, TaskDescriptor> = { classification, regression };

export type Task = 'classification' | 'regression';

/** What a model is for. One for search has no labels. */
export type Purpose = Task | 'search';

/** Throws if the task is to average the labels, and one of them is no number. */
export function checkTargets(labels: readonly (Label | undefined)[], task: Purpose | 'auto'): void {
  const value = TASKS[task as Task]?.numeric
    ? labels.find((label) => !isTarget(label ?? 0))
    : undefined;
  if (value !== undefined) throw modelError('labelNotNumber', { value, limit: MAX_MAGNITUDE });
}
