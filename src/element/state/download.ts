import type { CallOptions } from '../../base/call.js';
import { checkFileSize, MAX_MODEL_BYTES, MAX_TEXT_BYTES } from '../../base/limits.js';
import { isModelFile } from '../../model/file/signature.js';
import { pageError } from './messages.js';

/** Stops as soon as the file is known to be over its limit. */
async function receive(response: Response, onProgress?: (fraction: number) => void): Promise<Blob> {
  const declared = Number(response.headers.get('content-length'));
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = response.body?.getReader();
  let received = 0;
  try {
    for (let part; (part = (await reader?.read())?.value);) {
      parts.push(part);
      received += part.length;
      checkFileSize(
        Math.max(declared, received),
        isModelFile(parts[0]) ? MAX_MODEL_BYTES : MAX_TEXT_BYTES,
      );
      if (declared > 0) onProgress?.(Math.min(1, received / declared));
    }
  } finally {
    reader?.cancel().catch(() => {});
  }
  return new Blob(parts);
}

/** The browser asks the server before it uses a cached copy. With only `Last-Modified` to go by, it would keep one for days. */
export async function download(url: string, call: CallOptions): Promise<Blob> {
  const failed = (status: number): Error =>
    Object.assign(pageError('fetchFailed', { url, status }), { url, status });
  try {
    const response = await fetch(url, {
      signal: call.signal,
      cache: 'no-cache',
    });
    if (!response.ok) throw failed(response.status);
    return await receive(response, call.onProgress);
  } catch (error) {
    throw error instanceof TypeError ? failed(0) : error;
  }
}
