/** Excel's workbooks, new and old: which sheet to read. */
import type { Workbook } from 'hucre';
import { readXls, readXlsx } from 'hucre/xlsx';
import type { Warning } from '../../../base/error.js';
import { abortable, yieldIfDue } from '../../../base/scheduling.js';
import { parseRange } from '../read-address.js';
import { tableOfGrid } from '../layout.js';
import { tableError } from '../messages.js';
import type { Note } from '../notes.js';
import { nameKey, type Table } from '../table.js';
import { formatError, formatWarning } from './messages.js';
import type { Read, ReaderOptions } from './reader.js';
import { gridOf } from './sheet-grid.js';
import { essentialParts } from './xlsx-parts.js';

/** The active sheet is passed over, as a summary or a legend, if another's table is this many times as large. */
const MUCH_LARGER = 4;

async function open(
  bytes: Uint8Array,
  { range }: ReaderOptions,
  signal?: AbortSignal,
): Promise<[Workbook, Note[], Warning[]]> {
  if (bytes[0] === 0xd0) {
    const workbook = await readXls(bytes).catch(() => {
      throw tableError('foreignFile', { format: 'xls' });
    });
    return [workbook, [], [formatWarning('oldWorkbook')]];
  }
  const { archive, notes } = await essentialParts(
    bytes,
    range === undefined ? undefined : parseRange(range),
    signal,
  );
  await yieldIfDue(signal);
  const opening = readXlsx(archive, { readStyles: true }).catch(() => {
    throw formatError('damagedFile', { format: 'xlsx' });
  });
  return [await abortable(opening, signal), notes, []];
}

const sizeOf = ({ size, columns }: Table): number =>
  columns.length > 1 ? size * columns.length : 0;

/** The active sheet comes first, and then the others in their order. */
async function likeliestTable(
  { sheets, activeSheet = 0 }: Workbook,
  wanted: readonly string[],
  tableAt: (index: number) => Promise<Table>,
): Promise<Table> {
  const all = [...new Set([activeSheet, ...sheets.keys()])].filter(
    (index) => sheets[index]?.rows.length > 0,
  );
  const visible = all.filter((index) => !sheets[index].hidden && !sheets[index].veryHidden);
  const tables: Table[] = [];
  let refusal: unknown;
  for (const index of visible.length > 0 ? visible : all) {
    await tableAt(index).then(
      (table) => tables.push(table),
      (error: Error) => {
        if (error.name === 'AbortError') throw error;
        refusal ??= error;
      },
    );
  }
  if (tables.length === 0) throw refusal ?? tableError('emptyTable');
  const suitable = tables.filter(
    (table) =>
      wanted.length > 0 && table.size > 0 && wanted.every((name) => table.indexOf(name) >= 0),
  );
  const most = Math.max(...tables.map(sizeOf));
  const chosen = suitable[0] ?? tables.find((table) => MUCH_LARGER * sizeOf(table) >= most)!;
  const count = (suitable.length > 0 ? suitable : tables).filter(
    (table) => table !== chosen && sizeOf(table) > 0,
  ).length;
  const { sheet, warnings } = chosen.origin;
  return count > 0
    ? chosen.with({
        warnings: [...warnings, formatWarning('otherSheets', { sheet: sheet!, count })],
      })
    : chosen;
}

export const read: Read<Uint8Array> = async (bytes, options, { signal, onProgress }) => {
  const [workbook, notes, warnings] = await open(bytes, options, signal);
  onProgress?.(0.8);
  const sheets = workbook.sheets.map(({ name }) => name);
  const tableAt = async (index: number): Promise<Table> => {
    const table = await tableOfGrid(
      gridOf(workbook.sheets[index], workbook.dateSystem ?? '1900'),
      options,
      signal,
    );
    const { origin } = table;
    return table.with({
      sheet: sheets[index],
      sheets,
      notes: [...origin.notes, ...notes],
      warnings: [...origin.warnings, ...warnings],
    });
  };
  const { sheet, wanted = [] } = options;
  if (sheet === undefined) return likeliestTable(workbook, wanted, tableAt);
  const index = sheets.includes(sheet)
    ? sheets.indexOf(sheet)
    : sheets.map(nameKey).indexOf(nameKey(sheet));
  if (index < 0) throw formatError('unknownSheet', { sheet, sheets });
  return tableAt(index);
};
