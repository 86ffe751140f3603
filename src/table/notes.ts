/** Everything that a report can say. A note keeps its code and values, so that it can be translated. */
import { counted, quote } from '../errors/quote.js';

export const NOTE_TEXTS = {
  title: (count: number, first: string) =>
    `Skipped ${counted(count, 'line')} above the table, starting with ${quote(first)}.`,
  footer: (count: number, first: string) =>
    `Skipped ${counted(count, 'line')} below the table, starting with ${quote(first)}.`,
  comments: (count: number) => `Skipped ${counted(count, 'comment line')}.`,
  emptyRows: (count: number) => `Skipped ${counted(count, 'empty row')}.`,
  repeatedHeader: (count: number) => `Skipped ${counted(count, 'row')} that repeated the header.`,
  noHeader: () => 'There is no header, so the first row is data and the columns are numbered.',
  renamed: (name: string, renamed: string) =>
    `A second column named ${quote(name)} is called ${quote(renamed)}.`,
  defaultLabel: (column: string) => `No label column was named, so ${quote(column)} is the label.`,
  numericLabels: (column: string) => `The labels in ${quote(column)} are read as numbers.`,
  manyClasses: (column: string, classes: number) =>
    `${quote(column)} has ${counted(classes, 'different value')}, so it may be a measurement and not a class.`,
  oneClass: (column: string) =>
    `Every label in ${quote(column)} is the same, so it may be the wrong column.`,
  spellings: (column: string, from: string, to: string) =>
    `In ${quote(column)}, ${quote(from)} is read as ${quote(to)}.`,
  decimalComma: (count: number) =>
    `A comma is read as the decimal mark in ${counted(count, 'column')}.`,
  grouped: (column: string, example: string, value: number) =>
    `In ${quote(column)}, digits are grouped: ${quote(example)} is read as ${value}.`,
  unit: (column: string, unit: string) =>
    `${quote(column)} is read as numbers, without its unit ${quote(unit)}.`,
  filled: (column: string, count: number, mean: number) =>
    `In ${quote(column)}, the mean, ${Number(mean.toPrecision(6))}, stands in for ${counted(count, 'missing number')}.`,
  oneHot: (column: string, count: number) =>
    `${quote(column)} is text, and is encoded as ${counted(count, '0/1 column')}.`,
  missingText: (column: string, count: number) =>
    `In ${quote(column)}, all zeros stand in for ${counted(count, 'missing value')}.`,
  rowNumbers: () => 'It holds row numbers.',
  identifiers: () => 'It holds identifiers.',
  dates: () => 'It holds dates or times.',
  freeText: () => 'It holds free text, or too many different values.',
  empty: () => 'It is empty.',
  unlisted: () => 'It is not among the listed features.',
};

export type NoteTexts = typeof NOTE_TEXTS;

export type Note = {
  [Code in keyof NoteTexts]: { code: Code; values: Parameters<NoteTexts[Code]> };
}[keyof NoteTexts];

export function note<Code extends keyof NoteTexts>(
  code: Code,
  ...values: Parameters<NoteTexts[Code]>
): Note {
  return { code, values } as Note;
}

export function wordNote({ code, values }: Note, texts: NoteTexts = NOTE_TEXTS): string {
  return (texts[code] as (...values: unknown[]) => string)(...values);
}
