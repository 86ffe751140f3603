/** What the model needs to know of a type of column. Features bring the types. */
import type { Warning } from '../../base/error.js';
import { hashText } from '../../base/hash.js';
import type { Lazy } from '../../base/lazy.js';
import { MAX_TEXT_LENGTH } from '../../base/limits.js';
import type { RawFeature } from '../inspection.js';
import type { Requested } from '../options.js';
import { SEAMS, type ColumnSpecs } from '../seams.js';
import type { Examples } from './examples.js';
import { encodingOf, type FeatureSlot, type Schema } from './schema.js';

export type ColumnSpec = ColumnSpecs[keyof ColumnSpecs];

export interface ColumnTypeDescriptor<Spec> {
  /** Checks a spec from a saved file. */
  isValid(spec: Spec, schema: Schema): boolean;
  /** How many numbers a cell is, if it is a list of them. */
  length?(spec: Spec): number;
  /** For a column whose cells are codes into a list of values. */
  codes?: {
    values(spec: Spec): readonly string[];
    withValues(spec: Spec, values: string[]): Spec;
    /** `retyped` gives the spec that a fit would give a column with these values, or the same object. */
    load: Lazy<{ retyped(spec: Spec, used: readonly string[]): ColumnSpec }>;
    /** Set if each value gets a 0/1 column. */
    oneHot?: true;
  };
  /** For a column whose values are no numbers. `kind` is what `describe` calls it. */
  raw?: { kind: RawFeature['kind']; load: Lazy<RawType> };
  /** What `describe` says of it, beyond its numbers. */
  describe?(spec: Spec): { date?: true; levels?: string[] };
  /** Set if it is a model's only column, and its values bring their schema with them. */
  standsAlone?: true;
  /** The defaults of a model that is such a column alone, and those that the element adds where all are of this type. */
  defaults?: Partial<Requested>;
  shownDefaults?: Partial<Requested>;
}

/**
 * Owns the values of a raw column. The model keeps each as a string that it never reads, in the field `raw`,
 * and an empty one is missing. The cell is a digest of it, so that equal records have equal cells.
 */
export interface RawType {
  /** Checks and copies the values that come along with `count` rows of numbers, as `encode` gives them. */
  readGiven(given: unknown, count: number, columns: readonly string[]): string[][];
  /** The error for input that is not of this type. */
  refusal(column: string): Error;
  /** Whether an embedder takes the values themselves. If not, they are read along with their vectors. */
  embeddable: boolean;
  /** What two values must share to be copies, if that is less than all. `embedded` says that an embedder reads them. */
  essenceOf?(value: string, embedded: boolean): string;
  /** Gives what tells whether one of the `sets` of copies among the examples recurs in the world. Without it, none does. */
  recurrenceTest?(sets: number[][], examples: Examples): (rows: number[]) => boolean;
  /** The built-in way to turn values into coordinates, where they have no vectors. */
  encoderFor?(examples: Examples, signal?: AbortSignal): Promise<RawEncoder>;
}

export interface RawEncoder {
  width: number;
  /** About as many numbers as one of these rows takes the time of. */
  costOf(rows?: readonly string[][]): number;
  /** Adds a value's coordinates to zeros. Gives the length that they leave of a unit vector. What only a `heldOut` example has counts as unknown. */
  write(value: string, position: number, out: Float64Array, heldOut?: boolean): number;
  /** What is doubtful about a query's value in this column. */
  warningsOf(value: string, slot: FeatureSlot): Warning[];
}

export function descriptorOf({ type }: Pick<ColumnSpec, 'type'>): ColumnTypeDescriptor<ColumnSpec> {
  return SEAMS.columnTypes[type] as ColumnTypeDescriptor<ColumnSpec>;
}

/** The type of a schema's raw columns, which are all of one. Nothing if it has none. */
export function rawTypeOf(schema?: Schema, signal?: AbortSignal): Promise<RawType> | undefined {
  const source = schema && encodingOf(schema).raw[0]?.source;
  return source && descriptorOf(source).raw!.load(signal);
}

/** The cell of a raw value: a whole number of 53 bits, or NaN for a missing one. */
export function digestOf(value: string): number {
  return value ? (hashText(1, value) >>> 11) * 2 ** 32 + (hashText(2, value) >>> 0) : NaN;
}

/** The type of a column that is the schema's only one by nature, if it has such a column. */
export function loneTypeOf(schema?: Schema): ColumnTypeDescriptor<ColumnSpec> | undefined {
  const type = schema && descriptorOf(schema.features[0]);
  return type?.standsAlone && type;
}

/** The values that a column's codes stand for, if it has codes. */
export function valuesOf(spec: ColumnSpec): readonly string[] | undefined {
  return descriptorOf(spec).codes?.values(spec);
}

/** How many numbers a cell of the column is. */
export function lengthOf(spec: ColumnSpec): number {
  return descriptorOf(spec).length?.(spec) ?? 1;
}

export function nearestCode(cell: number, values: number): number {
  return Math.min(values - 1, Math.max(0, Math.round(cell)));
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function isWordsByColumn(value: unknown): boolean {
  return (
    typeof value === 'object' &&
    !!value &&
    !Array.isArray(value) &&
    Object.values(value).every(isTextList)
  );
}

export const isRawValue = (value: unknown): boolean =>
  typeof value === 'string' && value.length <= MAX_TEXT_LENGTH;
