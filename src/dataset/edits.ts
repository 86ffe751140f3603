/** Changes to some of a model's examples. Reading and preparing one changes nothing. */
import { knnError } from '../core/error.js';
import type { Label } from '../core/label.js';
import type { CallOptions } from '../core/call.js';
import { inBlocks } from '../core/scheduling.js';
import { encode, type Input } from './read-input.js';
import type { ExampleSet, LabelledRows } from './examples.js';
import { checkLabel, isList, readExamples, type Labels } from './read-rows.js';
import type { Model } from '../learn/model.js';
import type { Purpose } from '../learn/options.js';

export type Ids = ArrayLike<number> | number;

/** It has been checked against one model, and holds for that model only. */
export type Edit =
  | { type: 'add'; examples: LabelledRows }
  | { type: 'remove'; rows: Uint32Array }
  | { type: 'restore'; examples: ExampleSet };

/** How many examples the edit adds or removes. */
export function sizeOf(edit: Edit): number {
  return edit.type === 'remove' ? edit.rows.length : edit.examples.rows.count;
}

/** The row of each id, in their order. */
export async function rowsOf(
  { examples }: Model,
  ids: Ids,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const list = isList(ids) ? ids : [ids];
  const rows = new Uint32Array(list.length);
  await inBlocks(list.length, 16, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const id = list[i] as number;
      if (!Number.isInteger(id)) throw knnError('invalidId', { value: id });
      const row = examples.rowOf(id);
      if (row < 0) throw knnError('unknownId', { id });
      rows[i] = row;
    }
  });
  return rows;
}

export async function addition(
  model: Model,
  input: Input,
  labels: Labels,
  call: CallOptions,
  purpose: Purpose = 'classification',
  payloads?: readonly unknown[],
): Promise<Edit> {
  const rows = await encode(model, input, call);
  const examples = await readExamples(rows, labels, purpose, payloads, call.signal);
  const keep = model.encoder?.keep;
  if (keep && !payloads) {
    examples.payloads = await (await import('./payloads.js')).keptColumns(input, keep, call.signal);
  }
  return { type: 'add', examples };
}

export async function removal(model: Model, ids: Ids, { signal }: CallOptions): Promise<Edit> {
  const { corpus } = model.examples;
  const rows = await rowsOf(model, ids, signal);
  // A few rows are sorted. Many are marked and collected, which takes a pass over all but can yield.
  if (rows.length < 1 << 14) {
    return { type: 'remove', rows: Uint32Array.from(new Set(rows)).sort() };
  }
  const marked = new Uint8Array(corpus.count);
  await inBlocks(rows.length, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) marked[rows[i]] = 1;
  });
  return { type: 'remove', rows: await corpus.rows(signal, (row) => marked[row] === 1) };
}

export async function classRemoval(
  { examples }: Model,
  label: Label,
  { signal }: CallOptions,
): Promise<Edit> {
  checkLabel(label);
  const rows = await examples.corpus.rows(signal, (row) => examples.labelAt(row) === label);
  if (rows.length === 0) throw knnError('unknownClass', { label });
  return { type: 'remove', rows };
}

/** Gives a function that makes the edit in one short step. After that, only its result is a valid model. */
export async function prepareEdit(
  model: Model,
  edit: Edit,
  signal?: AbortSignal,
): Promise<() => Model> {
  const { examples } = model;
  if (edit.type === 'restore') {
    const restored = await examples.withRestored(edit.examples, signal);
    return () => ({ ...model, examples: restored });
  }
  const apply = await (edit.type === 'add'
    ? examples.prepareAdd(edit.examples, signal)
    : examples.prepareRemove(edit.rows, signal));
  // Rows of another length may follow the last of their kind, and nothing learned from those fits them.
  const restarts = edit.type === 'add' && examples.size === 0 && !model.encoder;
  return () => ({ ...model, examples: apply(), ...(restarts && { chosen: undefined }) });
}

/** The ids that the edit will give out. */
export async function newIds(
  { examples }: Model,
  edit: Edit,
  signal?: AbortSignal,
): Promise<number[]> {
  const ids: number[] = [];
  await inBlocks(edit.type === 'add' ? sizeOf(edit) : 0, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) ids.push(examples.nextId + i);
  });
  return ids;
}
