/**
 * An edit is first prepared, which may take long or fail but changes nothing. A small one is then made in
 * place, so that indexes can follow it: an addition is appended and a removal is masked.
 */
import { checkPayloadTotal, checkSize } from '../../base/limits.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { lowerBound } from '../../base/sorting.js';
import type { Label } from '../label.js';
import { modelError } from '../messages.js';
import { loneTypeOf } from './column-types.js';
import { CellCounts, countCodes } from './counts.js';
import { withFittingTypes, withValuesOf } from './edited-schema.js';
import { Examples, rowsOf, type Lineage } from './examples.js';
import { textLength } from './fields.js';
import { appendFields, merge, recodeLabels } from './merge.js';
import { conform, pick, withUsedLabels, type Records } from './records.js';

/** Labels for some examples: the i-th id gets `labels[codes[i]]`. */
export interface Labelling {
  ids: Uint32Array;
  labels: readonly Label[];
  codes: Uint32Array;
  /** Per id, the field `taught` that it gets. Without this it is 1. */
  taught?: Uint32Array;
}

/** It has been checked against one set of examples, and holds for those only. */
export type Edit =
  | { type: 'insert'; records: Records }
  | { type: 'delete'; ids: Uint32Array }
  | ({ type: 'relabel' } & Labelling);

/** The examples that the edit is about. */
export function idsOf(edit: Edit): Uint32Array {
  return edit.type === 'insert' ? edit.records.fields.id! : edit.ids;
}

/** Removed rows are dropped for good once they are this many, and a quarter of all rows. */
const MIN_COMPACTION = 256;

/** Masking rows is one step, so a larger removal makes a copy, which can yield the thread. */
const MAX_MASKED = 1 << 18;

/** Makes an edit in one short step that cannot fail, and gives the examples to use from then on. */
export type Commit = () => Examples;

/** The records must have ids that no example has: new ones, or those of examples that were removed. */
async function prepareInsert(
  examples: Examples,
  records: Records,
  signal?: AbortSignal,
): Promise<Commit> {
  const { schema, cells } = examples;
  const { count } = records.cells;
  if (count === 0) return () => examples;
  const ids = records.fields.id!;
  const lineage = after(examples, count, { nextId: Math.max(examples.nextId, ids[count - 1] + 1) });
  const rebuild = async (): Promise<Commit> =>
    replaceWith(await merge(await examples.all(signal), records, signal), lineage, signal);
  // A column that stands alone brings its own schema, which names its embedder.
  const alone = loneTypeOf(schema) ?? loneTypeOf(records.schema);
  if (examples.size === 0 && (!schema || alone)) return replaceWith(records, lineage, signal);
  // An undo may bring back what another tab's examples have since taken the place of.
  if (alone && schema?.embedder?.id !== records.schema?.embedder?.id) {
    throw modelError('replacedElsewhere');
  }
  if (examples.size === 0 || ids[0] < examples.nextId) return rebuild();
  if (schema && withValuesOf(schema, records.schema!) !== schema) return rebuild();
  const added = await conform(records, schema, signal);
  const counts = schema && (await CellCounts.of(schema, added.cells, undefined, signal));
  if (counts && examples.cellCounts!.changesValues(counts, 1)) return rebuild();

  checkSize(examples.size + count, examples.dimensions);
  const payloadLength = examples.payloadLength + textLength(added.fields.payload, count);
  checkPayloadTotal(payloadLength);
  const { label } = await recodeLabels(
    added.labels,
    added.fields.label,
    examples.labelCounts.codeOf,
    signal,
  );
  const sizes = await countCodes(added.fields.label, count, added.labels.length, signal);
  const fields = appendFields(examples.fields, cells.count, { ...added.fields, label }, count);
  const append = await cells.prepareAppend(added.cells, label, signal);
  return () => {
    append();
    added.labels.forEach((each, code) => examples.labelCounts.add(each, sizes[code]));
    examples.cellCounts?.add(counts!, 1);
    return Object.assign(examples, { fields, lineage, payloadLength });
  };
}

/** `rows` must be present, and distinct. */
async function prepareRemove(
  examples: Examples,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Commit> {
  const { schema, cells } = examples;
  const lineage = after(examples, rows.length);
  const removed = cells.removed.length + rows.length;
  const counts = schema && (await CellCounts.of(schema, cells, rows, signal));
  if (
    removed === cells.count ||
    rows.length > MAX_MASKED ||
    removed >= Math.max(MIN_COMPACTION, cells.count / 4) ||
    examples.cellCounts?.changesValues(counts!, -1)
  ) {
    const leaving = new Uint8Array(cells.count);
    await forEachInBlocks(rows.length, 1, { signal }, (i) => {
      leaving[rows[i]] = 1;
    });
    const rest = await cells.rows(signal, (row) => !leaving[row]);
    return replaceWith(await pick(examples, rest, signal), lineage, signal);
  }
  return () => {
    cells.remove(rows);
    for (const row of rows) {
      examples.labelCounts.add(examples.labelAt(row), -1);
      examples.payloadLength -= examples.fields.payload?.[row]?.length ?? 0;
    }
    examples.cellCounts?.add(counts!, -1);
    return Object.assign(examples, { lineage });
  };
}

/** `relabelled` has the ids of some examples, with their new labels. The result shares the cells. */
async function prepareRelabel(
  examples: Examples,
  relabelled: Labelling,
  signal?: AbortSignal,
): Promise<Commit> {
  const { ids, labels, codes, taught: marks } = relabelled;
  const all = await examples.all(signal);
  const { count } = all.cells;
  const recoded = await recodeLabels(
    labels,
    codes,
    new Map(all.labels.map((each, code) => [each, code])),
    signal,
  );
  const label = all.fields.label.slice(0, count);
  const taught = all.fields.taught?.slice(0, count) ?? new Uint8Array(count);
  await forEachInBlocks(ids.length, 32, { signal }, (i) => {
    const row = lowerBound(all.fields.id!, ids[i], count);
    [label[row], taught[row]] = [recoded.label[i], marks?.[i] ?? 1];
  });
  const records = {
    ...all,
    labels: all.labels.concat(recoded.appended),
    fields: { ...all.fields, label, taught },
  };
  return replaceWith(
    await withUsedLabels(records, signal),
    after(examples, ids.length, { relabelled: true }),
    signal,
  );
}

function after({ lineage }: Examples, edits: number, more?: Partial<Lineage>): Lineage {
  return { ...lineage, edits: lineage.edits + edits, ...more };
}

async function replaceWith(
  records: Records,
  lineage: Lineage,
  signal?: AbortSignal,
): Promise<Commit> {
  let examples = await Examples.of(records, lineage, signal);
  const { schema, cellCounts } = examples;
  const fitting = schema && (await withFittingTypes(schema, cellCounts!.values));
  if (fitting !== schema) {
    examples = await Examples.of(await conform(records, fitting, signal), lineage, signal);
  }
  return () => examples;
}

export async function prepareEdit(
  examples: Examples,
  edit: Edit,
  signal?: AbortSignal,
): Promise<Commit> {
  if (idsOf(edit).length === 0) return () => examples;
  if (edit.type === 'insert') return prepareInsert(examples, edit.records, signal);
  if (edit.type === 'relabel') return prepareRelabel(examples, edit, signal);
  return prepareRemove(examples, await rowsOf(examples, edit.ids, signal), signal);
}
