/** Examples as the user gave them, as plain data. These functions change none of their arguments' rows. */
import { gather, NUMBER_TYPES, resized, type Matrix } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import type { Label } from '../label.js';
import { nearestCode } from './column-types.js';
import { pickFields, textLength, type Fields } from './fields.js';
import { encodingOf, type FeatureSlot, type Schema } from './schema.js';

export interface Records {
  /** Only records that came from a table have one. */
  schema?: Schema;
  /** A row per record. With a schema, a missing cell is NaN and a category is a code into its column's list. */
  cells: Matrix;
  /** The distinct labels. */
  labels: readonly Label[];
  fields: Fields;
}

/** About how much memory they take. */
export function bytesOf({ cells, fields }: Records): number {
  let bytes = cells.data.byteLength + 8 * cells.count + textLength(fields.payload, cells.count);
  for (const values of fields.raw ?? []) for (const value of values) bytes += value.length;
  for (const own of fields.vectors ?? []) {
    for (const vector of own ?? []) bytes += vector.byteLength;
  }
  return bytes;
}

/** With only the labels that some row has, in order of first appearance. */
export async function withUsedLabels(records: Records, signal?: AbortSignal): Promise<Records> {
  const { cells, fields } = records;
  const labels: Label[] = [];
  const codeOf = new Map<number, number>();
  const label = new Uint32Array(cells.count);
  await inBlocks(cells.count, 8, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      const code = fields.label[row];
      if (!codeOf.has(code)) codeOf.set(code, labels.push(records.labels[code]) - 1);
      label[row] = codeOf.get(code)!;
    }
  });
  return { ...records, labels, fields: { ...fields, label } };
}

/** A copy of the given rows. */
export async function pick(
  { schema, cells, labels, fields }: Records,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Records> {
  const copy = await gather(cells, rows.length, (i) => rows[i], signal);
  return withUsedLabels(
    { schema, cells: copy, labels, fields: await pickFields(fields, rows, signal) },
    signal,
  );
}

/** Turns a cell of one coded column into that of another with the same values. Nothing if it stays as it is. */
export function recoder(
  from: FeatureSlot,
  to: FeatureSlot,
): ((cell: number) => number) | undefined {
  const { values } = from;
  if (!values || values === to.values) return undefined;
  if (from.oneHot === to.oneHot && values.every((value, code) => value === to.values![code])) {
    return undefined;
  }
  const codeOf = new Map(to.values!.map((value, code) => [value, code]));
  const codes = values.map((value) => codeOf.get(value) ?? NaN);
  return (cell) => {
    const code = nearestCode(cell, codes.length);
    // A step that lay between two others stays as far from the nearer one.
    return (codes[code] ?? NaN) + (to.oneHot ? 0 : cell - code);
  };
}

/** The same records under a schema that has the same columns, and lists all their values. */
export async function conform(
  given: Records,
  schema: Schema | undefined,
  signal?: AbortSignal,
): Promise<Records> {
  if (!schema || !given.schema || schema === given.schema) return given;
  // Another embedder's vectors are dropped, to be made again.
  const comparable = given.schema.embedder?.id === schema.embedder?.id;
  const records = comparable
    ? given
    : { ...given, fields: { ...given.fields, vectors: undefined } };
  const slots = encodingOf(schema).features;
  const recoders = encodingOf(given.schema).features.map((slot, j) => recoder(slot, slots[j]));
  if (!recoders.some(Boolean)) return { ...records, schema };
  const { count, dimensions } = records.cells;
  const length = count * dimensions;
  const data = await resized(records.cells.data, length, NUMBER_TYPES.length - 1, length, signal);
  await inBlocks(count, 4 * dimensions, { signal }, (start, end) => {
    recoders.forEach((recode, j) => {
      for (let row = start; recode && row < end; row++) {
        data[row * dimensions + j] = recode(data[row * dimensions + j]);
      }
    });
  });
  return { ...records, schema, cells: { data, dimensions, count } };
}

/** Rows with raw values, some of which may have their vectors. */
export type RawRows = Pick<Fields, 'raw' | 'vectors'> & { count: number; schema?: Schema };
