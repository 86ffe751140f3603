/** The values of the option `task`. */
import { MAX_MAGNITUDE } from '../../base/limits.js';
import { isTarget, type Label } from '../label.js';
import { modelError } from '../messages.js';
import { classification } from './classification.js';
import { regression } from './regression.js';
import type { TaskDescriptor } from './task.js';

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
