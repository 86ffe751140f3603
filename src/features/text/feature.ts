/** The texts of records. Each row has a list of them, with one for each text column, which is empty where it is missing. */
import { MAX_TEXT_LENGTH } from '../../base/limits.js';
import type { Matrix } from '../../base/matrix.js';
import type { Fields } from '../../model/examples/fields.js';
import type { Schema } from '../../model/examples/schema.js';
import { modelError } from '../../model/messages.js';
import { isTextList, type ColumnCells } from '../table/columns/column-type.js';
import { TEXT_COLUMN } from '../table/readers/records.js';
import { textError } from './messages.js';

/** Encoded rows. A text's column holds 0, as its numbers follow from the text, or are the embedder's vector. */
export type FeatureRows = Matrix & Pick<Fields, 'texts' | 'vectors'>;

/** Nothing if none of the columns has texts. */
export function joinTexts(columns: ColumnCells[]): Fields['texts'] {
  const lists = columns.flatMap(({ texts }) => (texts ? [texts] : []));
  return lists[0]?.map((_, row) => lists.map((texts) => texts[row]));
}

/** That of a list of strings. */
export function schemaOfStrings(): Schema {
  return { label: '', features: [{ name: TEXT_COLUMN, type: 'text' }], matchCase: false };
}

export function areTexts(texts: unknown, columns: number): boolean {
  return (
    isTextList(texts) &&
    texts.length === columns &&
    texts.every(({ length }) => length <= MAX_TEXT_LENGTH)
  );
}

/** Rows of numbers have no room for a text, so under a schema with one they must bring it along, as `encode` gives it. */
export function withGivenTexts(
  rows: Matrix,
  given: object,
  columns: readonly string[],
): FeatureRows {
  const { texts, vectors } = given as FeatureRows;
  if (columns.length === 0 && texts) throw modelError('noColumnNames');
  if (columns.length === 0) return rows;
  if (rows.count === 0) return { ...rows, texts: [] };
  if (texts?.length !== rows.count || !texts.every((each) => areTexts(each, columns.length))) {
    const long = Array.isArray(texts)
      ? texts.flat().find((text) => text?.length > MAX_TEXT_LENGTH)
      : undefined;
    if (long === undefined) throw textError('textNeeded', { column: columns[0] });
    const cell = {
      unit: 'Row',
      position: texts!.findIndex((each) => each.includes(long)) + 1,
      column: columns[texts!.flat().indexOf(long) % columns.length],
      text: long.slice(0, 100),
    } as const;
    throw textError('textTooLong', { ...cell, length: long.length, limit: MAX_TEXT_LENGTH });
  }
  return { ...rows, texts: texts.map((each) => each.map((text) => text.trim())), vectors };
}
