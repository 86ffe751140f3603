/** Edits of a model. They load on demand, so this is also the way to the functions that read them. */
import type { CallOptions } from '../base/call.js';
import { inBlocks } from '../base/scheduling.js';
import { idsOf, labelsOf, type Edit } from './examples/edits.js';
import { prepareEdit } from './examples/prepare-edit.js';
import { withRecordVectors } from './input/read-input.js';
import { unfitted, type Model } from './model.js';
import type { InForce } from './options.js';
import { checkTargets, type Purpose } from './vote/tasks.js';

export { addition, classRemoval, relabelling, removal } from './examples/edits.js';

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

/** The edit with its labels checked, and with the vectors of what it adds. Nothing if it changes no example. */
export async function completed(
  { examples }: Model,
  edit: Edit,
  task: Purpose,
  { embedder }: InForce,
  call: CallOptions,
): Promise<ModelEdit | undefined> {
  checkTargets(labelsOf(edit), task);
  if (edit.type === 'insert')
    edit.records = await withRecordVectors(examples, edit.records, embedder, call);
  return idsOf(edit).length > 0 ? { ...edit, task } : undefined;
}

export async function listIds(edit: Edit, signal?: AbortSignal): Promise<number[]> {
  const [ids, list]: [Uint32Array, number[]] = [idsOf(edit), []];
  await inBlocks(ids.length, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) list.push(ids[i]);
  });
  return list;
}
