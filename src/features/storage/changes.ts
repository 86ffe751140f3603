/** Between edits and states, and the entries of a store that hold them. */
import { hasCode } from '../../base/error.js';
import { addition, classRemoval, removal, type ModelEdit } from '../../model/edits.js';
import { Examples } from '../../model/examples/examples.js';
import {
  FIELD_NAMES,
  lastingFields,
  storedName,
  type FieldName,
  type Fields,
} from '../../model/examples/fields.js';
import { merge } from '../../model/examples/merge.js';
import { prepareEdit } from '../../model/examples/prepare-edit.js';
import { pick } from '../../model/examples/records.js';
import { readModel, writeModel } from '../../model/file/model-file.js';
import { emptyModel, unfitted, type Model } from '../../model/model.js';
import { savedOptions, type Requested } from '../../model/options.js';
import { stateOf, type State } from './provenance.js';
import { prepareStateEdit } from './state-edit.js';
import type { Change, EditV2, Snapshot } from './store.js';

/** The choices that a snapshot was made with or read from. */
const stored = new WeakSet<object>();

/** Whether the model goes by a choice that a reader of the store would not have. */
export function hasNewChoice({ model: { selection } }: State): boolean {
  return !!selection && !stored.has(selection);
}

export async function snapshotOf({
  model,
  provenance: { page, base, corrections },
}: State): Promise<Snapshot> {
  if (model.selection) stored.add(model.selection);
  // A page may show a store under any options.
  const bytes = await writeModel(model, savedOptions(model.options ?? {}), {}, 'auto');
  return {
    type: 'model',
    bytes,
    withOptions: !!model.options,
    page: page && { ...page, ...base, corrections },
  };
}

/** The options that the element asks of a model. */
export type OptionsOf = (model: Model) => Requested;

async function stateFrom(
  { bytes, withOptions, page }: Snapshot,
  optionsOf: OptionsOf,
): Promise<State> {
  const own = (read: Model): Model => (withOptions ? read : { ...read, options: undefined });
  const model = own(await readModel(bytes, {}, (read) => savedOptions(optionsOf(own(read)))));
  if (model.selection) stored.add(model.selection);
  if (!page) return stateOf(model, { origin: 'call' });
  const { size, nextId, corrections, ...version } = page;
  return {
    model,
    provenance: { origin: 'page', page: version, base: { size, nextId }, corrections },
  };
}

function renamed(fields: Fields, rename: (name: string) => string): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, each]) => [rename(name), each]),
  ) as unknown as Fields;
}

function editFrom(change: ModelEdit): ModelEdit {
  if (change.type !== 'insert') return change;
  const fields = renamed(
    change.records.fields,
    (stored) => FIELD_NAMES.find((name) => storedName(name) === stored) ?? stored,
  );
  return { ...change, records: { ...change.records, fields } };
}

export function changeFor(edit: ModelEdit): Change {
  if (edit.type !== 'insert') return edit;
  const { schema, cells, labels, fields } = edit.records;
  const { data, dimensions, count } = cells;
  const records = {
    schema,
    cells: { data, dimensions, count },
    labels,
    fields: renamed(lastingFields(fields, count), (name) => storedName(name as FieldName)),
  };
  return { type: 'insert', records, task: edit.task };
}

/** An edit of version 2 changed no column's type, which the encoded rows of later ones rely on, and left the selection standing. */
async function applyV2(state: State, change: EditV2): Promise<State> {
  const { examples } = state.model;
  try {
    const edit = await (change.type === 'add'
      ? addition(examples, change.rows, change.labels, {})
      : change.type === 'remove'
        ? removal(examples, change.ids)
        : classRemoval(examples, change.label));
    if (edit.type === 'insert' && change.type === 'add') {
      edit.records.fields.payload = change.payloads;
    }
    const { edits } = examples.lineage;
    const model = examples.size > 0 ? state.model : unfitted(state.model);
    let next = (await prepareEdit(examples, edit))();
    if (next.schema !== examples.schema) {
      const stays = (row: number): boolean => next.rowOf(examples.fields.id[row]) >= 0;
      const records = await (edit.type === 'insert'
        ? merge(await examples.all(), edit.records)
        : pick(examples, await examples.cells.rows(undefined, stays)));
      next = await Examples.of(records, next.lineage);
    }
    next.lineage = { ...next.lineage, edits };
    return { ...state, model: { ...model, examples: next } };
  } catch (error) {
    // A log may hold an edit that its writer went on to refuse. Every reader refuses it too.
    if (hasCode(error, 'unknownId', 'unknownClass', 'wrongDimensions', 'tooManyNumbers')) {
      return state;
    }
    throw error;
  }
}

export async function applyChange(
  state: State,
  change: Change,
  optionsOf: OptionsOf,
): Promise<State> {
  switch (change.type) {
    case 'model':
      return stateFrom(change, optionsOf);
    case 'clear':
      return stateOf(emptyModel(), { origin: 'call' });
    case 'add':
    case 'remove':
    case 'removeClass':
      return applyV2(state, change);
    default:
      return (await prepareStateEdit(state, editFrom(change)))();
  }
}
