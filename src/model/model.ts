import { Examples } from './examples/examples.js';
import type { ModelSelection } from './in-force.js';
import type { Label } from './label.js';
import type { SavedOptions } from './options.js';
import { SEAMS } from './seams.js';
import { TASKS, type Purpose, type Task } from './vote/tasks.js';

/** The results of the fitted steps. A feature adds its own. */
export interface Fitted {
  selection: ModelSelection;
}

export type FittedKey = keyof Fitted;

/** A model is data. Functions search it or make another from it, and its session swaps that in whole. */
export interface Model extends Readonly<Partial<Fitted>> {
  readonly examples: Examples;
  /** What the labels call for, or what they were last edited or saved for. Without it, classification. */
  readonly task?: Purpose;

  /** Those of the latest saved model that was opened. New examples leave them as they are. */
  readonly options?: SavedOptions;
  /** The time in the session's `OptionLog` of the `load` call that brought them, if a call did. */
  readonly loadedAt?: number;
}

export function emptyModel(): Model {
  return { examples: Examples.empty() };
}

/** `next` in the place of `present`. It takes over the loaded options, unless it has its own. */
export function carryOptions({ options, loadedAt }: Model, next: Model): Model {
  return next.options ? next : { ...next, options, loadedAt };
}

export function classesOf({ examples }: Model, task: Task): readonly Label[] {
  return TASKS[task].classesOf(examples);
}

/** The model without the results of some steps, by default of all. */
export function unfitted(model: Model, steps = SEAMS.steps): Model {
  return steps.reduce(
    (rest, { kept }) => (kept ? { ...rest, [kept.key]: undefined } : rest),
    model,
  );
}
