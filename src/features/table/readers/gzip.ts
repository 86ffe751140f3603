import { hasCode } from '../../../base/error.js';
import { lazy } from '../../../base/lazy.js';
import { MAX_TEXT_BYTES } from '../../../base/limits.js';
import { yieldIfDue } from '../../../base/scheduling.js';
import { formatError } from './messages.js';

const loadMembers = lazy(() => import('./gzip-members.js'));

/** Compressed bytes per step. DEFLATE expands about 1,000 times at most, so each step stays short. */
const PIECE = 1 << 14;

async function* unpackNatively(packed: Uint8Array): AsyncGenerator<Uint8Array> {
  let at = 0;
  const source = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at < packed.length) controller.enqueue(packed.slice(at, (at += PIECE)));
      else controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream('gzip')).getReader();
  try {
    for (let part; (part = (await reader.read()).value);) yield part;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Nothing if the unpacking fails. It stops as soon as the contents pass the limit. */
async function joined(
  unpacked: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  signal?: AbortSignal,
): Promise<Uint8Array | undefined> {
  const parts: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const part of unpacked) {
      parts.push(part);
      length += part.length;
      if (length > MAX_TEXT_BYTES) throw formatError('unpacksTooLarge', { limit: MAX_TEXT_BYTES });
      await yieldIfDue(signal);
    }
  } catch (error) {
    if (signal?.aborted || hasCode(error, 'unpacksTooLarge')) throw error;
    return undefined;
  }
  const bytes = new Uint8Array(length);
  parts.reduce((start, part) => (bytes.set(part, start), start + part.length), 0);
  return bytes;
}

/** A browser's own decompressor is the faster, but it refuses a file of several members. */
export async function gunzip(packed: Uint8Array, signal?: AbortSignal): Promise<Uint8Array> {
  const bytes =
    (await joined(unpackNatively(packed), signal)) ??
    (await joined((await loadMembers(signal)).unpackMembers(packed, PIECE), signal));
  if (!bytes) throw formatError('damagedFile', { format: 'gzip' });
  return bytes;
}
