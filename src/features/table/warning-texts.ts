/** The words of what is doubtful in a table. They load with the first doubt. */
import { warningMaker, type Warning } from '../../base/error.js';
import { counted, quote, word, type AboutColumn } from '../../base/wording.js';
import type { Doubt } from './messages.js';

export interface AboutCells extends AboutColumn {
  /** The first such cell. */
  text: string;
  count: number;
}

export const WARNINGS = {
  guessedLabel: ({ column, last }: AboutColumn & { last: string }) =>
    `${quote(column)} is taken for the label, but it may be the last column, ${quote(last)}.`,
  otherLabel: ({ column, other }: AboutColumn & { other: string }) =>
    `${quote(column)} is taken for the label, but it may be ${quote(other)}.`,
  manyClasses: ({ column, count }: AboutColumn & { count: number }) =>
    `${quote(column)} has ${counted(count, 'different value')}, so it may be a measurement and not a class.`,
  labelIsTags: ({ column, text, count }: AboutCells) =>
    `The cells of ${quote(column)} are lists, such as ${quote(text)}, of ${counted(count, 'tag')}. Each different list is taken for one class.`,
  fewLabels: ({ column, count }: AboutColumn & { count: number }) =>
    `${quote(column)} is taken for the label, but it has a value in only ${counted(count, 'row')}.`,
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
  mixedCurrencies: ({ column, units }: AboutColumn & { units: string[] }) =>
    `${quote(column)} has amounts in ${quote(units[0])} and in ${quote(units[1])}, so it is left out. Convert them to one currency.`,
  nestedRecords: ({ column }: AboutColumn) =>
    `Each cell of ${quote(column)} is a list of records. If those are the examples, save them as one flat list.`,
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
  coarserLabel: ({ column }: AboutColumn) =>
    `${quote(column)} follows from the label, as a broader class does. If it is not known beforehand, the score is too high.`,
  outlier: ({ column, text }: AboutColumn & { text: string; value: number }) =>
    `In ${quote(column)}, ${quote(text)} dwarfs the other values. It may stand for a missing one.`,
  missingValues: ({ column, count }: AboutColumn & { count: number }) =>
    `There is no value for ${quote(column)}${count > 1 ? ` and ${counted(count - 1, 'more feature')}` : ''}.`,
  noValues: () => 'This row has no value for any feature, so its prediction says nothing about it.',
};

export const tableWarning = warningMaker(WARNINGS);

export function withWords(doubt: Doubt): Warning {
  return 'message' in doubt ? doubt : { ...doubt, message: word(doubt, WARNINGS) };
}
