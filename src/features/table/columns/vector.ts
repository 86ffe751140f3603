import { checkSize } from '../../../base/limits.js';
import { inBlocks } from '../../../base/scheduling.js';
import type { Missing } from '../infer/missing.js';
import { isCutVector, parseVector } from '../infer/vectors.js';
import { tableError } from '../messages.js';
import { note } from '../notes.js';
import type { VectorSpec } from '../plugin.js';
import { cellText, type Table } from '../table.js';
import { oneByOne, reportMissing, type ColumnParser, type ColumnReader } from './column-type.js';

function cutError(table: Table, row: number, index: number): Error | undefined {
  const cell = table.cite(row, index);
  return isCutVector(cell.text) ? tableError('cutVector', cell) : undefined;
}

function isFiniteList(list: ArrayLike<number>): boolean {
  for (let i = 0; i < list.length; i++) if (!Number.isFinite(list[i])) return false;
  return true;
}

/** The vectors end to end, with NaN for a missing one, and the rows that have none of this length. */
async function readVectors(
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

export const vectorParser: ColumnParser & ColumnReader<VectorSpec> = {
  /** The length is the median of a sample, so that an error names the odd cell and not the usual ones. */
  async fit({ column: { table, index, name }, guess }, { missing, findings, signal }) {
    const lengths = guess.texts
      .slice(0, 15)
      .flatMap((text) => parseVector(text)?.length ?? [])
      .sort((a, b) => a - b);
    const median: number | undefined = lengths[lengths.length >> 1];
    const length = median ?? 1;
    const { values, unread } = await readVectors(table, index, length, missing, signal);
    if (unread.length > 0) {
      throw (
        cutError(table, unread[0], index) ??
        tableError('wordInExamples', {
          ...table.cite(unread[0], index),
          type: 'vector',
          length: median,
        })
      );
    }
    findings.notes.push(note('vector', name, length));
    reportMissing(name, values, findings, length);
    return { spec: { type: 'vector', length }, cells: values };
  },

  read: oneByOne(async ({ spec, index }, { table, missing, signal }) => {
    const { values, unread } = await readVectors(table, index, spec.length, missing, signal);
    return { spec, cells: values, unread };
  }),

  refuse: ({ length }, table, row, index) =>
    cutError(table, row, index) ??
    tableError('wordInQueries', { ...table.cite(row, index), type: 'vector', length }),
};
