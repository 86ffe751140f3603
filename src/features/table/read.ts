import {
  CALL_RULES,
  readCall,
  subProgress,
  withProgress,
  type CallOptions,
} from '../../base/call.js';
import { BOOLEAN, CHECKED_LATER, checkOptions, type Rule } from '../../base/check-options.js';
import { lazy } from '../../base/lazy.js';
import { checkFileSize, MAX_TEXT_BYTES } from '../../base/limits.js';
import { descriptorOf } from '../../model/examples/column-types.js';
import type { Schema } from '../../model/examples/schema.js';
import type { Cell } from './cells.js';
import { tableError } from './messages.js';
import { read as readDelimited } from './readers/delimited.js';
import { BINARY_READERS, TEXT_READERS, type ReaderOptions, type Wanted } from './readers/reader.js';
import { openText, startOf } from './readers/text.js';
import { Table, type DecimalMark, type TableRecord } from './table.js';

const loadLists = lazy(() => import('./readers/records.js'));
const loadGzip = lazy(() => import('./readers/gzip.js'));

type FileSource = string | Blob | ArrayBuffer | ArrayBufferView;

/** A file as text or bytes, or records or rows of cells that are already in memory. */
export type TableSource = FileSource | readonly TableRecord[] | readonly (readonly Cell[])[];

export interface ReadTableOptions {
  /** A name that `TextDecoder` knows. The default is UTF-8. */
  encoding?: string;
  /** `separator`, `decimal` and `header` are detected from the file by default. */
  separator?: string;
  decimal?: DecimalMark;
  header?: boolean;
  /** A workbook's sheet. By default the active one, if it holds the main table. */
  sheet?: string;
  /** A block such as `B3:F20`, in place of the one that is found. */
  range?: string;
  /** With `false`, a quotation mark is a character like any other. With `true`, only double ones quote. */
  quotes?: boolean;
  /** Whether 01/02/2024 is the first of February in this table, whatever a model's own table had. */
  dayFirst?: boolean;
  /** A language tag, whose decimal mark is assumed where the cells leave it in doubt. */
  locale?: string;
}

const RULES: Record<keyof (ReadTableOptions & CallOptions), Rule> = {
  encoding: CHECKED_LATER,
  separator: ['separator', (value) => typeof value === 'string' && /^[^"\r\n]+$/.test(value)],
  decimal: ['decimalMark', (value) => value === '.' || value === ','],
  header: BOOLEAN,
  sheet: ['sheetName', (value) => typeof value === 'string'],
  range: CHECKED_LATER,
  quotes: BOOLEAN,
  dayFirst: BOOLEAN,
  locale: CHECKED_LATER,
  ...CALL_RULES,
};

function usualDecimal(locale?: string): DecimalMark | undefined {
  try {
    return !locale ? undefined : (0.5).toLocaleString(locale).includes(',') ? ',' : '.';
  } catch {
    // A page's `lang` can be anything, and an unknown language is simply no help.
    return undefined;
  }
}

async function contentsOf(source: FileSource): Promise<string | Uint8Array> {
  const check = (size: number): void => checkFileSize(size, MAX_TEXT_BYTES);
  if (typeof source === 'string') {
    check(source.length);
    return source;
  }
  if (source instanceof Blob) {
    check(source.size);
    return new Uint8Array(await source.arrayBuffer());
  }
  const view = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (!ArrayBuffer.isView(view)) throw tableError('invalidTableSource', { value: source });
  check(view.byteLength);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** Detects the format from the file's content, never from its name. */
async function readFile(
  source: FileSource,
  options: ReaderOptions,
  call: CallOptions,
): Promise<Table> {
  let contents = await contentsOf(source);
  if (typeof contents !== 'string') {
    if (contents[0] === 0x1f && contents[1] === 0x8b) {
      contents = await (await loadGzip(call.signal)).gunzip(contents, call.signal);
    }
    const start = startOf(contents);
    const reader = BINARY_READERS.find(({ sniff }) => sniff(start));
    if (reader) return (await reader.load(call.signal)).read(contents, options, call);
  }
  const text = await openText(contents, options.encoding ?? 'utf-8', call);
  const reader = await TEXT_READERS.find(({ sniff }) => sniff(text.first))?.load(call.signal);
  return (reader?.read ?? readDelimited)(text, options, call);
}

/** Reads a table as people save it. The report of `fitTable` lists any lines that it skips. */
export async function readTable(
  source: TableSource,
  options: ReadTableOptions & CallOptions = {},
  call?: CallOptions,
): Promise<Table> {
  return readTableFor({}, source, options, call);
}

/** For rows that a model is to read. */
export async function readTableFor(
  wanted: Wanted,
  source: TableSource,
  options: ReadTableOptions & CallOptions,
  call?: CallOptions,
): Promise<Table> {
  checkOptions(options, RULES);
  const table = await withProgress(readCall(call, options), async (step) =>
    Array.isArray(source)
      ? (await loadLists(step.signal)).tableOfList(source, options, step.signal)
      : readFile(source as FileSource, { ...options, ...wanted }, subProgress(step, 0, 0.95)),
  );
  const { encoding, separator, decimal, header, sheet, range, quotes, dayFirst, locale } = options;
  // The caller may change bytes and arrays afterwards, so only an immutable source is kept for re-reading.
  const kept = typeof source === 'string' || source instanceof Blob ? source : undefined;
  return table.with({
    decimal: table.origin.decimal ?? decimal,
    usualDecimal: usualDecimal(locale),
    source: kept,
    options: { encoding, separator, decimal, header, sheet, range, quotes, dayFirst, locale },
  });
}

export async function asTable(
  source: Table | TableSource,
  signal?: AbortSignal,
  wanted: Wanted = {},
): Promise<Table> {
  return source instanceof Table ? source : readTableFor(wanted, source, { signal });
}

export function wantedBy(schema?: Schema): Wanted {
  const features = schema?.features ?? [];
  const loneText = features.length === 1 && !!descriptorOf(features[0]).raw;
  return { wanted: features.map(({ name }) => name), loneText };
}
