/** Edits of an element's state, and their inverses. */
import { forEachInBlocks } from '../../base/scheduling.js';
import { prepareModelEdit, type ModelEdit } from '../../model/edits.js';
import { rowsOf, type Examples } from '../../model/examples/examples.js';
import { idsOf, type Edit } from '../../model/examples/prepare-edit.js';
import { pick } from '../../model/examples/records.js';
import type { Model } from '../../model/model.js';
import { SEAMS } from '../../model/seams.js';
import type { Earlier, InverseEdit } from './history.js';
import type { State } from './provenance.js';

/** Gives a function that makes the edit in one short step. After that, only its result is a valid state. */
export async function prepareStateEdit(
  state: State,
  edit: ModelEdit,
  signal?: AbortSignal,
): Promise<() => State> {
  if (idsOf(edit).length === 0) return () => state;
  const { model, provenance } = state;
  const commit = await prepareModelEdit(model, edit, signal);
  if (edit.type !== 'relabel') return () => ({ model: commit(), provenance });
  const corrections = new Map(provenance.corrections);
  edit.ids.forEach((id, i) => {
    const original = corrections.get(id) ?? model.examples.labelAt(model.examples.rowOf(id));
    if (original === edit.labels[edit.codes[i]]) corrections.delete(id);
    else if (id < provenance.base.nextId) corrections.set(id, original);
  });
  return () => ({ model: commit(), provenance: { ...provenance, corrections } });
}

export function earlierOf(model: Model): Earlier {
  const { schema, lineage } = model.examples;
  const fitted = SEAMS.steps.flatMap(({ kept }) => (kept ? [[kept.key, model[kept.key]]] : []));
  return { fitted: Object.fromEntries(fitted), schema, edits: lineage.edits };
}

/** For a state whose examples an edit has just made what they were earlier: it gets back what was fitted then, so that it answers as it did. */
export function withEarlier(state: State, earlier?: Earlier): State {
  const { examples } = state.model;
  if (!earlier || earlier.schema !== examples.schema) return state;
  const { edits, fitted } = earlier;
  examples.lineage = { ...examples.lineage, edits };
  return { ...state, model: { ...state.model, ...fitted } };
}

/** The step that takes back an edit which is yet to be made. */
export async function inverseOf(
  examples: Examples,
  edit: Edit,
  signal?: AbortSignal,
): Promise<InverseEdit> {
  const ids = idsOf(edit);
  if (edit.type === 'insert') return { type: 'delete', ids };
  const rows = await rowsOf(examples, ids, signal);
  if (edit.type === 'delete') {
    return { type: 'insert', records: await pick(examples, rows, signal) };
  }
  const { type, labels, codes } = edit;
  return {
    type,
    ids,
    labels: examples.labels,
    codes: rows.map((row) => examples.fields.label[row]),
    taught: rows.map((row) => examples.fields.taught?.[row] ?? 0),
    undoes: { type, ids, labels, codes },
  };
}

/** As much of a step as other tabs' edits have left to do, if anything. */
export async function remainderOf(
  examples: Examples,
  step: InverseEdit,
  signal?: AbortSignal,
): Promise<Edit | undefined> {
  if (step.type === 'insert') {
    // Only this tab can bring back what this tab removed, so none of them is present.
    const fits = [0, step.records.cells.dimensions].includes(examples.cells.dimensions);
    return fits ? step : undefined;
  }
  const { undoes } = step;
  const left = new Uint32Array(step.ids.length);
  let length = 0;
  await forEachInBlocks(left.length, 16, { signal }, (i) => {
    const row = examples.rowOf(step.ids[i]);
    if (row >= 0 && (!undoes || examples.labelAt(row) === undoes.labels[undoes.codes[i]])) {
      left[length++] = i;
    }
  });
  if (length === 0) return undefined;
  const kept = (values: Uint32Array): Uint32Array => left.subarray(0, length).map((i) => values[i]);
  const ids = kept(step.ids);
  if (step.type === 'delete') return { type: step.type, ids };
  const [codes, taught] = [step.codes, step.taught!].map(kept);
  return { type: step.type, ids, labels: [...step.labels], codes, taught };
}
