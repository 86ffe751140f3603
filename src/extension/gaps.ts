/** Which cells of a table ask to be filled in, and which column is the likeliest to be meant. */
import type { Table } from '../index.js';

/** What people write where a value is yet to come. */
const PLACEHOLDER =
  /^[([]?(t\.?b\.?[acd]\.?|to be (announced|confirmed|decided|determined)|unknown|not (yet )?(known|available)|no data|n\/a|[?？]+|\.{2,}|…|[-–—_]{2,}|待定|未知)[)\]]?$/i;

const REMARKS_NAME =
  /(^|\P{L})((foot)?notes?|remarks?|comments?|description|details|refs?|references?|sources?|links?|images?|photos?)(\(s\))?\P{L}*$|备注|注释/iu;
const NUMBERING_NAME = /^(#|№|(rank|no|nr|pos|id)\.?)$/i;

export const columnOf = (table: Table, column: number): string[] =>
  Array.from({ length: table.size }, (_, row) => String(table.cell(row, column)).trim());

export const isGap = (text: string): boolean => text === '' || PLACEHOLDER.test(text);

/** By column, the placeholders that it has. Any column may become the label. */
export function placeholdersIn(table: Table): Map<string, string[]> {
  const words = table.columns.map((name, column): [string, string[]] => [
    name,
    [...new Set(columnOf(table, column))].filter((text) => PLACEHOLDER.test(text)),
  ]);
  return new Map(words.filter(([, texts]) => texts.length > 0));
}

/** From 0 for a column that nobody would predict, to 3 for classes or amounts with gaps. */
function likelihood(name: string, texts: string[]): number {
  const filled = texts.filter((text) => !isGap(text));
  const distinct = new Set(filled).size;
  if (distinct < 2 || REMARKS_NAME.test(name)) return 0;
  const amounts = filled.filter((text) => /^\P{L}{0,4}\d|\p{Sc}\s?\d/u.test(text));
  // Letters are classes, however few rows have each. Under "Pos" they are a player's position, and no rank.
  const letters = filled.every((text) => /^[\p{Lu}\p{Ll}]{1,2}[+−-]?$/u.test(text));
  if (NUMBERING_NAME.test(name) && !letters) return 0;
  const sparse = 2 * filled.length <= texts.length;
  const seldomRepeat = distinct > (2 / 3) * filled.length && (sparse || filled.length > 5);
  const sentences = sparse && filled.every((text) => text.split(' ').length > 3);
  if (!letters && 2 * amounts.length <= filled.length && (seldomRepeat || sentences)) return 1;
  return filled.length < texts.length ? 3 : 2;
}

/** The last column with gaps, unless it holds remarks, names or ranks. */
export function likeliestLabel(table: Table): string {
  const scores = table.columns.map((name, column) => likelihood(name, columnOf(table, column)));
  return table.columns[scores.lastIndexOf(Math.max(...scores))];
}
