import Papa from 'papaparse';
import type { Verdict } from '../../estimators/answers.js';
import type { Cell } from '../../table/cells.js';
import { NumeralReader, WORD } from '../../table/infer/numerals.js';
import { uniqueNames } from '../../table/layout.js';
import { Table } from '../../table/table.js';
import { inBlocks } from '../../tasks/scheduling.js';

export interface Predictions {
  table: Table;
  /** One per row. */
  verdicts: Verdict[];
}

const numerals = new NumeralReader();

/** An apostrophe keeps a spreadsheet from running text as a formula. Signed numbers need none. */
function escapeFormula(cell: Cell): Cell {
  return typeof cell === 'string' &&
    /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(cell) &&
    numerals.read(cell) === WORD
    ? `'${cell}`
    : cell;
}

/** The rows as they were given, in the same dialect, with two more columns. */
export async function predictionsCsv({ table, verdicts }: Predictions): Promise<Blob> {
  const delimiter = table.origin.separator === ';' ? ';' : ',';
  const lines = (rows: Cell[][]): string =>
    `${Papa.unparse(
      rows.map((row) => row.map(escapeFormula)),
      { delimiter },
    )}\r\n`;
  const confidence = (row: number): string =>
    String(Number(verdicts[row].confidence.toFixed(4))).replace('.', delimiter === ';' ? ',' : '.');
  // Without a byte-order mark, Excel does not read the file as UTF-8.
  const parts = [
    '\ufeff',
    lines([uniqueNames([...table.columns, 'prediction', 'confidence'], [])]),
  ];
  await inBlocks(table.size, 8 * table.columns.length, {}, (start, end) => {
    parts.push(
      lines(
        Array.from({ length: end - start }, (_, i) => [
          ...table.row(start + i),
          verdicts[start + i].label ?? '',
          confidence(start + i),
        ]),
      ),
    );
  });
  return new Blob(parts, { type: 'text/csv;charset=utf-8' });
}
