/** What is wrong or doubtful in a table. */
import { errorMaker, ofKind, warningMaker, type Warning } from '../../base/error.js';
import {
  cite,
  counted,
  listed,
  quote,
  type AboutColumn,
  type CellPlace,
  type Place,
} from '../../base/wording.js';
import type { Note } from './notes.js';

/** A cell that is not of its column's type. `length` is that of the column's vectors. */
export interface StrayCell extends CellPlace {
  type: 'number' | 'date' | 'vector';
  length?: number;
}

const FOREIGN_FILES = {
  zip: 'a ZIP archive, or a spreadsheet of another kind than .xlsx. Unpack it, or save the sheet as .xlsx or CSV.',
  xls: 'a password-protected Excel workbook, one from before 1997, or another Office document. Save the sheet as .xlsx with no password, or as CSV.',
  pdf: 'a PDF document, not a table. Export the data as CSV.',
  binary:
    'binary, and no table of a kind that can be read here. Export the data as CSV, .xlsx or Parquet.',
  model: 'a saved model, not a table. Open it with load.',
  markup:
    'an HTML or XML page, not a table. It may be an error or sign-in page: check that the address leads to the raw file.',
};

export type ForeignFormat = keyof typeof FOREIGN_FILES;

export const expectedCell = ({ type, length }: StrayCell): string =>
  type !== 'vector' ? `a ${type}` : `a list of ${length ? counted(length, 'number') : 'numbers'}`;

export interface AboutCells extends AboutColumn {
  /** The first such cell. */
  text: string;
  count: number;
}

/** What has been decided about a table so far. */
export interface Findings {
  notes: Note[];
  warnings: Warning[];
}

const ERRORS = {
  ...ofKind(TypeError, {
    invalidText: ({ row, value }: { row: number; value: unknown }) =>
      `Row ${row} is ${quote(value)}; expected a string, as the others are texts.`,
    invalidTableSource: ({ value }: { value: unknown }) =>
      `The table is ${quote(value)}; expected text, bytes, a Blob or an array of records.`,
    wordInExamples: (cell: StrayCell) =>
      `${cite(cell)}; expected ${expectedCell(cell)}. Correct it, list it under missingIn, or give the column another type under columns.`,
    cutVector: (cell: CellPlace) =>
      `${cite(cell)}, a list that NumPy cut short when it was written. Save the lists whole, with tolist() or as Parquet.`,
    wordInQueries: (cell: StrayCell) =>
      `${cite(cell)}; expected ${expectedCell(cell)}. Correct it, or leave it empty.`,
    wrongUnit: (cell: CellPlace & { expected?: string }) =>
      `${cite(cell)}; expected a number ${cell.expected ? `in ${quote(cell.expected)}` : 'with no unit'}, as in the examples.`,
    invalidRecord: ({ position, value }: { position: number; value: unknown }) =>
      `Record ${position} is ${quote(value)}; expected an object with a value per column.`,
    foreignFile: ({ format }: { format: ForeignFormat }) => `The file is ${FOREIGN_FILES[format]}`,
    wrongEncoding: ({ encoding, hasNul }: { encoding: string; hasNul: boolean }) =>
      `The file is not ${encoding.toUpperCase()} text: ${hasNul ? 'it holds NUL characters' : 'some of its bytes are not valid'}. Save it as CSV (UTF-8), or set encoding to the one it has, such as "windows-1252", "gbk" or "utf-16le".`,
    nestedTooDeeply: () => 'A value is nested too deeply to be a cell, or holds itself.',
  }),
  ...ofKind(RangeError, {
    ambiguousColumns: ({
      label,
      position,
      features,
    }: {
      label: string;
      position: number;
      features: number;
    }) =>
      `The table has no header, and one column more than the ${counted(features, 'feature')}. That could be the last, or column ${position}, where the examples had ${quote(label)}. Add a header, or leave that column out.`,
    invalidWeightCell: (cell: CellPlace & { limit: number }) =>
      `${cite(cell)}; expected a sample weight from 0 to ${cell.limit}.`,
    missingPlace: (cell: CellPlace) =>
      `${cite(cell)}; expected degrees, as an example of a place needs both coordinates.`,
    unknownColumn: ({ column, columns }: { column: string; columns: readonly string[] }) =>
      `There is no column ${quote(column)}; the columns are ${listed(columns)}.`,
    emptyTable: () => 'The table is empty; expected a header and rows, or at least one record.',
    onlyHeader: () => 'The table has a header but no rows, so there are no examples.',
    oneColumn: ({ column }: { column: string }) =>
      `The table has only the column ${quote(column)}; expected a label and at least one feature, separated by commas, semicolons or tabs.`,
    noLabels: ({ column }: { column: string }) =>
      `No row has a label in column ${quote(column)}, so there are no examples.`,
    labelAsFeature: ({ column }: { column: string }) =>
      `The column ${quote(column)} is the label, so it cannot be a feature too.`,
    noFeatures: ({ ignored }: { ignored: readonly string[] }) =>
      `No column is left to be a feature once row numbers, identifiers, names, dates and empty columns are left out: ${listed(ignored)}. Give those to use a type under columns.`,
    wrongCellCount: (row: Place & { cells: number; expected: number; hasHeader: boolean }) =>
      `${row.unit} ${row.position} has ${counted(row.cells, 'cell')}; expected ${row.expected}, as in the ${row.hasHeader ? 'header' : 'first row'}. Look for a missing separator, or for one inside a cell that has no quotes.`,
    cellTooLarge: (cell: CellPlace & { limit: number }) =>
      `${cite(cell)}, which is too large for float64 distances; expected at most ${cell.limit} in size.`,
    ambiguousNumber: (cell: CellPlace & { asDecimal: number; asGrouped: number }) =>
      `${cite(cell)}, which could be ${cell.asDecimal} or ${cell.asGrouped}. Set decimal to "." or "," to say which is the decimal mark.`,
    ambiguousDate: (cell: CellPlace) =>
      `${cite(cell)}, in which the day or the month could come first. Set dayFirst to say which.`,
    noKnownValues: ({
      column,
      text,
      known,
    }: {
      column: string;
      text: string;
      known: readonly string[];
    }) =>
      `No value in column ${quote(column)} is one that the examples have: it has ${quote(text)}, and they have ${listed(known)}.`,
    recordsDiffer: ({ records, keys }: { records: number; keys: number }) =>
      `The first ${counted(records, 'record')} have ${counted(keys, 'different key')}, so they are no table; expected the same keys in each.`,
  }),
  ...ofKind(SyntaxError, {
    unclosedQuote: ({ line }: { line: number }) =>
      `Line ${line} has a quote that is not closed. Close it, double a quote that is part of the text, or set quotes to false.`,
  }),
};

const WARNINGS = {
  guessedLabel: ({ column, last }: AboutColumn & { last: string }) =>
    `${quote(column)} is taken for the label, but it may be the last column, ${quote(last)}.`,
  otherLabel: ({ column, other }: AboutColumn & { other: string }) =>
    `${quote(column)} is taken for the label, but it may be ${quote(other)}.`,
  manyClasses: ({ column, count }: AboutColumn & { count: number }) =>
    `${quote(column)} has ${counted(count, 'different value')}, so it may be a measurement and not a class.`,
  oneClass: ({ column }: AboutColumn) =>
    `Every label in ${quote(column)} is the same, so it may be the wrong column.`,
  labelsMissing: ({ text, count }: AboutCells) =>
    `${quote(text)} is taken for a missing label and not for a class, in ${counted(count, 'row')}.`,
  missingWordKept: ({ column, text }: AboutColumn & { text: string }) =>
    `In ${quote(column)}, ${quote(text)} is taken for a code like the others, and not for a missing value.`,
  numbersAsHeader: () => 'The first row is taken for a header, though it holds numbers.',
  headerAsData: () =>
    'The first row is taken for data, though it is unlike the rest and may be a header.',
  partOfGrid: ({ range, outside }: { range: string; outside: string }) =>
    `Only the block ${range} is read as the table. There is more outside it, such as at ${outside}.`,
  hiddenCells: ({ rows, columns }: { rows: number; columns: number }) =>
    `What is hidden or filtered out is not read: ${[rows > 0 && counted(rows, 'row'), columns > 0 && counted(columns, 'column')].filter(Boolean).join(' and ')}.`,
  likelyWorking: ({ column }: AboutColumn) =>
    `${quote(column)} looks like the working for one query, so it is left out.`,
  noPlace: ({ count }: { count: number }) =>
    `Left out ${counted(count, 'row')} with no latitude or no longitude.`,
  totalsSkipped: ({ text, count }: Omit<AboutCells, 'column'>) =>
    `${counted(count, 'row')} with a label, such as ${quote(text)}, seemed to be totals and are not trained on.`,
  likelyIdentifiers: ({ column }: AboutColumn) =>
    `${quote(column)} looks like identifiers, so it is left out.`,
  placeholders: ({ column, text, count }: AboutCells) =>
    `In ${quote(column)}, ${quote(text)} is taken for a missing number (${counted(count, 'such cell')}).`,
  inexactNumbers: ({ column, text, count, value }: AboutCells & { value: number }) =>
    `In ${quote(column)}, ${quote(text)} is read as ${value} (${counted(count, 'inexact cell')}).`,
  unitAssumed: ({ column, text, unit }: AboutColumn & { text: string; unit: string }) =>
    `In ${quote(column)}, ${quote(text)} has no unit, and is taken to be in ${quote(unit)}.`,
  decimalAssumed: ({ column, text, value }: AboutColumn & { text: string; value: number }) =>
    `In ${quote(column)}, ${quote(text)} is read as ${value}, though its mark could also group digits.`,
  mostlyMissing: ({ column }: AboutColumn) =>
    `Most values of ${quote(column)} are missing, and are filled in.`,
  numbersAsText: ({ column, text }: AboutColumn & { text: string }) =>
    `${quote(column)} has numbers, but also values such as ${quote(text)}, so it is read as categories.`,
  unknownValue: ({ column, text }: AboutColumn & { text: string }) =>
    `No example has ${quote(text)} in ${quote(column)}, so it counts as missing.`,
  likelyLeak: ({ column }: AboutColumn) =>
    `${quote(column)} alone all but gives the label away. If it is not known beforehand, the score means nothing.`,
  outlier: ({ column, text }: AboutColumn & { text: string; value: number }) =>
    `In ${quote(column)}, ${quote(text)} dwarfs the other values. It may stand for a missing one.`,
  missingValues: ({ column, count }: AboutColumn & { count: number }) =>
    `There is no value for ${quote(column)}${count > 1 ? ` and ${counted(count - 1, 'more feature')}` : ''}.`,
  noValues: () => 'This row has no value for any feature, so its prediction says nothing about it.',
};

export const tableError = errorMaker(ERRORS);
export const tableWarning = warningMaker(WARNINGS);

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
  interface WarningTexts extends Readonly<typeof WARNINGS> {}
}
