/** Cells that hold a list of numbers, as JSON, NumPy or PostgreSQL write one. */
import { checkSize } from '../../../base/limits.js';
import { inBlocks } from '../../../base/scheduling.js';
import { cellText, type Table } from '../table.js';
import type { Missing } from './missing.js';

/** `(0, 10]` is an interval, so the brackets must match. */
const LIST = /^(\[\s*[-+.\d][^]*\]|\{\s*[-+.\d][^]*\}|\(\s*[-+.\d][^]*\))$/;

/** Without what Python prints around an array, and NumPy 2 around each number. */
function bareList(text: string): string {
  const list = /^(?:array|tensor)\((\[[^\]]*\])[^\]]*\)$/.exec(text)?.[1] ?? text;
  return /^[[(]\s*np\./.test(list) ? list.replace(/np\.[a-z]+\d*\(([^()]*)\)/g, '$1') : list;
}

/** NumPy prints only the ends of a long array, with dots between them. */
export function isCutVector(text: string): boolean {
  const list = bareList(text);
  return LIST.test(list) && list.includes('...') && !!parseVector(list.replace(/\s\.{3},?\s/, ' '));
}

/** Undefined if the cell is not such a list. */
export function parseVector(cell: string): number[] | undefined {
  const text = bareList(cell);
  if (!LIST.test(text)) return undefined;
  const values = text
    .slice(1, -1)
    .trim()
    .split(/\s*[,;]\s*|\s+/)
    .map((part) => (part ? Number(part) : NaN));
  // In round brackets, one number is an accountant's negative.
  return values.every(Number.isFinite) && (text[0] === '[' || values.length > 1)
    ? values
    : undefined;
}

function isFiniteList(list: ArrayLike<number>): boolean {
  for (let i = 0; i < list.length; i++) if (!Number.isFinite(list[i])) return false;
  return true;
}

/** The vectors end to end, with NaN for a missing one, and the rows that have none of this length. */
export async function readVectors(
  table: Table,
  column: number,
  length: number,
  missing: Missing,
  signal?: AbortSignal,
): Promise<{ values: Float64Array; unread: number[] }> {
  checkSize(table.size, length);
  const values = new Float64Array(table.size * length);
  const unread: number[] = [];
  let latest: { text: string; vector?: number[] } = { text: '' };
  const parsed = (text: string): number[] | undefined =>
    (latest = text === latest.text ? latest : { text, vector: parseVector(text) }).vector;
  await inBlocks(table.size, 32 * length, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      const vector = table.list(row, column) ?? parsed(cellText(table.cell(row, column)));
      if (vector?.length === length && isFiniteList(vector)) values.set(vector, row * length);
      else {
        values.fill(NaN, row * length, (row + 1) * length);
        const text = cellText(table.cell(row, column));
        if (text !== '[]' && !missing.fillsGap(text)) unread.push(row);
      }
    }
  });
  return { values, unread };
}
