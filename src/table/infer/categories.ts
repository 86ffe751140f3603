import { inBlocks } from '../../tasks/scheduling.js';
import type { Cell } from '../cells.js';
import { note, type Note } from '../notes.js';
import { cellText, type Table } from '../table.js';
import type { Missing } from './missing.js';

/** Shorter spellings, such as `a` and `A`, are likely to be different on purpose. */
const MIN_FOLDED_LENGTH = 3;

export const NO_CATEGORY = -1;

/** Spellings with the same key are one category: letter case, character width and a final stop aside. */
export function categoryKey(text: string, matchCase: boolean): string {
  const normal = text.normalize().replace(/\s+/g, ' ');
  return matchCase || normal.length < MIN_FOLDED_LENGTH
    ? normal
    : normal
        .normalize('NFKC')
        .toLowerCase()
        .replace(/(?<=\p{L})\.$/u, '');
}

export interface Categories {
  /** Each under its commonest spelling, in order of first appearance. */
  names: string[];
  /** Per row, a position in `names`, or `NO_CATEGORY` for a missing value. */
  codes: Int32Array;
  notes: Note[];
}

/** Groups a column's cells by spelling. Gives up, with nothing, beyond `limit` spellings. */
export async function readCategories(
  table: Table,
  column: number,
  { missing, matchCase, limit }: { missing: Missing; matchCase: boolean; limit: number },
  signal?: AbortSignal,
): Promise<Categories | undefined> {
  const spellingOf = new Map<Cell, number>();
  const counts: number[] = [];
  const codes = new Int32Array(table.size);
  await inBlocks(table.size, 4, { signal }, (start, end) => {
    for (let row = start; row < end && counts.length <= limit; row++) {
      const cell = table.cell(row, column);
      let spelling = spellingOf.get(cell);
      if (spelling === undefined) spellingOf.set(cell, (spelling = counts.push(0) - 1));
      counts[spelling]++;
      codes[row] = spelling;
    }
  });
  if (counts.length > limit) return undefined;

  const cells = [...spellingOf.keys()];
  const groups = new Map<string, { code: number; uses: Map<string, number> }>();
  const codeOf = new Int32Array(cells.length).fill(NO_CATEGORY);
  await inBlocks(cells.length, 64, { signal }, (start, end) => {
    for (let spelling = start; spelling < end; spelling++) {
      const text = cellText(cells[spelling]).normalize();
      if (missing.asText(text)) continue;
      const key = categoryKey(text, matchCase);
      const group = groups.get(key) ?? { code: groups.size, uses: new Map<string, number>() };
      groups.set(key, group);
      group.uses.set(text, (group.uses.get(text) ?? 0) + counts[spelling]);
      codeOf[spelling] = group.code;
    }
  });
  const notes: Note[] = [];
  const names = Array.from(groups.values(), ({ uses }) => {
    // Equally common spellings go by code unit, so that the order of the rows does not matter.
    const [name, ...others] = [...uses.keys()].sort(
      (a, b) => uses.get(b)! - uses.get(a)! || (a < b ? -1 : 1),
    );
    for (const other of others) notes.push(note('spellings', table.columns[column], other, name));
    return name;
  });
  for (let row = 0; row < codes.length; row++) codes[row] = codeOf[codes[row]];
  return { names, codes, notes };
}
