/** Reads pictures as rows, each with its thumbnail and its vector. It loads on demand. */
import type { CallOptions } from '../../base/call.js';
import { checkTextTotal } from '../../base/limits.js';
import { yieldIfDue } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import { hasPictures, type Schema } from '../../model/examples/schema.js';
import { embedBatch, type Embedder } from '../embedder/embedder.js';
import { embedderError } from '../embedder/messages.js';
import type { FeatureRows } from '../text/feature.js';
import { decode } from './decode.js';
import { describePicture, DESCRIPTOR_ID } from './descriptor.js';
import { pictureError } from './messages.js';
import { isPicture, type Pictures, type Pixels } from './picture.js';
import { thumbnailOf } from './thumbnail.js';

/** So many are in memory at a time. */
const BATCH = 8;

/** The first pictures of a model decide its embedder, and so its schema. */
export async function readPictures(
  examples: Examples,
  input: Pictures,
  embedder: Embedder | undefined,
  { signal, onProgress }: CallOptions,
): Promise<{ schema: Schema; rows: FeatureRows }> {
  const present = examples.size > 0 ? examples.schema : undefined;
  if (examples.size > 0 && !hasPictures(present)) throw pictureError('notPictures');
  const id = embedder?.id ?? DESCRIPTOR_ID;
  if (present && present.embedder!.id !== id) {
    throw embedderError('wrongEmbedder', { id: present.embedder!.id, given: embedder?.id });
  }
  const pictures = isPicture(input) ? [input] : Array.from(input);
  const count = pictures.length;
  const [texts, vectors]: [string[][], Float32Array[][]] = [[], []];
  let length = present?.embedder!.length;
  let characters = 0;
  for (let start = 0; start < count; start += BATCH) {
    const batch: Pixels[] = [];
    for (let row = start; row < Math.min(count, start + BATCH); row++) {
      await yieldIfDue(signal);
      batch.push(await decode(pictures[row], row + 1));
      texts.push([thumbnailOf(batch.at(-1)!)]);
      checkTextTotal((characters += texts[row][0].length));
      if (!embedder) vectors.push([describePicture(batch.at(-1)!)]);
    }
    const embedded = embedder ? await embedBatch(embedder, batch, length, signal) : [];
    vectors.push(...embedded.map((vector) => [vector]));
    length = vectors[0][0].length;
    onProgress?.(texts.length / count);
  }
  return {
    schema: present ?? {
      label: '',
      features: [{ name: 'picture', type: 'picture' }],
      matchCase: false,
      embedder: { id, length: length! },
    },
    rows: { data: new Uint8Array(count), dimensions: 1, count, texts, vectors },
  };
}
