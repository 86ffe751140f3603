import { isCutVector, parseVector, readVectors } from '../infer/vectors.js';
import { tableError } from '../messages.js';
import { note } from '../notes.js';
import type { VectorSpec } from '../plugin.js';
import type { Table } from '../table.js';
import { oneByOne, type ColumnParser } from './column-type.js';
import { reportMissing } from './missing-values.js';

function cutError(table: Table, row: number, index: number): Error | undefined {
  const cell = table.cite(row, index);
  return isCutVector(cell.text) ? tableError('cutVector', cell) : undefined;
}

export const vectorParser: ColumnParser<VectorSpec> = {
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

  show: (_, cells) => cells,
};
