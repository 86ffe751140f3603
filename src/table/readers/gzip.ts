import { hasCode } from '../../core/error.js';
import { knnError } from '../../core/error.js';
import { MAX_TEXT_BYTES } from '../../core/limits.js';
import { yieldIfDue } from '../../core/scheduling.js';

/** Compressed bytes per step. DEFLATE expands about 1,000 times at most, so each step stays short. */
const PIECE = 1 << 14;

/** Stops as soon as the contents pass the limit. */
export async function gunzip(packed: Uint8Array, signal?: AbortSignal): Promise<Uint8Array> {
  let at = 0;
  const source = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at < packed.length) controller.enqueue(packed.slice(at, (at += PIECE)));
      else controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream('gzip')).getReader();
  const parts: Uint8Array[] = [];
  let length = 0;
  try {
    for (let part; (part = (await reader.read()).value);) {
      parts.push(part);
      length += part.length;
      if (length > MAX_TEXT_BYTES) throw knnError('unpacksTooLarge', { limit: MAX_TEXT_BYTES });
      await yieldIfDue(signal);
    }
  } catch (error) {
    reader.cancel().catch(() => {});
    throw signal?.aborted || hasCode(error, 'unpacksTooLarge')
      ? error
      : knnError('damagedFile', { format: 'gzip' });
  }
  const bytes = new Uint8Array(length);
  parts.reduce((start, part) => (bytes.set(part, start), start + part.length), 0);
  return bytes;
}
