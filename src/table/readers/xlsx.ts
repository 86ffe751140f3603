import { unzipSync, zipSync, type Unzipped } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { knnError } from '../../core/error.js';
import { checkTableSize, MAX_NUMBERS, MAX_TEXT_BYTES } from '../../core/limits.js';
import { abortable, yieldIfDue } from '../../core/scheduling.js';
import { nameKey } from '../table.js';
import { warning } from '../../core/messages/warnings.js';
import type { Read } from './reader.js';
import { tableOfList } from './records.js';

type SheetRows = unknown[][];

const isFilled = (value: unknown): boolean => value !== null && value !== '';

/**
 * The library unpacks all of an archive, whatever its size, in workers that a page's policy may forbid.
 * So the limit is checked and the parts are unpacked here, and it gets them uncompressed.
 */
function unpack(bytes: Uint8Array): Unzipped {
  let size = 0;
  const isPart = ({ name }: { name: string }): boolean => /\.xml(\.rels)?$/.test(name);
  const names = new Set<string>();
  const guarded = (filter: NonNullable<Parameters<typeof unzipSync>[1]>['filter']): Unzipped => {
    try {
      return unzipSync(bytes, { filter });
    } catch {
      throw knnError('damagedFile', { format: 'xlsx' });
    }
  };
  guarded((entry) => {
    names.add(entry.name);
    if (isPart(entry)) size += entry.originalSize;
    return false;
  });
  if (!names.has('xl/workbook.xml')) throw knnError('foreignFile', { format: 'zip' });
  if (size > MAX_TEXT_BYTES) throw knnError('unpacksTooLarge', { limit: MAX_TEXT_BYTES });
  return guarded(isPart);
}

/** The library pads every row to the last cell in use, so one stray cell far out would fill the memory. */
function checkExtent(parts: Unzipped): void {
  for (const [name, bytes] of Object.entries(parts)) {
    const start = name.includes('worksheets/')
      ? new TextDecoder().decode(bytes.subarray(0, 2048))
      : '';
    const [, letters = '', rows] = /dimension ref="\w+:([A-Z]+)(\d+)"/.exec(start) ?? [];
    const columns = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    // Some programs write the largest possible `dimension`, so it counts only if its last row exists.
    if (
      Number(rows) * columns > MAX_NUMBERS &&
      new TextDecoder().decode(bytes.subarray(-65536)).includes(`r="${rows}"`)
    ) {
      checkTableSize(Number(rows), columns);
    }
  }
}

function holdsTable(rows: SheetRows): boolean {
  return rows.slice(0, 1000).filter((row) => row.filter(isFilled).length >= 2).length >= 2;
}

/** A table need not start in column A. Yes and no are spelt as the spreadsheet shows them. */
function cellsOf(rows: SheetRows): SheetRows {
  const left = rows.reduce(
    (least, row) =>
      least > 0 && row.some(isFilled) ? Math.min(least, row.findIndex(isFilled)) : least,
    Infinity,
  );
  return rows.map((row) =>
    row
      .slice(left)
      .map((value) => (typeof value === 'boolean' ? String(value).toUpperCase() : value)),
  );
}

export const read: Read<Uint8Array> = async (bytes, options, { signal, onProgress }) => {
  const parts = unpack(bytes);
  checkExtent(parts);
  onProgress?.(0.2);
  await yieldIfDue(signal);
  const opening = readWorkbook(
    new Blob([zipSync(parts, { level: 0 }) as Uint8Array<ArrayBuffer>]),
    { trim: false },
  ).catch(() => {
    throw knnError('damagedFile', { format: 'xlsx' });
  });
  const workbook = (await abortable(opening, signal)).filter(({ data }) => data);
  const sheets = workbook.map(({ sheet }) => sheet);
  const tables = workbook.filter(({ data }) => holdsTable(data));
  const { sheet: wanted } = options;
  const chosen =
    wanted === undefined
      ? (tables[0] ?? workbook.find(({ data }) => data.length > 0))
      : (workbook.find(({ sheet }) => sheet === wanted) ??
        workbook.find(({ sheet }) => nameKey(sheet) === nameKey(wanted)));
  if (!chosen) {
    throw wanted === undefined
      ? knnError('emptyTable')
      : knnError('unknownSheet', { sheet: wanted, sheets });
  }
  const { sheet, data } = chosen;
  onProgress?.(0.8);
  const table = await tableOfList(cellsOf(data), options, signal);
  const others =
    wanted === undefined && tables.length > 1
      ? [warning('otherSheets', { sheet, count: tables.length - 1 })]
      : [];
  return table.with({ sheet, sheets, warnings: [...table.origin.warnings, ...others] });
};
