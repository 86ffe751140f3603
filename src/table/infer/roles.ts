/** Tells the columns that describe a row from those that only name, number or date it. */
import { note, type Note } from '../notes.js';
import type { Column } from './columns.js';
import { MISSING, WORD } from './numerals.js';

const ID_NAME =
  /^(|id|index|idx|no\.?|nr\.?|#|row|row[ _]?(no|num|number|names?)|uuid|guid|key|unnamed: ?\d+|序号|编号|.*[ _.-]id)$/i;
const CAMEL_CASE_ID = /[a-z]I[dD]$/;
const DATE_NAME = /(^|[ _])(date|datetime|timestamp|日期)$/i;
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';
const DATE = new RegExp(
  `^([a-z]{3,9},? )?(\\d{4}[-/.年]\\d{1,2}([-/.月]\\d{1,2}|$)|\\d{1,2}[-/.] ?\\d{1,2}[-/.] ?\\d{2,4}|\\d{1,2}:\\d{2}|\\d{1,2}[a-z]{0,2}[-. ]+${MONTH}([-, ]+\\d{2,4}|$)|${MONTH}[- ]\\d{1,4})`,
  'i',
);

/** How many of a column's cells are looked at. */
const SAMPLE = 1000;

/** An ordinarily named column must count up for this many rows before it is taken for row numbers. */
const MIN_COUNTING_ROWS = 10;

/** With fewer rows, it is no surprise that every value differs. */
const MIN_UNIQUE_ROWS = 6;

/** More different words than this are not a few slips in a column of numbers. */
const MAX_STRAY_WORDS = 20;

function sampleRows({ forms }: Column): number[] {
  const rows: number[] = [];
  const step = Math.max(1, Math.floor(forms.length / SAMPLE));
  for (let row = 0; row < forms.length; row += step) if (forms[row] !== MISSING) rows.push(row);
  return rows;
}

/** At least half numbers. The words in such a column are mistakes. */
export function isNumeric(column: Column): boolean {
  return column.numbers >= column.counts[WORD];
}

/** Why a column should be no feature by default. `positions` are its rows' places in the whole table. */
export function reasonToIgnore(
  column: Column,
  positions: number[],
  unnamed: boolean,
): Note | undefined {
  const { name, values, forms, counts } = column;
  const rows = sampleRows(column);
  const distinct = new Set(rows.map((row) => column.text(row))).size;
  const idName = ID_NAME.test(name) || CAMEL_CASE_ID.test(name);
  const words = rows.filter((row) => forms[row] === WORD).map((row) => column.text(row));

  if (words.length > 0 && words.filter((word) => DATE.test(word)).length >= 0.8 * rows.length) {
    return note('dates');
  }
  if (DATE_NAME.test(name)) return note('dates');
  if (!isNumeric(column)) {
    const unique = distinct === rows.length && rows.length >= MIN_UNIQUE_ROWS;
    if (!unique && distinct <= Math.max(MAX_STRAY_WORDS, rows.length / 2)) return undefined;
    return note(words.some((word) => word.includes(' ')) && !idName ? 'freeText' : 'identifiers');
  }
  if (new Set(words).size > MAX_STRAY_WORDS && words.length > rows.length / 10) {
    return note('identifiers');
  }
  if (!rows.every((row) => Number.isInteger(values[row]))) return undefined;

  const start = values[0] - positions[0];
  const counting =
    counts[MISSING] === 0 && values.every((value, row) => value === start + positions[row]);
  const leading =
    column.index === 0 && (start === 0 || start === 1) && values.length >= MIN_COUNTING_ROWS;
  if (counting && (idName || unnamed || leading)) return note('rowNumbers');
  if (unnamed && column.index === 0 && distinct === rows.length) return note('rowNumbers');
  return idName && (distinct > 0.9 * rows.length || /^id$/i.test(name))
    ? note('identifiers')
    : undefined;
}
