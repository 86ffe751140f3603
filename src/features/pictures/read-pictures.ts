/** Reads pictures as rows, each with its thumbnail and its vector. It loads on demand. */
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
import { embedBatch } from '../embedder/embedder.js';
import { embedderError } from '../embedder/messages.js';
import { decode } from './decode.js';
import { describePicture, DESCRIPTOR_ID } from './descriptor.js';
import { pictureError } from './messages.js';
import { isPicture, type Pictures, type Pixels } from './plugin.js';
import { thumbnailOf } from './thumbnail.js';

/** So many are in memory at a time. */
const BATCH = 8;

/** The first pictures of a model decide its embedder, and so its schema. */
async function readPictures(
  examples: Examples,
  input: Pictures,
  { embedder, signal, onProgress }: ReadOptions,
): Promise<{ schema: Schema; rows: FeatureRows }> {
  const present = examples.size > 0 ? examples.schema : undefined;
  if (examples.size > 0 && present?.features[0].type !== 'picture') {
    throw pictureError('notPictures');
  }
  const id = embedder?.id ?? DESCRIPTOR_ID;
  if (present && present.embedder!.id !== id) {
    throw embedderError('wrongEmbedder', { id: present.embedder!.id, given: embedder?.id });
  }
  const pictures = isPicture(input) ? [input] : Array.from(input);
  const count = pictures.length;
  const [thumbnails, vectors]: [string[][], Float32Array[][]] = [[], []];
  let length = present?.embedder!.length;
  let characters = 0;
  for (let start = 0; start < count; start += BATCH) {
    const batch: Pixels[] = [];
    for (let row = start; row < Math.min(count, start + BATCH); row++) {
      await yieldIfDue(signal);
      batch.push(await decode(pictures[row], row + 1));
      thumbnails.push([thumbnailOf(batch.at(-1)!)]);
      checkTextTotal((characters += thumbnails[row][0].length));
      if (!embedder) vectors.push([describePicture(batch.at(-1)!)]);
    }
    const embedded = embedder ? await embedBatch(embedder, batch, length, signal) : [];
    vectors.push(...embedded.map((vector) => [vector]));
    length = vectors[0][0].length;
    onProgress?.(thumbnails.length / count);
  }
  return {
    schema: present ?? {
      label: '',
      features: [{ name: 'picture', type: 'picture' }],
      matchCase: false,
      embedder: { id, length: length! },
    },
    rows: { data: new Uint8Array(count), dimensions: 1, count, raw: thumbnails, vectors },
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
