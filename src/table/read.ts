import { quote } from '../errors/quote.js';
import { subProgress, type CallOptions } from '../tasks/scheduling.js';
import { listedCells, type Cell } from './cells.js';
import { tableOfGrid } from './layout.js';
import { readDelimited } from './readers/delimited.js';
import { looksLikeJson, readJson } from './readers/json.js';
import { tableOfRecords, toCell } from './readers/records.js';
import { textPieces, type TextSource } from './readers/text.js';
import { Table, type DecimalMark, type DecimalMarks, type TableRecord } from './table.js';

/** CSV, JSON or JSON Lines as text or bytes, or records or rows of cells that are already in memory. */
export type TableSource = TextSource | readonly TableRecord[] | readonly (readonly Cell[])[];

export interface ReadTableOptions {
  /** A name that `TextDecoder` knows. The default is UTF-8. */
  encoding?: string;
  /** These three are worked out from the file, unless they are given. */
  separator?: string;
  decimal?: DecimalMark;
  header?: boolean;
  /** A language tag, whose decimal mark is assumed where the cells leave it in doubt. */
  locale?: string;
}

const MARKUP = /^\s*<(!doctype|\?xml|!--|(html|head|body|table|title|meta|h1|div|pre)[\s>])/i;

function checkOptions({ separator, decimal, header }: ReadTableOptions): void {
  if (
    separator !== undefined &&
    !(typeof separator === 'string' && /^[^"\r\n]+$/.test(separator))
  ) {
    throw new RangeError(
      `The option separator is ${quote(separator)}; expected text such as "," or ";".`,
    );
  }
  if (decimal !== undefined && decimal !== '.' && decimal !== ',') {
    throw new RangeError(`The option decimal is ${quote(decimal)}; expected "." or ",".`);
  }
  if (header !== undefined && typeof header !== 'boolean') {
    throw new RangeError(`The option header is ${quote(header)}; expected true or false.`);
  }
}

function marksOf({ decimal, locale }: ReadTableOptions): DecimalMarks {
  if (!locale) return { decimal };
  try {
    return { decimal, usualDecimal: (0.5).toLocaleString(locale).includes(',') ? ',' : '.' };
  } catch {
    // A page's `lang` can be anything, and an unknown language is simply no help.
    return { decimal };
  }
}

function tableOfList(
  list: readonly unknown[],
  options: ReadTableOptions,
  signal?: AbortSignal,
): Promise<Table> {
  if (!Array.isArray(list[0])) return tableOfRecords(list, signal, marksOf(options));
  const rows = list.map((row) => Array.from([row].flat(), toCell));
  return tableOfGrid(
    { cells: listedCells(rows), unit: 'Row', ...marksOf(options) },
    options.header,
    signal,
  );
}

/** Reads a table as people save it. What it skips on the way is told in the report of `fitTable`. */
export async function readTable(
  source: TableSource,
  options: ReadTableOptions & CallOptions = {},
  call: CallOptions = options,
): Promise<Table> {
  checkOptions(options);
  call.signal?.throwIfAborted();
  const table = await readSource(source, options, subProgress(call, 0, 0.95));
  call.onProgress?.(1);
  return table;
}

export async function asTable(source: Table | TableSource, signal?: AbortSignal): Promise<Table> {
  return source instanceof Table ? source : readTable(source, { signal });
}

async function readSource(
  source: TableSource,
  options: ReadTableOptions,
  call: CallOptions,
): Promise<Table> {
  if (Array.isArray(source)) return tableOfList(source, options, call.signal);
  if (!(
    typeof source === 'string' ||
    source instanceof Blob ||
    source instanceof ArrayBuffer ||
    ArrayBuffer.isView(source)
  )) {
    throw new TypeError(
      `The table is ${quote(source)}; expected text, bytes, a Blob or an array of records.`,
    );
  }
  const pieces = textPieces(source, options.encoding ?? 'utf-8', call);
  const first = ((await pieces.next()).value as string | undefined) ?? '';
  if (MARKUP.test(first)) {
    throw new TypeError(
      'The file is an HTML or XML page, not a table. It may be an error or sign-in page: check that the address leads to the raw file.',
    );
  }
  if (looksLikeJson(first)) return tableOfList(await readJson(first, pieces), options, call.signal);
  const grid = await readDelimited(first, pieces, options.separator);
  return tableOfGrid({ ...grid, ...marksOf(options) }, options.header, call.signal);
}
