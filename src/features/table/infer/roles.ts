/** Detects the columns that are not features by default: identifiers, names, row numbers and dates. */
import { note, type Note } from '../notes.js';
import { isUnnamed, nameWords, type Table } from '../table.js';
import type { Column } from './columns.js';
import { MISSING } from './numerals.js';
import { areNames, differOnlyInDigits, MIN_UNIQUE_ROWS, seldomRepeat } from './phrases.js';
import type { Guess } from './types.js';

/** These match a name's words, in lower case with one space between them. */
const IDENTIFIER =
  /(^| )(id|uuid|guid|zip ?(code)?|post(al)? ?code|(tele)?phone( number)?|ssn|isbn|plz|邮编)$|^id |^row ?(no|num|number|names?|id)?$/;
const MAYBE_IDENTIFIER = /^(|index|idx|key|unnamed \d+|序号|编号)$|(^| )(no|nr|num|number|code)$/;
const DATE_NAME = /(^| )(date|datetime|timestamp|日期)$/;

/** An ordinarily named column must count up for this many rows before it is taken for row numbers. */
const MIN_COUNTING_ROWS = 10;

/** Up to this many distinct non-numeric values may be typos in a numeric column. */
const MAX_NON_NUMERIC = 20;

/** A lesson's table, which was worked out by hand, is no larger than this. */
const MAX_LESSON_ROWS = 50;
const MAX_WORKING = 8;

interface Exclusion {
  reason: Note;
  /** Set if the evidence is weak, such as long zero-padded numbers. */
  doubtful?: boolean;
}

const DISTANCE_NAME =
  /^(eucl\S*|manhattan|minkowski|knn|jarak|dis|dist|distan[cz](e|ia)?|距离)( (dist|distance|rank))?( \d+)?$/;
const RANK_NAME = /^(rank(ing)?|nearest|k|neighbou?rs?)( \d+)?$/;

/**
 * Where the working of a lesson begins: last columns of distances and their ranks, after two features and a column
 * of words. Infinity if there is none.
 */
export function workingAfter(table: Table): number {
  const names = table.columns.slice(-MAX_WORKING).map(nameWords);
  const working = names.slice(
    names.findLastIndex((name) => !DISTANCE_NAME.test(name) && !RANK_NAME.test(name)) + 1,
  );
  const first = table.columns.length - working.length;
  const follows = first > 2 && table.size > 0 && /^\D/.test(String(table.cell(0, first - 1)));
  // A lone "distance" is as likely to be a measurement.
  const telling =
    working.length > 1 || !/^distance$/.test(working[0]) || table.size <= MAX_LESSON_ROWS;
  return follows && telling && working.some((name) => DISTANCE_NAME.test(name)) ? first : Infinity;
}

export function isIdOrDateName(name: string): boolean {
  return IDENTIFIER.test(nameWords(name)) || DATE_NAME.test(nameWords(name));
}

/**
 * Why a column is not a feature by default, if it is not. `positions` are its rows' places in the
 * whole table.
 */
export function exclusionOf(
  column: Column,
  { type, texts, nonNumeric }: Guess,
  positions: number[],
): Exclusion | undefined {
  const { table, index, values, counts } = column;
  const unnamed = isUnnamed(table, index);
  const name = nameWords(column.name);
  const distinct = new Set(texts).size;
  const identifiers = { reason: note('identifiers') };
  if (type === 'vector') return undefined;
  // Two digits are too few for a date, whatever the column is called: they code a month or a day.
  const namedDate = DATE_NAME.test(name) && texts.some((text) => text.length > 2);
  if (type === 'date' || namedDate) return { reason: note('dates') };
  if (type === 'text') {
    if (IDENTIFIER.test(name) || differOnlyInDigits(texts)) return identifiers;
    return areNames(unnamed ? '' : column.name, texts) ? { reason: note('names') } : undefined;
  }
  if (type === 'category') {
    const repeats = distinct <= MAX_NON_NUMERIC && column.numbers >= table.size / 2;
    return repeats || !seldomRepeat(texts) ? undefined : identifiers;
  }
  if (new Set(nonNumeric).size > MAX_NON_NUMERIC && nonNumeric.length > texts.length / 10) {
    return identifiers;
  }
  const nonNumericTexts = new Set(nonNumeric);
  const numerals = texts.filter(
    (text) => !nonNumericTexts.has(text) && !column.missing.fillsGap(text),
  );
  if (!numerals.every((text) => /^\d+(\.0|-\d+)?$/.test(text))) return undefined;

  const start = values[0] - positions[0];
  const counting =
    counts[MISSING] === 0 && values.every((value, row) => value === start + positions[row]);
  const leading = index === 0 && (start === 0 || start === 1) && values.length >= MIN_COUNTING_ROWS;
  const hinted = MAYBE_IDENTIFIER.test(name);
  if (counting && (IDENTIFIER.test(name) || hinted || unnamed || leading)) {
    return { reason: note('rowNumbers') };
  }
  if (unnamed && index === 0 && distinct === texts.length) return { reason: note('rowNumbers') };
  // A yes-or-no column may well be called `phone`.
  if (IDENTIFIER.test(name)) {
    return numerals.every((text) => /^[01]$/.test(text)) ? undefined : identifiers;
  }
  const mostlyUnique = distinct > 0.85 * texts.length && texts.length >= MIN_UNIQUE_ROWS;
  if (hinted && mostlyUnique) {
    return { ...identifiers, doubtful: !/^(|index|idx|key|no|nr)$/.test(name) };
  }
  const long = numerals.every((text) => text.length >= 5);
  const padded = long && numerals.filter((text) => text[0] === '0').length > numerals.length / 20;
  const firstUnnamed = index === 0 && !table.origin.hasHeader && long && mostlyUnique;
  return padded || firstUnnamed ? { ...identifiers, doubtful: true } : undefined;
}
