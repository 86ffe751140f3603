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

export interface TaskDescriptor {
  /** Whether the labels are amounts, and so must be numbers. */
  numeric: boolean;
  classesOf(examples: Examples): readonly Label[];
  /** Throws unless the options suit the examples. */
  checkOptions?(examples: Examples, options: VotingOptions): void;
  voters(training: TrainingSet, options: VotingOptions): Voters;
  /** The names of the scores that results can be ranked by, with the main one first. */
  rankings: readonly string[];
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
