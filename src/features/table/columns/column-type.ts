/** What a type of column says about itself. Nothing outside this folder goes by a type's name. */
import type { CategoryRules } from '../infer/categories.js';
import type { Column } from '../infer/columns.js';
import type { Guess } from '../infer/types.js';
import type { Findings } from '../messages.js';
import type { Table, TableRecord } from '../table.js';
import type { ColumnSpec } from './columns.js';

/** A column of a training table. `declared` says that its type was given, and `wanted` that it must be a feature. */
export interface TrainingColumn {
  column: Column;
  guess: Guess;
  declared: boolean;
  wanted: boolean;
}

export interface FitContext extends CategoryRules {
  dayFirst?: boolean;
  findings: Findings;
  signal?: AbortSignal;
}

/** A column as the examples hold it. `cells` has its rows end to end, with NaN for a missing value. */
export interface ColumnCells {
  spec: ColumnSpec;
  cells: Float64Array;
  /** Per row, for a type that has them. */
  texts?: string[];
}

export interface ReadContext extends CategoryRules {
  table: Table;
  /** Whether the rows are to be examples, which may bring values that are new. */
  extend: boolean;
  signal?: AbortSignal;
}

/** A column of a later table. `known` marks the values of a coded column that some example has. */
export interface LaterColumn<Spec> {
  spec: Spec;
  index: number;
  known?: ArrayLike<number>;
}

export interface ReadCells extends ColumnCells {
  /** The rows whose cell is there, but means nothing as this type. They are NaN in `cells`. */
  unread: number[];
}

export interface ColumnTypeDescriptor<Spec> {
  /** Reads a training column. Nothing if it has too many values to be a feature. */
  fit?(source: TrainingColumn, context: FitContext): Promise<ColumnCells | undefined>;
  /** Finishes all the training columns of this type together. */
  finishFit?(fitted: [Column, ColumnCells][], context: FitContext): Promise<void>;
  /** Reads all of a later table's columns of this type. */
  read(columns: LaterColumn<Spec>[], context: ReadContext): Promise<ReadCells[]>;
  /** The error for a cell that `read` left unread. Without it, such a cell counts as missing. */
  refuse?(spec: Spec, table: Table, row: number, index: number): Error;
  /** A known value as a record would give it, unless that is its text. */
  show?(spec: Spec, cells: ArrayLike<number>): TableRecord[string];
  /** Checks a spec from a saved file. */
  isValid(spec: Spec): boolean;
  /** How many numbers a cell is, if it is a list of them. */
  length?(spec: Spec): number;
  /** For a column whose cells are codes: the values that they stand for. */
  values?(spec: Spec): readonly string[];
  /** Set if each of those values gets a 0/1 column. */
  oneHot?: true;
  /** Set if a cell stands for a text, which is among the record's fields. */
  hasText?: true;
  /** What `describe` says of it, beyond its numbers. */
  describe?(spec: Spec): { date?: true; levels?: string[] };
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** A `read` for a type whose columns have no bearing on each other. */
export function oneByOne<Spec>(
  read: (column: LaterColumn<Spec>, context: ReadContext) => Promise<ReadCells>,
): ColumnTypeDescriptor<Spec>['read'] {
  return async (columns, context) => {
    const results: ReadCells[] = [];
    for (const column of columns) results.push(await read(column, context));
    return results;
  };
}
