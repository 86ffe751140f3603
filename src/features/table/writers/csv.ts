import Papa from 'papaparse';
import type { CallOptions } from '../../../base/call.js';
import { inBlocks } from '../../../base/scheduling.js';
import type { Cell } from '../cells.js';
import { shownCell, type Worksheet } from './worksheet.js';

/** A signed number, bare or with a sign of currency or a unit. No reference or function can hide in it. */
const SIGNED_AMOUNT =
  /^\s*[+-]\s?\p{Sc}?\s?[.,]?\d[\d.,'’\s]*(e[+-]?\d+)?\s?([%‰\p{Sc}]|°?\p{L}{0,4})\s*$/iu;

/** An apostrophe keeps a spreadsheet from running text as a formula. */
function escapeFormula(cell: Cell): Cell {
  const risky = typeof cell === 'string' && /^\s*([=@＝＋－＠]|[+-]\s*\S)|^[\t\r]/.test(cell);
  return risky && !(cell.length < 60 && SIGNED_AMOUNT.test(cell)) ? `'${cell}` : cell;
}

export async function writeCsv(
  { count, width, row }: Worksheet,
  delimiter: string,
  call: CallOptions,
): Promise<Blob> {
  // Without a byte-order mark, Excel does not read the file as UTF-8.
  const parts: BlobPart[] = ['\ufeff'];
  const encoder = new TextEncoder();
  await inBlocks(count, 32 * width, call, (start, end) => {
    const rows = Array.from({ length: end - start }, (_, i) =>
      row(start + i)
        .map(shownCell)
        .map(escapeFormula),
    );
    parts.push(encoder.encode(`${Papa.unparse(rows, { delimiter })}\r\n`));
  });
  return new Blob(parts, { type: 'text/csv;charset=utf-8' });
}
