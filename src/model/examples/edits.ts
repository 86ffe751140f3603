/** Changes to some of the examples. Reading and preparing one changes nothing. */
import { inBlocks } from '../../base/scheduling.js';
import { readRecords, type ReadOptions } from '../input/read-input.js';
import { checkLabel, readLabels, type Labels, type UNLABELLED } from '../input/read-labels.js';
import { isLabel, type Label } from '../label.js';
import { modelError } from '../messages.js';
import type { Input } from '../seams.js';
import { rowsOf, withIds, type Examples, type Ids } from './examples.js';
import type { Records } from './records.js';

/** Labels for some examples: the i-th id gets `labels[codes[i]]`. */
export interface Labelling {
  ids: Uint32Array;
  labels: readonly Label[];
  codes: Uint32Array;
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

export async function addition(
  examples: Examples,
  input: Input,
  labels: Labels | typeof UNLABELLED,
  options: ReadOptions,
): Promise<Edit> {
  const records = await readRecords(examples, input, labels, options);
  return { type: 'insert', records: await withIds(records, examples.nextId, options.signal) };
}

export async function removal(examples: Examples, ids: Ids, signal?: AbortSignal): Promise<Edit> {
  const { cells } = examples;
  let rows = await rowsOf(examples, ids, signal);
  // A few rows are sorted. Many are marked and collected, which takes a pass over all but can yield.
  if (rows.length < 1 << 14) rows = Uint32Array.from(new Set(rows)).sort();
  else {
    const marked = new Uint8Array(cells.count);
    await inBlocks(rows.length, 1, { signal }, (start, end) => {
      for (let i = start; i < end; i++) marked[rows[i]] = 1;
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
  await inBlocks(rows.length, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) codeAt[rows[i]] = codes[i];
  });
  const changed = await examples.cells.rows(
    signal,
    (row) => codeAt[row] >= 0 && labels[codeAt[row]] !== examples.labelAt(row),
  );
  return {
    type: 'relabel',
    ids: await examples.idsAt(changed, signal),
    labels,
    codes: changed.map((row) => codeAt[row]),
  };
}

/** The labels that the edit brings. */
export function labelsOf(edit: Edit): readonly Label[] {
  return edit.type === 'insert' ? edit.records.labels : edit.type === 'relabel' ? edit.labels : [];
}
