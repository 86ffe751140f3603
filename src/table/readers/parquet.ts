import { gunzipSync } from 'fflate';
import { decompress } from 'fzstd';
import { parquetMetadata, parquetRead, parquetSchema, type FileMetaData } from 'hyparquet';
import { knnError } from '../../core/error.js';
import { checkTableSize, MAX_TEXT_BYTES } from '../../core/limits.js';
import { inBlocks, yieldIfDue } from '../../core/scheduling.js';
import type { Cell } from '../cells.js';
import { namedTable } from '../table.js';
import type { Read } from './reader.js';
import { toCell } from './records.js';

/** The codecs that hyparquet lacks: it has only Snappy. Polars writes Zstandard by default. */
const COMPRESSORS = {
  GZIP: (input: Uint8Array, length: number) => gunzipSync(input, { out: new Uint8Array(length) }),
  ZSTD: (input: Uint8Array, length: number) => decompress(input, new Uint8Array(length)),
};

const CODECS = ['UNCOMPRESSED', 'SNAPPY', ...Object.keys(COMPRESSORS)];

async function guarded<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch {
    throw knnError('damagedFile', { format: 'parquet' });
  }
}

function chunksOf(metadata: FileMetaData): { codec: string; bytes: number; values: number }[] {
  return metadata.row_groups.flatMap(({ columns }) =>
    columns.map(({ meta_data: chunk }) => ({
      codec: chunk!.codec,
      bytes: Number(chunk!.total_uncompressed_size),
      values: Number(chunk!.num_values),
    })),
  );
}

export const read: Read<Uint8Array> = async (bytes, _, { signal, onProgress }) => {
  const file = new Uint8Array(bytes).buffer;
  const metadata = await guarded(() => parquetMetadata(file));
  const chunks = await guarded(() => chunksOf(metadata));
  const all = await guarded(() =>
    parquetSchema(metadata).children.map(({ element }) => element.name),
  );
  // pandas stores an unnamed index as the column `__index_level_0__`.
  const names = all.filter((name) => !/^__index_level_\d+__$/.test(name));
  const count = Number(metadata.num_rows);
  checkTableSize(count, names.length);
  // Run-length and dictionary encoding compress too, so each value counts as at least a byte.
  const unpacked = chunks.reduce((sum, chunk) => sum + Math.max(chunk.bytes, chunk.values), 0);
  if (unpacked > MAX_TEXT_BYTES) throw knnError('unpacksTooLarge', { limit: MAX_TEXT_BYTES });
  const codec = chunks.find((chunk) => !CODECS.includes(chunk.codec))?.codec;
  if (codec) throw knnError('unsupportedCodec', { codec, supported: CODECS });

  const columns: Cell[][] = [];
  for (const name of names) {
    const parts: { rowStart: number; columnData: ArrayLike<unknown> }[] = [];
    await guarded(() =>
      parquetRead({
        file,
        metadata,
        columns: [name],
        compressors: COMPRESSORS,
        onChunk: (part) => parts.push(part),
      }),
    );
    const cells: Cell[] = [];
    for (const { columnData } of parts.sort((a, b) => a.rowStart - b.rowStart)) {
      const cost = 8 * (1 + (Array.isArray(columnData[0]) ? columnData[0].length : 0));
      await inBlocks(columnData.length, cost, { signal }, (start, end) => {
        for (let i = start; i < end; i++) cells.push(toCell(columnData[i]));
      });
    }
    if (cells.length !== count) throw knnError('damagedFile', { format: 'parquet' });
    columns.push(cells);
    onProgress?.(columns.length / names.length);
    await yieldIfDue(signal);
  }
  return namedTable(names, {
    cells: { count, width: () => names.length, at: (row, column) => columns[column]?.[row] ?? '' },
    unit: 'Record',
  });
};
