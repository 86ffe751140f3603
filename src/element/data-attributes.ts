/**
 * The element's properties that say where its examples come from, and how to read them. Their
 * attributes, their types in TypeScript and JSX, and custom-elements.json all follow from one table.
 */
import type { FitTableOptions } from '../features/table/fit-table.js';
import type { DataAttributes } from './state/data-source.js';

// A value that cannot be parsed is passed on as it is, so that the load fails with an error that quotes it.

function text(value?: string | null): string | undefined {
  return value ? String(value) : undefined;
}

export function flag(value?: boolean | `${boolean}` | '' | null): boolean | undefined {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  return (
    word === '' || word === 'true' ? true : word === 'false' ? false : (value ?? undefined)
  ) as boolean;
}

function list(value?: string | readonly string[] | null): readonly string[] | undefined {
  return typeof value === 'string'
    ? value
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean)
    : (value ?? undefined);
}

function json<Value extends object | undefined>(value?: string | Value | null): Value {
  try {
    return typeof value === 'string' ? JSON.parse(value || '{}') : ((value ?? undefined) as Value);
  } catch {
    return value as Value;
  }
}

function columnTypes(
  value?: string | FitTableOptions['columns'] | null,
): FitTableOptions['columns'] {
  return json(value);
}

function wordsByColumn(
  value?: string | FitTableOptions['missingIn'] | null,
): FitTableOptions['missingIn'] {
  return json(value);
}

function decimalMark(value?: '.' | ',' | null): '.' | ',' | undefined {
  return value || undefined;
}

/** Each property with its parser, whose parameter is the property's type. */
export const DATA_PROPERTIES = {
  /** The URL of a table or a saved model. Without it, a child `<table>` is the data. */
  src: text,
  /** Keeps the examples in IndexedDB under this key, across reloads. */
  storageKey: text,
  /** The name of the column of labels. */
  labelColumn: text,
  /** The columns to use: an array of names, or names separated by commas. */
  features: list,
  /** The columns to carry as each example's payload: an array of names, or names separated by commas. */
  keep: list,
  /** The name of the column of numbers that multiply each example's vote. */
  sampleWeights: text,
  /** The name of the column that says which rows belong together, such as those of one patient. */
  groups: text,
  /** The name of the column that says when each row happened. */
  time: text,
  /** The types of some columns by name, as an object or as JSON: number, category, text, date, vector or ignore. */
  columns: columnTypes,
  /** The words for a missing value: an array, or words separated by commas. */
  missing: list,
  /** Further such words by column name, as an object or as JSON. */
  missingIn: wordsByColumn,
  /** Treats values that differ only in letter case as different. */
  matchCase: flag,
  /** Whether 01/02/2024 is the first of February, for dates that leave it in doubt. */
  dayFirst: flag,
  /** Whether the first row has the names of the columns. Without it, that is worked out. */
  header: flag,
  /** The sheet of a workbook. */
  sheet: text,
  /** A block such as B3:F20, in place of the one that is found. */
  range: text,
  /** If false, a quotation mark in a text file is a character like any other. If true, only double ones quote. */
  quotes: flag,
  /** The delimiter of a text file. A tab may be written as \t. */
  separator: text,
  /** The text encoding of `src`, or without one of opened files, if it is not UTF-8. */
  encoding: text,
  /** The decimal mark, for a table that leaves it in doubt. */
  decimal: decimalMark,
};

type Parsers = typeof DATA_PROPERTIES;

export type DataProperties = { [Name in keyof Parsers]?: Parameters<Parsers[Name]>[0] };

export function dataAttributesOf(element: DataProperties): DataAttributes {
  const {
    src,
    storageKey,
    encoding,
    decimal,
    separator,
    header,
    sheet,
    range,
    quotes,
    labelColumn,
    ...fit
  } = Object.fromEntries(
    Object.entries(DATA_PROPERTIES).map(([name, parse]) => [
      name,
      parse(element[name as keyof Parsers] as never),
    ]),
  ) as { [Name in keyof Parsers]: ReturnType<Parsers[Name]> };
  return {
    src,
    storageKey,
    read: {
      encoding,
      decimal,
      separator: separator?.replace('\\t', '\t'),
      header,
      sheet,
      range,
      quotes,
    },
    fit: { label: labelColumn, ...fit, features: fit.features?.length ? fit.features : undefined },
  };
}
