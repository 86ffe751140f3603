/** A field of JSON texts in a model file: a line of JSON for each row, which is empty where it has none. */
import { knnError } from '../core/error.js';
import { MAX_PAYLOAD } from '../core/limits.js';
import { inBlocks } from '../core/scheduling.js';
import type { JsonTexts } from '../dataset/fields.js';

const NEWLINE = 10;

/** About as many numbers as a line takes the time of. */
const LINE_COST = 512;

export async function writeLines(
  texts: JsonTexts,
  count: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const parts: Blob[] = [];
  await inBlocks(count, LINE_COST, { signal }, (start, end) => {
    parts.push(
      new Blob([
        Array.from({ length: end - start }, (_, i) => `${texts[start + i] ?? ''}\n`).join(''),
      ]),
    );
  });
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export async function readLines(
  bytes: Uint8Array,
  count: number,
  isValid: (entry: never) => boolean = () => true,
  signal?: AbortSignal,
): Promise<JsonTexts> {
  const texts: JsonTexts = [];
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let at = 0;
  await inBlocks(count, LINE_COST, { signal }, (_, end) => {
    try {
      while (texts.length < end) {
        const stop = bytes.indexOf(NEWLINE, at);
        const text = decoder.decode(bytes.subarray(at, stop)) || undefined;
        if (stop < 0 || (text && text.length > MAX_PAYLOAD)) throw new RangeError();
        if (text && !isValid(JSON.parse(text) as never)) throw new RangeError();
        texts.push(text);
        at = stop + 1;
      }
    } catch {
      throw knnError('damagedModel', { damage: 'fields' });
    }
  });
  return texts;
}
