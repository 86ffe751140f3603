/** The values of the option `task`. */
import { knnError } from '../core/error.js';
import { isTarget, type Label } from '../core/label.js';
import { MAX_MAGNITUDE } from '../core/limits.js';
import { classification } from './classification/task.js';
import { regression } from './regression/task.js';
import type { TaskDescriptor } from './task.js';

export const TASKS: Record<Task, TaskDescriptor<object>> = { classification, regression };

export type Task = 'classification' | 'regression';

/** What a model is for. One for search has no labels. */
export type Purpose = Task | 'search';

/** Throws if the task is to average the labels, and one of them is no number. */
export function checkTargets(labels: readonly (Label | undefined)[], task: Purpose | 'auto'): void {
  const value = TASKS[task as Task]?.numeric
    ? labels.find((label) => !isTarget(label ?? 0))
    : undefined;
  if (value !== undefined) throw knnError('labelNotNumber', { value, limit: MAX_MAGNITUDE });
}
