import { checkSize } from '../../../base/limits.js';
import { forEachInBlocks } from '../../../base/scheduling.js';
import type { CellPlace } from '../../../base/wording.js';
import type { CategoryRules } from '../infer/categories.js';
import { isCutVector, parseVector } from '../infer/vectors.js';
import { tableError } from '../messages.js';
import { note } from '../notes.js';
import type { VectorSpec } from '../plugin.js';
import { cellText, type Table } from '../table.js';
import {
  oneByOne,
  reportMissing,
  type ColumnParser,
  type ColumnReader,
  type ReadCells,
} from './column-type.js';

/** The error for a cell that is no vector of this length. */
function refusal(
  code: 'wordInExamples' | 'wordInQueries',
  cell: CellPlace,
  length?: number,
): Error {
  return isCutVector(cell.text)
    ? tableError('cutVector', cell)
    : tableError(code, { ...cell, type: 'vector', length });
}

function isFiniteList(list: ArrayLike<number>): boolean {
  for (let i = 0; i < list.length; i++) if (!Number.isFinite(list[i])) return false;
  return true;
}

/** The vectors end to end, with NaN for a missing one, and the rows that have none of this length. */
async function readVectors(
  table: Table,
  column: number,
  spec: VectorSpec,
  { missing, signal }: CategoryRules,
): Promise<ReadCells> {
  const { length } = spec;
  checkSize(table.size, length);
  const cells = new Float64Array(table.size * length);
  const unread: number[] = [];
  let latest: { text: string; vector?: number[] } = { text: '' };
  const parsed = (text: string): number[] | undefined =>
    (latest = text === latest.text ? latest : { text, vector: parseVector(text) }).vector;
  await forEachInBlocks(table.size, 32 * length, { signal }, (row) => {
    const vector = table.list(row, column) ?? parsed(cellText(table.cell(row, column)));
    if (vector?.length === length && isFiniteList(vector)) cells.set(vector, row * length);
    else {
      cells.fill(NaN, row * length, (row + 1) * length);
      const text = cellText(table.cell(row, column));
      if (text !== '[]' && !missing.fillsGap(text)) unread.push(row);
    }
  });
  return { spec, cells, unread };
}

export const vectorParser: ColumnParser & ColumnReader<VectorSpec> = {
  /** The length is the median of a sample, so that an error names the odd cell and not the usual ones. */
  async fit({ column: { table, index, name }, guess }, context) {
    const lengths = guess.texts
      .slice(0, 15)
      .flatMap((text) => parseVector(text)?.length ?? [])
      .sort((a, b) => a - b);
    const median: number | undefined = lengths[lengths.length >> 1];
    const spec: VectorSpec = { type: 'vector', length: median ?? 1 };
    const { cells, unread } = await readVectors(table, index, spec, context);
    if (unread.length > 0) throw refusal('wordInExamples', table.cite(unread[0], index), median);
    context.findings.notes.push(note('vector', name, spec.length));
    reportMissing(name, cells, context.findings, spec.length);
    return { spec, cells };
  },

  read: oneByOne(({ spec, index }, context) => readVectors(context.table, index, spec, context)),

  refuse: (cell, { length }) => refusal('wordInQueries', cell, length),
};
