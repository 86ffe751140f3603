import Papa from 'papaparse';
import type { CallOptions, Cell, KnnClassifier, Label, Table } from '../../core.js';
import { sliceRows } from '../../search/data/matrix.js';
import { NumeralReader, WORD } from '../../table/infer/numerals.js';
import { uniqueNames } from '../../table/layout.js';
import { subProgress } from '../../tasks/call.js';
import { inBlocks } from '../../tasks/scheduling.js';

/** Full results are large, so they are reduced to two values a part at a time. */
const PART_ENTRIES = 1 << 18;

export interface Predictions {
  table: Table;
  labels: (Label | null)[];
  confidences: number[];
}

export async function predictRows(
  classifier: KnnClassifier,
  table: Table,
  call: CallOptions,
): Promise<Predictions> {
  const rows = await classifier.encode(table, { signal: call.signal });
  const result: Predictions = { table, labels: [], confidences: [] };
  const step = Math.ceil(
    PART_ENTRIES / (classifier.options.k + classifier.classes.length + rows.dimensions / 16),
  );
  for (let start = 0; start < table.size; start += step) {
    const end = Math.min(table.size, start + step);
    for (const { label, confidence } of await classifier.classifyAll(
      sliceRows(rows, start, end),
      subProgress(call, start / table.size, end / table.size),
    )) {
      result.labels.push(label);
      result.confidences.push(confidence);
    }
  }
  return result;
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
export async function predictionsCsv({ table, labels, confidences }: Predictions): Promise<Blob> {
  const delimiter = table.origin.separator === ';' ? ';' : ',';
  const lines = (rows: Cell[][]): string =>
    `${Papa.unparse(
      rows.map((row) => row.map(escapeFormula)),
      { delimiter },
    )}\r\n`;
  const confidence = (row: number): string =>
    String(Number(confidences[row].toFixed(4))).replace('.', delimiter === ';' ? ',' : '.');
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
          labels[start + i] ?? '',
          confidence(start + i),
        ]),
      ),
    );
  });
  return new Blob(parts, { type: 'text/csv;charset=utf-8' });
}
