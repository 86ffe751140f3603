/** Reads columns of free text. */
import { checkTextTotal, MAX_TEXT_LENGTH } from '../../../base/limits.js';
import { forEachInBlocks } from '../../../base/scheduling.js';
import { digestOf } from '../../../model/examples/column-types.js';
import { tooLong } from '../../text/messages.js';
import type { Missing } from '../infer/missing.js';
import { note } from '../notes.js';
import { cellText, type Table } from '../table.js';
import { oneByOne, type ColumnCells, type ColumnParser, type ColumnReader } from './column-type.js';

async function readTexts(
  table: Table,
  index: number,
  { missing, signal }: { missing: Missing; signal?: AbortSignal },
): Promise<Omit<ColumnCells, 'spec'>> {
  const texts: string[] = [];
  let characters = 0;
  await forEachInBlocks(table.size, 32, { signal }, (row) => {
    const text = cellText(table.cell(row, index));
    if (text.length > MAX_TEXT_LENGTH) throw tooLong(text, table.cite(row, index));
    texts.push(missing.asText(text) ? '' : text);
    checkTextTotal((characters += text.length));
  });
  const cells = new Float64Array(table.size);
  await forEachInBlocks(table.size, (4 * characters) / table.size, { signal }, (row) => {
    cells[row] = digestOf(texts[row]);
  });
  return { cells, raw: texts };
}

export const textParser: ColumnParser & ColumnReader<{ type: 'text' }> = {
  async fit({ column: { table, index, name } }, context) {
    const read = await readTexts(table, index, context);
    const missing = read.raw!.reduce((count, each) => count + Number(!each), 0);
    context.findings.notes.push(note('words', name));
    if (missing > 0) context.findings.notes.push(note('missingText', name, missing));
    return { spec: { type: 'text' }, ...read };
  },
  read: oneByOne(async ({ spec, index }, context) => ({
    spec,
    ...(await readTexts(context.table, index, context)),
    unread: [],
  })),
};
