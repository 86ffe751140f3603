/** What makes a model or an answer doubtful. Unlike a note, a warning is shown beside the result. */
import { counted, quote } from './quote.js';
import { word, type Message } from './message.js';
import type { Note } from '../../features/table/notes.js';

export interface AboutColumn {
  column: string;
}

export interface AboutCells extends AboutColumn {
  /** The first such cell. */
  text: string;
  count: number;
}

export const WARNING_TEXTS = {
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
  otherSheets: ({ sheet, count }: { sheet: string; count: number }) =>
    `The sheet ${quote(sheet)} is read. There is a table in ${counted(count, 'other sheet')} too.`,
  partOfGrid: ({ range, outside }: { range: string; outside: string }) =>
    `Only the block ${range} is read as the table. There is more outside it, such as at ${outside}.`,
  hiddenCells: ({ rows, columns }: { rows: number; columns: number }) =>
    `What is hidden or filtered out is not read: ${[rows > 0 && counted(rows, 'row'), columns > 0 && counted(columns, 'column')].filter(Boolean).join(' and ')}.`,
  oldWorkbook: () =>
    'An .xls file is read with its hidden rows and without its number formats, so 88% is 0.88. Save it as .xlsx to have it read as it shows.',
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

  smallClass: ({ label, count, k }: { label: string | number; count: number; k: number }) =>
    `The class ${quote(label)} has only ${counted(count, 'example')}, so at k = ${k} it is outvoted even where it is nearest. Add more, lower k or weigh votes by distance.`,
  scalingWouldHelp: () =>
    'The features are not scaled, so that maxDistance is in their own units, but a scaling would predict clearly better.',
  unknownValue: ({ column, text }: AboutColumn & { text: string }) =>
    `No example has ${quote(text)} in ${quote(column)}, so it counts as missing.`,
  likelyLeak: ({ column }: AboutColumn) =>
    `${quote(column)} alone all but gives the label away. If it is not known beforehand, the score means nothing.`,
  outlier: ({ column, text }: AboutColumn & { text: string; value: number }) =>
    `In ${quote(column)}, ${quote(text)} dwarfs the other values. It may stand for a missing one.`,
  outOfRange: ({ column, above }: AboutColumn & { above: boolean }) =>
    `${quote(column)} is far ${above ? 'above' : 'below'} that of every example, so they say little about this row.`,
  unlikeExamples: () => 'This row is unlike the examples, so it gets no prediction.',
  tooFewForCoverage: ({ coverage, needed }: { coverage: number; needed: number }) =>
    `It takes ${counted(needed, 'example')} to promise a coverage of ${Number((100 * coverage).toPrecision(6))}%, so nothing is ruled out.`,
  notCalibrated: () =>
    'Calibration was cancelled, so nothing is ruled out and no row is called unknown.',
  unknownWords: ({ column }: AboutColumn) =>
    `The model knows hardly any of the words in ${quote(column)}, so they say little.`,
  columnWouldHelp: ({ column }: AboutColumn & { type: string }) =>
    `${quote(column)} is left out, but the predictions would be clearly better with it.`,
  missingValues: ({ column, count }: AboutColumn & { count: number }) =>
    `There is no value for ${quote(column)}${count > 1 ? ` and ${counted(count - 1, 'more feature')}` : ''}.`,
  noValues: () => 'This row has no value for any feature, so its prediction says nothing about it.',
};

export type WarningTexts = typeof WARNING_TEXTS;

export type Warning = Message<WarningTexts> & { message: string };

export function warning<Code extends keyof WarningTexts>(
  code: Code,
  ...[values]: Parameters<WarningTexts[Code]>
): Warning {
  const facts = { code, values: values ?? {} };
  return { ...facts, message: word(facts, WARNING_TEXTS) } as Warning;
}

/** What has been decided about a table so far. */
export interface Findings {
  notes: Note[];
  warnings: Warning[];
}
