/** Joins the lines on which a statement goes on with a transaction's text. */
import { forEachInBlocks } from '../../base/scheduling.js';
import type { Cells } from './cells.js';
import { isNumeral } from './header.js';
import { looksLikeDate } from './infer/dates.js';
import { cellText, type Grid } from './table.js';
import { Window } from './window.js';

const isWords = (text: string): boolean =>
  /\p{L}/u.test(text) && !isNumeral(text) && !looksLikeDate(text);

/** The column that describes the entries, which has the most letters, and those in which no entry has words. */
function columnsOf(entries: string[][]): { description: number; wordless: Set<number> } {
  const wordsIn = (column: number): string[] =>
    entries.map((row) => row[column] ?? '').filter(isWords);
  const sizes = entries.at(-1)!.map((_, column) => [...new Set(wordsIn(column))].join('').length);
  return {
    description: sizes.indexOf(Math.max(...sizes)),
    wordless: new Set(sizes.flatMap((size, column) => (size === 0 ? column : []))),
  };
}

/**
 * The same grid, in which such a line is `continued` and its text ends the description above it. It has no date in the
 * column `dates`, and nothing but a description, or words in columns of numbers. It takes two entries that go on to
 * show that a file does this, as one undated text is more likely a row of its own.
 */
export async function withLinesJoined(
  grid: Grid,
  head: string[][],
  dates: number,
  signal?: AbortSignal,
): Promise<Grid> {
  const entries = head.filter((row) => looksLikeDate(row[dates] ?? '') && row.some(isNumeral));
  if (entries.length < 2 || grid.hidden?.columns.size) return grid;
  const { cells } = grid;
  const { description, wordless } = columnsOf(entries);
  const window = new Window(grid);
  const goesOn = (text: string, column: number): boolean =>
    !text || column === description || (wordless.has(column) && isWords(text));
  const [continued, joined] = [new Set<number>(), new Map<number, string>()];
  let [entry, started] = [-1, false];
  await forEachInBlocks(wordless.has(description) ? 0 : cells.count, 8, { signal }, (row) => {
    const date = cellText(cells.at(row, dates));
    started ||= looksLikeDate(date);
    const texts = date ? undefined : window.texts(row);
    if (!started || texts?.every((text) => !text) || grid.hidden?.rows.has(row)) return;
    if (!texts?.every(goesOn)) {
      entry = row;
      return;
    }
    const before = joined.get(entry) ?? cellText(cells.at(entry, description));
    joined.set(entry, [before, ...texts].filter(Boolean).join(' '));
    continued.add(row);
  });
  if (joined.size < 2) return grid;
  const joinedAt = (row: number, column: number): string | undefined =>
    column === description ? joined.get(row) : undefined;
  const whole: Cells = {
    count: cells.count,
    width: (row) => cells.width(row),
    at: (row, column) => joinedAt(row, column) ?? cells.at(row, column),
    typed:
      cells.typed &&
      ((row, column) => {
        const text = joinedAt(row, column);
        return text ? { value: text, shown: text } : cells.typed!(row, column);
      }),
  };
  return { ...grid, cells: whole, continued };
}
