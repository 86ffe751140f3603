/** Edits of a model. They load on demand, so this is also the way to the functions that read them. */
import type { Edit } from './examples/edits.js';
import { prepareEdit } from './examples/prepare-edit.js';
import { unfitted, type Model } from './model.js';
import type { Purpose } from './vote/tasks.js';

export { addition, classRemoval, idsOf, labelsOf, relabelling, removal } from './examples/edits.js';

/** `task` is the one in force when the user made the edit, as their labels were meant for it. */
export type ModelEdit = Edit & { task?: Purpose };

/** Gives a function that makes the edit in one short step. After that, only its result is a valid model. */
export async function prepareModelEdit(
  model: Model,
  edit: ModelEdit,
  signal?: AbortSignal,
): Promise<() => Model> {
  const commit = await prepareEdit(model.examples, edit, signal);
  // Rows of another length may follow the last of their kind, and nothing learned from those would fit them.
  const outlives = model.examples.size > 0;
  return () => ({
    ...(outlives ? model : unfitted(model)),
    examples: commit(),
    task: edit.task ?? model.task,
  });
}
