import { BOOLEAN, CHECKED_LATER, checkOptions, type Rule } from '../errors/check-options.js';
import { knnError } from '../errors/error.js';
import {
  CALL_RULES,
  readCall,
  subProgress,
  withProgress,
  type CallOptions,
} from '../tasks/call.js';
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

const RULES: Record<keyof (ReadTableOptions & CallOptions), Rule> = {
  encoding: CHECKED_LATER,
  separator: ['separator', (value) => typeof value === 'string' && /^[^"\r\n]+$/.test(value)],
  decimal: ['decimalMark', (value) => value === '.' || value === ','],
  header: BOOLEAN,
  locale: CHECKED_LATER,
  ...CALL_RULES,
};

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
  call?: CallOptions,
): Promise<Table> {
  checkOptions(options, RULES);
  return withProgress(readCall(call, options), (step) =>
    readSource(source, options, subProgress(step, 0, 0.95)),
  );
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
    throw knnError('invalidTableSource', { value: source });
  }
  const pieces = textPieces(source, options.encoding ?? 'utf-8', call);
  const first = ((await pieces.next()).value as string | undefined) ?? '';
  if (MARKUP.test(first)) {
    throw knnError('foreignFile', { format: 'markup' });
  }
  if (looksLikeJson(first)) return tableOfList(await readJson(first, pieces), options, call.signal);
  const grid = await readDelimited(first, pieces, options.separator);
  return tableOfGrid({ ...grid, ...marksOf(options) }, options.header, call.signal);
}
