/** Cells that hold a list of numbers, as JSON, NumPy or PostgreSQL write one. */
import { checkSize } from '../../core/limits.js';
import { inBlocks } from '../../core/scheduling.js';
import { cellText, type Table } from '../table.js';
import type { Missing } from './missing.js';

/** Undefined if the cell is not such a list. */
export function parseVector(text: string): number[] | undefined {
  if (!/^[[{(]\s*[-+.\d]/.test(text) || !/[\]})]$/.test(text)) return undefined;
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
  await inBlocks(table.size, 32 * length, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      const text = cellText(table.cell(row, column));
      const vector = parseVector(text);
      if (vector?.length === length) values.set(vector, row * length);
      else {
        values.fill(NaN, row * length, (row + 1) * length);
        if (text !== '[]' && !missing.fillsGap(text)) unread.push(row);
      }
    }
  });
  return { values, unread };
}
