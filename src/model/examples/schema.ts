/** How a model's table was read. It is saved with the model, and applied to every later row. */
import { descriptorOf, lengthOf, valuesOf, type ColumnSpec } from './column-types.js';

export type SchemaColumn = ColumnSpec & {
  name: string;
  /** Its column in the table, counted from 0. */
  position?: number;
};

export interface Schema {
  label: string;
  /** How the table writes the labels that are numbers, where JavaScript would write them otherwise. */
  spellings?: [label: number, text: string][];
  features: SchemaColumn[];
  /** Set if the features are a latitude and then a longitude. */
  places?: true;
  matchCase: boolean;
  missing?: string[];
  missingIn?: Readonly<Record<string, readonly string[]>>;
  /** The columns that make an example's payload. */
  keep?: string[];
  /** The column of sample weights. */
  sampleWeights?: string;
  /** The columns that give an example its group or its time, and how the latter's dates were read. */
  groups?: string;
  time?: string;
  timeDayFirst?: boolean;
  /** The embedder that made the vectors of the raw values, and their length. */
  embedder?: { id: string; length: number };
  /** How many columns the table had, and which was the label, for later tables that have no header. */
  layout?: { width: number; label: number };
}

/** One number of a record: a cell, or an item of a list. It fills `width` columns of the encoded row, from `column` on. */
export interface FeatureSlot {
  name: string;
  column: number;
  width: number;
  /** The table's column that it comes from, if there was a table. */
  source?: SchemaColumn;
  /** The values that it is a code for, if it is one. */
  values?: readonly string[];
  oneHot?: boolean;
  /** For a raw column, its position among a record's raw values. */
  raw?: number;
}

export function isNumber({ oneHot, raw }: FeatureSlot): boolean {
  return !oneHot && raw === undefined;
}

/** Where the features of a record go in its encoded row. */
export interface Encoding {
  features: FeatureSlot[];
  dimensions: number;
  /** Per column of the encoded row. */
  featureOf: Uint32Array;
  oneHot: boolean[];
  hasCategories: boolean;
  /** The features whose values are no numbers. Each has one column, which holds 0. */
  raw: FeatureSlot[];
}

function encodingOfSlots(slots: Omit<FeatureSlot, 'column' | 'width'>[]): Encoding {
  let dimensions = 0;
  const features = slots.map((slot) => {
    const width = slot.oneHot ? slot.values!.length : 1;
    // With the spread first, V8 gives each slot a shape of its own, and loops over them crawl.
    return { width, column: (dimensions += width) - width, ...slot };
  });
  const featureOf = new Uint32Array(dimensions);
  features.forEach(({ column, width }, f) => featureOf.fill(f, column, column + width));
  const oneHot = Array.from(featureOf, (f) => !!features[f].oneHot);
  const raw = features.filter((slot) => slot.raw !== undefined);
  return { features, dimensions, featureOf, oneHot, hasCategories: oneHot.includes(true), raw };
}

const encodings = new WeakMap<Schema, Encoding>();

export function encodingOf(schema: Schema): Encoding {
  if (!encodings.has(schema)) {
    let position = 0;
    const slots = schema.features.flatMap((source) => {
      const { name } = source;
      const { length, codes, raw } = descriptorOf(source);
      return length
        ? Array.from({ length: length(source) }, (_, j) => ({ name: `${name}[${j}]`, source }))
        : { name, source, values: valuesOf(source), oneHot: codes?.oneHot, raw: raw && position++ };
    });
    encodings.set(schema, encodingOfSlots(slots));
  }
  return encodings.get(schema)!;
}

/** Rows of numbers are their own encoding, with the features x1, x2 and so on. */
export function plainEncoding(dimensions: number): Encoding {
  return encodingOfSlots(Array.from({ length: dimensions }, (_, j) => ({ name: `x${j + 1}` })));
}

/** How many numbers a record of this schema is. */
export function recordLength({ features }: Schema): number {
  return features.reduce((sum, column) => sum + lengthOf(column), 0);
}

export const withValues = (spec: ColumnSpec, values: string[]): ColumnSpec =>
  descriptorOf(spec).codes!.withValues(spec, values);

/** The schema with each coded column changed. `slot` is its place in a record. It is the same object if none has changed. */
export function mapCoded(
  schema: Schema,
  change: (spec: ColumnSpec, slot: FeatureSlot, position: number) => ColumnSpec,
): Schema {
  const changed = new Map<SchemaColumn, SchemaColumn>();
  encodingOf(schema).features.forEach((slot, position) => {
    const source = slot.source!;
    const spec = slot.values ? change(source, slot, position) : source;
    if (spec !== source) {
      changed.set(source, { ...spec, name: source.name, position: source.position });
    }
  });
  return changed.size > 0
    ? { ...schema, features: schema.features.map((column) => changed.get(column) ?? column) }
    : schema;
}

/** By place in a record, how many examples have each value of a coded column. */
export type ValueCounts = readonly (ArrayLike<number> | undefined)[];

export const usedValues = ({ values }: FeatureSlot, counts: ArrayLike<number>): string[] =>
  values!.filter((_, code) => counts[code] > 0);

/** With the categories that a fit would list: those in use, sorted. */
export function withUsedCategories(schema: Schema, counts: ValueCounts): Schema {
  return mapCoded(schema, (spec, slot, position) => {
    const values = usedValues(slot, counts[position]!).sort();
    return slot.oneHot ? withValues(spec, values.length > 0 ? values : ['']) : spec;
  });
}
