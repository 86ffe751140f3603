/** Tables: records by column name, lists of strings, and the types of column whose values become numbers. */
import { lazy } from '../../base/lazy.js';
import { MAX_DIMENSIONS } from '../../base/limits.js';
import { isTextList, type ColumnTypeDescriptor } from '../../model/examples/column-types.js';
import { hasRawColumns, type Examples } from '../../model/examples/examples.js';
import { isList } from '../../model/input/read-rows.js';
import type { ModelPlugin } from '../../model/seams.js';
import type { DecimalMark, Table, TableRecord } from './table.js';

export interface NumberSpec {
  type: 'number';
  unit?: string;
  /** Set if the table showed which it has. */
  decimal?: DecimalMark;
  /** Set if its values are 0 and 1, so that a later row may say yes or no. */
  binary?: boolean;
  /** Where amounts have marks such as DR and CR, the side that is negative. */
  minus?: 'debit' | 'credit';
  /** Set for a column of money out or money in. */
  emptyIsZero?: true;
}

export interface CategorySpec {
  type: 'category';
  /** Sorted. A removal takes none away, so that a row of numbers keeps its meaning. */
  categories: string[];
  /** Set unless the type was declared. Such a column is ordinal whenever its values are the steps of a scale. */
  guessed?: true;
}

export interface OrdinalSpec {
  type: 'ordinal';
  /** From lowest to highest. A cell that came as a number may lie between two. */
  levels: string[];
}

/** A cell is days since 1970. */
export interface DateSpec {
  type: 'date';
  dayFirst?: boolean;
}

/** A cell is a list of numbers, such as an embedding. */
export interface VectorSpec {
  type: 'vector';
  length: number;
}

export const DAY_MS = 86_400_000;

/** One text, or a list of them. It stands for a table of one text column. */
export type Texts = string | readonly (string | null)[];

declare module '../../model/seams.js' {
  interface Inputs {
    table: Texts | Table | TableRecord | readonly TableRecord[];
  }
  interface ColumnSpecs {
    table: NumberSpec | OrdinalSpec | DateSpec | VectorSpec | CategorySpec;
  }
}

export const loadTables = lazy(() => import('./fit.js'));

const loadCategories = lazy(() => import('./columns/category.js'));

const numberType: ColumnTypeDescriptor<NumberSpec> = {
  isValid: ({ unit = '', decimal }) =>
    typeof unit === 'string' && [undefined, '.', ','].includes(decimal),
};

const ordinalType: ColumnTypeDescriptor<OrdinalSpec> = {
  isValid: ({ levels }) => isTextList(levels) && levels.length > 0,
  codes: {
    values: ({ levels }) => levels,
    withValues: (spec, levels) => ({ ...spec, levels }),
    load: loadCategories,
  },
  describe: ({ levels }) => ({ levels: [...levels] }),
};

const dateType: ColumnTypeDescriptor<DateSpec> = {
  isValid: ({ dayFirst = false }) => typeof dayFirst === 'boolean',
  describe: () => ({ date: true }),
};

const vectorType: ColumnTypeDescriptor<VectorSpec> = {
  isValid: ({ length }) => Number.isInteger(length) && length > 0 && length <= MAX_DIMENSIONS,
  length: ({ length }) => length,
};

const categoryType: ColumnTypeDescriptor<CategorySpec> = {
  isValid: ({ categories }) => isTextList(categories) && categories.length > 0,
  codes: {
    values: ({ categories }) => categories,
    withValues: (spec, categories) => ({ ...spec, categories }),
    load: loadCategories,
    oneHot: true,
  },
};

/** Whether a list is one of texts, some of which may be missing. */
export function isListOfStrings(list: unknown): list is (string | null | undefined)[] {
  return (
    Array.isArray(list) &&
    typeof list.find((item) => item !== null && item !== undefined) === 'string'
  );
}

export const areStrings = (input: unknown): boolean =>
  typeof input === 'string' || isListOfStrings(input);

/** `{ data, dimensions }` is rows end to end, unless the model has a feature that is called `data`. */
function isRecord(value: unknown, { schema }: Examples): value is TableRecord {
  if (typeof value !== 'object' || value === null || isList(value)) return false;
  const flat = 'data' in value && isList(value.data);
  return (
    !flat || (!('dimensions' in value) && !!schema?.features.some(({ name }) => name === 'data'))
  );
}

function accepts(input: unknown, examples: Examples, adding: boolean): boolean {
  return areStrings(input)
    ? (adding && examples.dimensions === 0) || hasRawColumns(examples)
    : isRecord(Array.isArray(input) ? input[0] : input, examples);
}

export const table: ModelPlugin = {
  readers: [{ accepts, load: lazy(() => import('./read-input.js')) }],
  columnTypes: {
    number: numberType,
    ordinal: ordinalType,
    date: dateType,
    vector: vectorType,
    category: categoryType,
  },
};
