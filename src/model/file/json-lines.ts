/** A field of JSON texts in a model file: a line of JSON for each row, which is empty where it has none. */
import { inBlocks } from '../../base/scheduling.js';
import { fileError } from './messages.js';

const NEWLINE = 10;

/** About as many numbers as a line takes the time of. */
const LINE_COST = 512;

export async function writeLines(
  lineAt: (row: number) => string | undefined,
  count: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const parts: Blob[] = [];
  await inBlocks(count, LINE_COST, { signal }, (start, end) => {
    parts.push(
      new Blob([
        Array.from({ length: end - start }, (_, i) => `${lineAt(start + i) ?? ''}\n`).join(''),
      ]),
    );
  });
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** `read` gives a line's entry, and throws if it is not valid. */
export async function readLines<Entry>(
  bytes: Uint8Array,
  count: number,
  signal: AbortSignal | undefined,
  read: (line: string) => Entry,
): Promise<Entry[]> {
  const texts: Entry[] = [];
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let at = 0;
  await inBlocks(count, LINE_COST, { signal }, (_, end) => {
    try {
      while (texts.length < end) {
        const stop = bytes.indexOf(NEWLINE, at);
        if (stop < 0) throw new RangeError();
        texts.push(read(decoder.decode(bytes.subarray(at, stop))));
        at = stop + 1;
      }
    } catch {
      throw fileError('damagedModel', { damage: 'fields' });
    }
  });
  return texts;
}
