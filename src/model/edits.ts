/** Reads changes to some of the examples, and makes them to a model. Reading and preparing one changes nothing. */
import type { CallOptions } from '../base/call.js';
import { forEachInBlocks } from '../base/scheduling.js';
import { rowsOf, withIds, type Examples, type Ids } from './examples/examples.js';
import { ADDED } from './examples/fields.js';
import { idsOf, prepareEdit, type Edit } from './examples/prepare-edit.js';
import { readRecords, withRecordVectors, type ReadOptions } from './input/read-input.js';
import { checkLabel, readLabels, UNLABELLED, type Labels } from './input/read-labels.js';
import { isLabel, type Label } from './label.js';
import { modelError } from './messages.js';
import { unfitted, type Model } from './model.js';
import type { InForce } from './options.js';
import type { Input } from './seams.js';
import { checkTargets, type Purpose } from './vote/tasks.js';

/** One call that adds more rows than this, and more than this share of the examples, brings data and not corrections. */
const MAX_TAUGHT = { rows: 100, share: 1 / 5 };

export async function addition(
  examples: Examples,
  input: Input,
  labels: Labels | typeof UNLABELLED,
  options: ReadOptions,
): Promise<Edit> {
  const records = await readRecords(examples, input, labels, options);
  const { count } = records.cells;
  if (
    labels !== UNLABELLED &&
    count <= Math.max(MAX_TAUGHT.rows, MAX_TAUGHT.share * examples.size)
  ) {
    records.fields.taught = new Uint8Array(count).fill(ADDED);
  }
  return { type: 'insert', records: await withIds(records, examples.nextId, options.signal) };
}

export async function removal(examples: Examples, ids: Ids, signal?: AbortSignal): Promise<Edit> {
  const { cells } = examples;
  let rows = await rowsOf(examples, ids, signal);
  // A few rows are sorted. Many are marked and collected, which takes a pass over all but can yield.
  if (rows.length < 1 << 14) rows = Uint32Array.from(new Set(rows)).sort();
  else {
    const marked = new Uint8Array(cells.count);
    await forEachInBlocks(rows.length, 1, { signal }, (i) => {
      marked[rows[i]] = 1;
    });
    rows = await cells.rows(signal, (row) => marked[row] === 1);
  }
  return { type: 'delete', ids: await examples.idsAt(rows, signal) };
}

export async function classRemoval(
  examples: Examples,
  label: Label,
  signal?: AbortSignal,
): Promise<Edit> {
  checkLabel(label);
  const rows = await examples.cells.rows(signal, (row) => examples.labelAt(row) === label);
  if (rows.length === 0) throw modelError('unknownClass', { label });
  return { type: 'delete', ids: await examples.idsAt(rows, signal) };
}

/** One label serves for all the ids. Of an id that is given twice, the later label counts. Those that stay as they are are left out. */
export async function relabelling(
  examples: Examples,
  ids: Ids,
  given: Labels,
  signal?: AbortSignal,
): Promise<Edit> {
  const rows = await rowsOf(examples, ids, signal);
  const { labels, codes } = await readLabels(
    isLabel(given) ? new Array<Label>(rows.length).fill(given) : given,
    rows.length,
    signal,
  );
  const codeAt = new Int32Array(examples.cells.count).fill(-1);
  await forEachInBlocks(rows.length, 1, { signal }, (i) => {
    codeAt[rows[i]] = codes[i];
  });
  const changed = await examples.cells.rows(
    signal,
    (row) => codeAt[row] >= 0 && labels[codeAt[row]] !== examples.labelAt(row),
  );
  // To give a whole class a new name corrects none of its examples.
  const { label, taught } = examples.fields;
  const { sizes, codeOf } = examples.labelCounts;
  const left = [...sizes];
  for (const row of changed) if (!sizes[codeOf.get(labels[codeAt[row]])!]) left[label[row]]--;
  return {
    type: 'relabel',
    ids: await examples.idsAt(changed, signal),
    labels,
    codes: changed.map((row) => codeAt[row]),
    taught: changed.map(
      (row) => taught?.[row] || Number(left[label[row]] > 0 || sizes[label[row]] === 1),
    ),
  };
}

/** The labels that the edit brings. */
export function labelsOf(edit: Edit): readonly Label[] {
  return edit.type === 'insert' ? edit.records.labels : edit.type === 'relabel' ? edit.labels : [];
}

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

/** Throws if the edit would bring a third class, for which a threshold has no meaning. */
function checkTwoClasses(examples: Examples, edit: Edit): void {
  const { labels, sizes, classes } = examples.labelCounts;
  const left = [...sizes];
  if (edit.type === 'relabel') {
    for (const id of edit.ids) left[examples.fields.label[examples.rowOf(id)]]--;
  }
  const { size } = new Set([...labels.filter((_, code) => left[code] > 0), ...labelsOf(edit)]);
  if (size > Math.max(2, classes.labels.length)) {
    throw modelError('notTwoClasses', { classes: size });
  }
}

/** The edit with its labels checked, and with the vectors of what it adds. Nothing if it changes no example. */
export async function completeEdit(
  { examples }: Model,
  edit: Edit,
  task: Purpose,
  { embedder, threshold }: InForce,
  call: CallOptions,
): Promise<ModelEdit | undefined> {
  checkTargets(labelsOf(edit), task);
  if (threshold && task === 'classification') checkTwoClasses(examples, edit);
  if (edit.type === 'insert') {
    edit.records = await withRecordVectors(examples, edit.records, embedder, call);
  }
  return idsOf(edit).length > 0 ? { ...edit, task } : undefined;
}

export async function listIds(edit: Edit, signal?: AbortSignal): Promise<number[]> {
  const [ids, list]: [Uint32Array, number[]] = [idsOf(edit), []];
  await forEachInBlocks(ids.length, 1, { signal }, (i) => list.push(ids[i]));
  return list;
}
