/** Columns of free text. A cell is a hash of its text, so that equal records have equal cells. The text itself is a field. */
import { hashText } from '../../../base/hash.js';
import { checkTextTotal, MAX_TEXT_LENGTH } from '../../../base/limits.js';
import { inBlocks } from '../../../base/scheduling.js';
import { textError } from '../../text/messages.js';
import type { Missing } from '../infer/missing.js';
import { note } from '../notes.js';
import { cellText, type Table } from '../table.js';
import { oneByOne, type ColumnCells, type ColumnTypeDescriptor } from './column-type.js';

export interface TextSpec {
  type: 'text';
}

/** A whole number of 53 bits, or NaN for no text. */
export function cellOfText(text: string): number {
  return text ? (hashText(1, text) >>> 11) * 2 ** 32 + (hashText(2, text) >>> 0) : NaN;
}

async function readTexts(
  table: Table,
  index: number,
  { missing, signal }: { missing: Missing; signal?: AbortSignal },
): Promise<Omit<ColumnCells, 'spec'>> {
  const texts: string[] = [];
  let characters = 0;
  await inBlocks(table.size, 32, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      const text = cellText(table.cell(row, index));
      if (text.length > MAX_TEXT_LENGTH) {
        const cell = { ...table.cite(row, index), text: text.slice(0, 100) };
        throw textError('textTooLong', { ...cell, length: text.length, limit: MAX_TEXT_LENGTH });
      }
      texts.push(missing.asText(text) ? '' : text);
      checkTextTotal((characters += text.length));
    }
  });
  const cells = new Float64Array(table.size);
  await inBlocks(table.size, (4 * characters) / table.size, { signal }, (start, end) => {
    for (let row = start; row < end; row++) cells[row] = cellOfText(texts[row]);
  });
  return { cells, texts };
}

export const text: ColumnTypeDescriptor<TextSpec> = {
  async fit({ column: { table, index, name } }, context) {
    const read = await readTexts(table, index, context);
    const missing = read.texts!.reduce((count, each) => count + Number(!each), 0);
    context.findings.notes.push(note('words', name));
    if (missing > 0) context.findings.notes.push(note('missingText', name, missing));
    return { spec: { type: 'text' }, ...read };
  },
  read: oneByOne(async ({ spec, index }, context) => ({
    spec,
    ...(await readTexts(context.table, index, context)),
    unread: [],
  })),
  isValid: () => true,
  hasText: true,
};
