/** The types of feature column. */
import { category, ordinal, type CategorySpec, type OrdinalSpec } from './category.js';
import type { ColumnTypeDescriptor } from './column-type.js';
import { date, type DateSpec } from './date.js';
import { number, type NumberSpec } from './number.js';
import { text, type TextSpec } from './text.js';
import { vector, type VectorSpec } from './vector.js';
import { picture, type PictureSpec } from '../../pictures/column.js';

export const COLUMNS = { number, ordinal, date, vector, category, text, picture };

/** A column's type, with what it takes to read later cells as the first were. */
export type ColumnSpec =
  NumberSpec | OrdinalSpec | DateSpec | VectorSpec | CategorySpec | TextSpec | PictureSpec;

export function descriptorOf({ type }: Pick<ColumnSpec, 'type'>): ColumnTypeDescriptor<ColumnSpec> {
  return COLUMNS[type];
}

/** The values that a column's codes stand for, if it has codes. */
export function valuesOf(spec: ColumnSpec): readonly string[] | undefined {
  return descriptorOf(spec).values?.(spec);
}

/** How many numbers a cell of the column is. */
export function lengthOf(spec: ColumnSpec): number {
  return descriptorOf(spec).length?.(spec) ?? 1;
}
