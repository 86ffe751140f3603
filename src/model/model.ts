import type { Label } from './label.js';

import { Examples } from './examples/examples.js';
import type { Table } from '../features/table/table.js';
import type { SavedOptions } from './options.js';
import type { ModelSelection } from '../features/selection/selection.js';
import { TASKS, type Purpose, type Task } from './vote/tasks.js';
import type { Calibration } from '../features/doubt/calibration.js';

/** A model is data. Functions search it or make another from it, and its session swaps that in whole. */
export interface Model {
  readonly examples: Examples;
  /** What the labels call for, or what they were last edited or saved for. Without it, classification. */
  readonly task?: Purpose;
  readonly selection?: ModelSelection;
  readonly calibration?: Calibration;
  /** The table that was fitted, if some of its columns are no features. It is never saved. */
  readonly table?: Table;
  /** Those of the latest saved model that was opened. New examples leave them as they are. */
  readonly options?: SavedOptions;
  /** The time in the session's `OptionLog` of the `load` call that brought them, if a call did. */
  readonly loadedAt?: number;
}

export function emptyModel(): Model {
  return { examples: Examples.empty() };
}

/** `next` in the place of `present`. It takes over the loaded options, unless it has its own. */
export function succeeding({ options, loadedAt }: Model, next: Model): Model {
  return next.options ? next : { ...next, options, loadedAt };
}

export function classesOf({ examples }: Model, task: Task): readonly Label[] {
  return TASKS[task].classesOf(examples);
}
