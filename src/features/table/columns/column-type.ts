/** How a type of column is read from a table's cells. */
import type { CellPlace } from '../../../base/wording.js';
import type { ColumnSpec } from '../../../model/examples/column-types.js';
import type { CategoryRules } from '../infer/categories.js';
import type { Column } from '../infer/columns.js';
import type { Guess } from '../infer/types.js';
import { doubtOf, type Findings } from '../messages.js';
import { note } from '../notes.js';
import type { Table } from '../table.js';

/** A column of a training table. `declared` says that its type was given, and `wanted` that it must be a feature. */
interface TrainingColumn {
  column: Column;
  guess: Guess;
  declared: boolean;
  wanted: boolean;
}

export interface FitContext extends CategoryRules {
  dayFirst?: boolean;
  findings: Findings;
}

/** A column as the examples hold it. `cells` has its rows end to end, with NaN for a missing value. */
export interface ColumnCells {
  spec: ColumnSpec;
  cells: Float64Array;
  /** Per row, for a raw column. */
  raw?: string[];
}

export interface ReadContext extends CategoryRules {
  table: Table;
  /** Whether the rows are to be examples, which may bring values that are new. */
  extend: boolean;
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

export interface ColumnParser {
  /** Reads a training column. Nothing if it has too many values to be a feature. */
  fit(source: TrainingColumn, context: FitContext): Promise<ColumnCells | undefined>;
}

export interface ColumnReader<Spec> {
  /** Reads all of a later table's columns of this type. */
  read(columns: LaterColumn<Spec>[], context: ReadContext): Promise<ReadCells[]>;
  /** The error for a cell that `read` left unread. Without it, such a cell counts as missing. */
  refuse?(cell: CellPlace, spec: Spec): Error;
}

/** A `read` for a type whose columns have no bearing on each other. */
export function oneByOne<Spec>(
  read: (column: LaterColumn<Spec>, context: ReadContext) => Promise<ReadCells>,
): ColumnReader<Spec>['read'] {
  return async (columns, context) => {
    const results: ReadCells[] = [];
    for (const column of columns) results.push(await read(column, context));
    return results;
  };
}

/** Says how many numbers of a training column are missing. Of lists of `length` numbers, the first tells. */
export function reportMissing(
  name: string,
  cells: Float64Array,
  findings: Findings,
  length = 1,
): void {
  let [sum, count] = [0, 0];
  for (let i = 0; i < cells.length; i += length) {
    if (Number.isNaN(cells[i])) continue;
    sum += cells[i];
    count++;
  }
  const missing = cells.length / length - count;
  if (missing > 0) findings.notes.push(note('filled', name, missing, sum / count || 0));
  if (missing > count) findings.warnings.push(doubtOf('mostlyMissing', { column: name }));
}
