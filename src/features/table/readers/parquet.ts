import { sum } from 'd3-array';
import { gunzipSync } from 'fflate';
import { decompress } from 'fzstd';
import {
  parquetMetadataAsync,
  parquetRead,
  type FileMetaData,
  type ParquetReadOptions,
  type RowGroup,
} from 'hyparquet';
import { hasCode } from '../../../base/error.js';
import { checkTableSize, MAX_TEXT_BYTES } from '../../../base/limits.js';
import { yieldIfDue } from '../../../base/scheduling.js';
import type { Cell } from '../cells.js';
import type { ColumnType } from '../table.js';
import { namedTable, toCell } from './values.js';
import { checkExpansion } from './expansion.js';
import { formatError } from './messages.js';
import { fieldsOf, type Field } from './parquet-fields.js';
import type { Read } from './reader.js';

/** A column of typed values. Numbers stay in typed arrays, which the garbage collector need not go through. */
interface StoredColumn {
  /** Rows come in order. Gives how many characters of text it had to write for the value. */
  set(row: number, value: unknown): number;
  at(row: number): Cell;
  list?(row: number): ArrayLike<number> | undefined;
}

function cellColumn(count: number): StoredColumn {
  let numbers: Float64Array | undefined;
  let texts: (string | undefined)[] | undefined;
  return {
    set(row, value) {
      const cell = toCell(value);
      if (typeof cell === 'number') (numbers ??= new Float64Array(count).fill(NaN))[row] = cell;
      else if (cell !== '') (texts ??= new Array<string>(count))[row] = cell;
      return typeof value === 'object' ? String(cell).length : 0;
    },
    at: (row) => texts?.[row] ?? (numbers && !Number.isNaN(numbers[row]) ? numbers[row] : ''),
  };
}

/** `items` has room for all the lists, end to end. */
function listColumn(count: number, items: Float32Array | Float64Array): StoredColumn {
  const starts = new Uint32Array(count + 1);
  const present = new Uint8Array(count);
  const list = (row: number): ArrayLike<number> | undefined =>
    present[row] ? items.subarray(starts[row], starts[row + 1]) : undefined;
  return {
    set(row, value) {
      let end = starts[row];
      if (Array.isArray(value)) {
        present[row] = 1;
        for (let i = 0; i < value.length; i++) items[end++] = Number(value[i] ?? NaN);
      }
      starts[row + 1] = end;
      return 0;
    },
    at: (row) => toCell(list(row)),
    list,
  };
}

/** The codecs that hyparquet lacks: it has only Snappy. Polars writes Zstandard by default. */
const COMPRESSORS = {
  GZIP: (input: Uint8Array, length: number) => gunzipSync(input, { out: new Uint8Array(length) }),
  ZSTD: (input: Uint8Array, length: number) => decompress(input, new Uint8Array(length)),
};

const CODECS = ['UNCOMPRESSED', 'SNAPPY', ...Object.keys(COMPRESSORS)];

/** Comparing two copies of a text this long, once for every row, would take noticeable time. */
const LONG_TEXT = 1000;

/** An ordered categorical is left to the guess, which keeps the order of numbers, scales and bands. */
const TYPES: Partial<Record<string, ColumnType>> = { index: 'ignore', category: 'category' };

const damaged = (): Error => formatError('damagedFile', { format: 'parquet' });
const tooLarge = (): Error => formatError('unpacksTooLarge', { limit: MAX_TEXT_BYTES });

async function guarded<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw hasCode(error, 'unpacksTooLarge') ? error : damaged();
  }
}

function chunksOf(
  metadata: FileMetaData,
  range: Field['chunks'] | [] = [],
): { codec: string; bytes: number; values: number }[] {
  return metadata.row_groups.flatMap(({ columns }) =>
    columns.slice(...range).map(({ meta_data: chunk }) => ({
      codec: chunk!.codec,
      bytes: Number(chunk!.total_uncompressed_size),
      values: Number(chunk!.num_values),
    })),
  );
}

/** Refuses, from the footer alone, what would not fit in memory or cannot be unpacked. */
async function checkContents(metadata: FileMetaData, width: number, bytes: number): Promise<void> {
  const chunks = await guarded(() => chunksOf(metadata));
  const rows = Number(metadata.num_rows);
  checkTableSize(rows, width);
  const values = Math.max(
    rows * width,
    sum(chunks, (chunk) => chunk.values),
  );
  checkExpansion('packed', { rows, values, bytes });
  // Run-length and dictionary encoding compress too, so each value counts as at least a byte.
  if (sum(chunks, (chunk) => Math.max(chunk.bytes, chunk.values)) > MAX_TEXT_BYTES) {
    throw tooLarge();
  }
  const codec = chunks.find((chunk) => !CODECS.includes(chunk.codec))?.codec;
  if (codec) throw formatError('unsupportedCodec', { codec, supported: CODECS });
  if (rows < 0 || chunks.some((chunk) => !(chunk.values >= 0))) throw damaged();
}

/** Each row group has a dictionary of its own. This gives them all the same copy of a long text. */
function sharingDecoder(): (bytes: Uint8Array) => string {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const known = new Map<string, string>();
  return (bytes) => {
    const text = bytes && decoder.decode(bytes);
    if (!(text?.length > LONG_TEXT)) return text;
    return known.get(text) ?? (known.set(text, text), text);
  };
}

/**
 * Gives `use` the values of one field in one row group. The library is shown a file with nothing else
 * in it, as it goes through the whole schema on every call.
 */
function readField(
  source: Pick<ParquetReadOptions, 'file' | 'parsers'> & { metadata: FileMetaData },
  { schema, chunks, path }: Field,
  group: RowGroup,
  use: (value: unknown) => void,
): Promise<void> {
  const columns = group.columns.slice(...chunks);
  const row_groups = [{ ...group, columns }];
  const metadata = { ...source.metadata, schema, row_groups, num_rows: group.num_rows };
  const options = { ...source, metadata, compressors: COMPRESSORS };
  if (columns.length === 1) {
    // Page by page, the rows of a list never all exist as plain arrays.
    return parquetRead({
      ...options,
      onPage({ columnData }) {
        for (let i = 0; i < columnData.length; i++) use(columnData[i]);
      },
    });
  }
  const inside = (value: unknown, key: string): unknown =>
    (value as Record<string, unknown>)?.[key];
  return parquetRead({
    ...options,
    rowFormat: 'object',
    onComplete: (rows) => rows.forEach((row) => use(path.reduce(inside, row))),
  });
}

/** A time of day is stored as a count from midnight, and reads as `03:04:05`. */
function asShown(value: unknown, { perMillisecond }: Field): unknown {
  if (!perMillisecond || value === null || value === undefined) return value;
  const time = new Date(Number(value) / perMillisecond).toISOString();
  return time.slice(11, -1).replace('.000', '');
}

function textsOf(column: StoredColumn, count: number): string[] {
  const cells = new Set<Cell>();
  for (let row = 0; row < count; row++) cells.add(column.at(row));
  return Array.from(cells, String).filter(Boolean);
}

export const read: Read<Uint8Array> = async (bytes, _, { signal, onProgress }) => {
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const metadata = await guarded(() => parquetMetadataAsync(file));
  const fields = await guarded(() => fieldsOf(metadata));
  await checkContents(metadata, fields.length, bytes.length);
  const count = Number(metadata.num_rows);
  const source = { file, metadata, parsers: { stringFromBytes: sharingDecoder() } };

  const columns: StoredColumn[] = [];
  let written = 0;
  for (const field of fields) {
    const items = sum(chunksOf(metadata, field.chunks), (chunk) => chunk.values);
    const column = field.List ? listColumn(count, new field.List(items)) : cellColumn(count);
    let row = 0;
    const use = (value: unknown): void => {
      if ((written += column.set(row++, asShown(value, field))) > MAX_TEXT_BYTES) throw tooLarge();
    };
    for (const group of metadata.row_groups) {
      await guarded(() => readField(source, field, group, use));
      await yieldIfDue(signal);
    }
    if (row !== count) throw damaged();
    columns.push(column);
    onProgress?.(columns.length / fields.length);
  }
  const names = fields.map(({ name }) => name);
  return namedTable(names, {
    cells: {
      count,
      at: (row, column) => columns[column]?.at(row) ?? '',
      list: (row, column) => columns[column]?.list?.(row),
    },
    unit: 'Record',
    declared: {
      types: fields.map(({ role }) => role && TYPES[role]),
      values: fields.map(({ role }, i) =>
        role && role !== 'index' ? textsOf(columns[i], count) : undefined,
      ),
    },
  });
};
