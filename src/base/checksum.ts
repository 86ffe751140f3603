import CRC32 from 'crc-32';
import type { CallOptions } from './call.js';
import { inBlocks } from './scheduling.js';

/** The CRC-32 of the bytes, going on from `crc`. */
export async function crcOf(
  { buffer, byteOffset, byteLength }: ArrayBufferView,
  call: CallOptions,
  crc = 0,
): Promise<number> {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  await inBlocks(
    byteLength,
    1,
    call,
    (start, end) => (crc = CRC32.buf(bytes.subarray(start, end), crc)),
  );
  return crc;
}

/** The same for a short text, as UTF-8. */
export function crcOfText(text: string, crc = 0): number {
  return CRC32.buf(new TextEncoder().encode(text), crc);
}
