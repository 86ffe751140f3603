/**
 * What is known of each example beside its cells. Selecting, adding, undo, the model file and the store
 * carry whatever is declared here, without naming it.
 */
import { MAX_MAGNITUDE, MAX_SAMPLE_WEIGHT } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { isLabel } from '../label.js';

/** Per row, a JSON text if it has one. */
export type JsonTexts = (string | undefined)[];

export const NO_ROW = 2 ** 32 - 1;

export const ADDED = 2;

/** One entry per row, perhaps with spare room after the last. A field that no row has is absent. */
export interface Fields {
  /** Ascending. Records get them when they become examples. */
  id?: Uint32Array;
  /** A position in the records' `labels`. */
  label: Uint32Array;
  /** Multiplies the example's vote. */
  weight?: Float64Array;
  /** Its index in the table that was fitted. */
  sourceRow?: Uint32Array;
  /** 1 if it was relabelled, or `ADDED` if it came among few. Either may be a correction. */
  taught?: Uint8Array;
  payload?: JsonTexts;
  /** For a row of numbers whose category columns are not one-hot: `[feature, category, value]` for each that is not 0. */
  mixture?: JsonTexts;
  /** What it was added with, such as a recording. A group is held out together. */
  group?: JsonTexts;
  /** When it happened, in any unit. Later rows are predicted from earlier ones, and one that has none counts as the latest. */
  time?: Float64Array;
  /** One value for each raw column, which only the column's type can read. */
  raw?: string[][];
  /** What the schema's embedder makes of each of those. A row may lack them until they are needed. */
  vectors?: (Float32Array[] | undefined)[];
  /** The cells of an added record that are no features, such as its name or its group. */
  otherCells?: (Readonly<Record<string, unknown>> | undefined)[];
}

export type FieldName = keyof Fields;

export interface FieldDescriptor {
  /** Without it, the entries are any values in a plain array. */
  type?: Uint8ArrayConstructor | Uint32ArrayConstructor | Float64ArrayConstructor;
  /** The entry of a row that has none. */
  absent?: number;
  /** Checks an entry from a saved file. */
  isValid?(entry: never): boolean;
  /** Its name in a model file and in a store, where that is another. */
  storedAs?: string;
  /** Set for one that is never saved or stored, as the user did not ask to keep it. */
  transient?: true;
}

export const isSampleWeight = (value: unknown): boolean =>
  typeof value === 'number' && value >= 0 && value <= MAX_SAMPLE_WEIGHT;

export const FIELDS: Record<FieldName, FieldDescriptor> = {
  id: { type: Uint32Array },
  label: { type: Uint32Array },
  weight: { type: Float64Array, absent: 1, isValid: isSampleWeight },
  sourceRow: { type: Uint32Array, absent: NO_ROW },
  taught: { type: Uint8Array },
  payload: {},
  mixture: {
    isValid: (entries: unknown[][]) =>
      entries.every(([, , value]) => typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE),
  },
  group: { isValid: isLabel },
  time: { type: Float64Array, absent: Infinity, isValid: (time: number) => time > -Infinity },
  raw: { storedAs: 'texts' },
  vectors: {},
  otherCells: { transient: true },
};

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];

export type Entries = { [row: number]: unknown; length: number };

export function blank(name: FieldName, count: number): Entries {
  const { type, absent } = FIELDS[name];
  return type ? new type(count).fill(absent ?? 0) : new Array(count).fill(undefined);
}

export const namesIn = (...all: Fields[]): FieldName[] =>
  FIELD_NAMES.filter((name) => all.some((fields) => fields[name]));

export async function pickFields(
  fields: Fields,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Fields> {
  const picked: Partial<Record<FieldName, Entries>> = {};
  for (const name of namesIn(fields)) {
    const [from, to] = [fields[name]!, (picked[name] = blank(name, rows.length))];
    await inBlocks(rows.length, 2, { signal }, (start, end) => {
      for (let i = start; i < end; i++) to[i] = from[rows[i]];
    });
  }
  return picked as Fields;
}

/** Those that are saved and stored, with no spare room. */
export function lastingFields(fields: Fields, count: number): Fields {
  const names = namesIn(fields).filter((name) => !FIELDS[name].transient);
  return Object.fromEntries(
    names.map((name) => [name, fields[name]!.slice(0, count)]),
  ) as unknown as Fields;
}

export function textLength(texts: JsonTexts | undefined, count: number): number {
  let length = 0;
  for (let row = 0; texts && row < count; row++) length += texts[row]?.length ?? 0;
  return length;
}

export const storedName = (name: FieldName): string => FIELDS[name].storedAs ?? name;

/** Squares of float32 numbers up to this, summed over a vector, stay finite. */
const MAX_VECTOR_VALUE = 1e15;

export const isVectorValue = (value: unknown): boolean =>
  typeof value === 'number' && Math.abs(value) <= MAX_VECTOR_VALUE;
