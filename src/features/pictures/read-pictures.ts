/** Reads pictures as rows, each with its thumbnail and its vector. It loads on demand. */
import { hasCode } from '../../base/error.js';
import { checkTextTotal } from '../../base/limits.js';
import { yieldIfDue } from '../../base/scheduling.js';
import { decodeRows } from '../../model/examples/decode-rows.js';
import type { FeatureRows } from '../../model/examples/encoding.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Schema } from '../../model/examples/schema.js';
import type {
  Queries,
  ReadOptions,
  Strictness,
  UnlabelledRecords,
} from '../../model/input/read-input.js';
import type { Embedder } from '../../model/options.js';
import { boundTo, storedIdOf } from '../embedder/editions.js';
import { embedBatch } from '../embedder/embedder.js';
import { decode } from './decode.js';
import { describePicture, DESCRIPTOR_ID } from './descriptor.js';
import { pictureError } from './messages.js';
import { isPicture, type Pictures, type Pixels } from './plugin.js';
import { thumbnailOf } from './thumbnail.js';

/** So many are in memory at a time. */
const BATCH = 8;

/** What a model keeps of a picture. */
interface Reading {
  thumbnail: string;
  vector: Float32Array;
}

/** What `findUnreadable` made of each file, with the id of its embedder, so that to add the file need not read it again. */
const earlier = new WeakMap<object, Reading & { id: string }>();

/** The examples' schema, if there are any, and the embedder that further pictures must go through. */
function settle(
  examples: Examples,
  given?: Embedder,
): { present?: Schema; embedder?: Embedder; id: string } {
  if (examples.size === 0) {
    return { embedder: given, id: given ? storedIdOf(given) : DESCRIPTOR_ID };
  }
  const present = examples.schema;
  if (present?.features[0].type !== 'picture') throw pictureError('notPictures');
  const { id } = present.embedder!;
  return { present, id, embedder: !given && id === DESCRIPTOR_ID ? undefined : boundTo(id, given) };
}

/** Reads `count` pictures. One for which `pixelsAt` gives nothing has no reading. */
async function readAll(
  count: number,
  pixelsAt: (row: number) => Promise<Pixels | undefined>,
  length: number | undefined,
  { embedder, signal, onProgress }: ReadOptions,
): Promise<(Reading | undefined)[]> {
  const readings = new Array<Reading | undefined>(count);
  let characters = 0;
  for (let start = 0; start < count; start += BATCH) {
    const end = Math.min(count, start + BATCH);
    const batch: { row: number; pixels: Pixels; thumbnail: string }[] = [];
    for (let row = start; row < end; row++) {
      await yieldIfDue(signal);
      const pixels = await pixelsAt(row);
      if (!pixels) continue;
      const thumbnail = thumbnailOf(pixels);
      checkTextTotal((characters += thumbnail.length));
      if (embedder) batch.push({ row, pixels, thumbnail });
      else readings[row] = { thumbnail, vector: describePicture(pixels) };
    }
    if (batch.length > 0) {
      const inputs = batch.map(({ pixels }) => pixels);
      const vectors = await embedBatch(embedder!, inputs, length, signal);
      batch.forEach(({ row, thumbnail }, i) => (readings[row] = { thumbnail, vector: vectors[i] }));
      length = vectors[0].length;
    }
    onProgress?.(end / count);
  }
  return readings;
}

/** Reads files that are to be added, and gives the error of each that is damaged, too large or of an unknown kind. An error names a file by its `path`. */
export async function findUnreadable(
  examples: Examples,
  files: { file: Blob; path: string }[],
  options: ReadOptions,
): Promise<Map<Blob, Error>> {
  const { present, embedder, id } = settle(examples, options.embedder);
  const failures = new Map<Blob, Error>();
  const pixelsAt = (row: number): Promise<Pixels | undefined> =>
    decode(files[row].file, row + 1, files[row].path).catch((error: Error) => {
      if (!hasCode(error, 'unreadablePicture', 'pictureTooLarge')) throw error;
      return void failures.set(files[row].file, error);
    });
  const { length } = present?.embedder ?? {};
  const readings = await readAll(files.length, pixelsAt, length, { ...options, embedder });
  readings.forEach((reading, row) => reading && earlier.set(files[row].file, { ...reading, id }));
  return failures;
}

/** The first pictures of a model decide its embedder, and so its schema. */
async function readPictures(
  examples: Examples,
  input: Pictures,
  options: ReadOptions,
): Promise<{ schema: Schema; rows: FeatureRows }> {
  const { present, embedder, id } = settle(examples, options.embedder);
  const pictures = isPicture(input) ? [input] : Array.from(input);
  const count = pictures.length;
  const known = pictures.map((picture) => earlier.get(picture));
  const readings = known.every((reading) => reading?.id === id)
    ? known
    : await readAll(count, (row) => decode(pictures[row], row + 1), present?.embedder!.length, {
        ...options,
        embedder,
      });
  const raw = readings.map((reading) => [reading!.thumbnail]);
  const vectors = readings.map((reading) => [reading!.vector]);
  return {
    schema: present ?? {
      label: '',
      features: [{ name: 'picture', type: 'picture' }],
      matchCase: false,
      embedder: { id, length: vectors[0][0].length },
    },
    rows: { data: new Uint8Array(count), dimensions: 1, count, raw, vectors },
  };
}

export async function readQueries(
  examples: Examples,
  input: Pictures,
  _: Strictness,
  options: ReadOptions,
): Promise<Queries> {
  return { rows: (await readPictures(examples, input, options)).rows, warningsOf: () => [] };
}

export async function readRecords(
  examples: Examples,
  input: Pictures,
  options: ReadOptions,
): Promise<UnlabelledRecords> {
  const { schema, rows } = await readPictures(examples, input, options);
  return { schema, ...(await decodeRows(rows, schema, options.signal)) };
}
