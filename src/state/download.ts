import { readTable, type CallOptions, type ReadTableOptions, type Table } from '../core.js';
import { nearestLanguage } from '../element/language.js';
import { checkFileSize, MAX_MODEL_BYTES, MAX_TEXT_BYTES } from '../errors/limits.js';
import { readHtmlTable } from '../html-table.js';
import { isModelFile, looksLikeModel } from '../table/readers/model-signature.js';
import { subProgress } from '../tasks/call.js';
import { abortable } from '../tasks/scheduling.js';

/** Enough of a file to tell a saved model from a table. */
const HEAD_BYTES = 256;

/** A table, or the bytes of a saved model. */
export type Data = Table | Blob;

export async function readFile(
  file: Blob,
  options: ReadTableOptions,
  call: CallOptions,
): Promise<Data> {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  return looksLikeModel(head) ? file : readTable(file, options, call);
}

/** Stops as soon as the file is known to be over its limit. */
async function download(
  response: Response,
  onProgress?: (fraction: number) => void,
): Promise<Blob> {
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

export async function fetchSource(
  url: string,
  options: ReadTableOptions,
  call: CallOptions,
): Promise<Data> {
  const failed = (why: string, status: number): Error =>
    Object.assign(new Error(`Could not load ${url}: ${why}.`), { url, status });
  let file: Blob;
  try {
    const response = await fetch(url, { signal: call.signal });
    if (!response.ok) {
      throw failed(
        `the server answered ${response.status} ${response.statusText}`.trim(),
        response.status,
      );
    }
    file = await download(response, subProgress(call, 0, 0.4).onProgress);
  } catch (error) {
    throw error instanceof TypeError
      ? failed('the network failed, or CORS or the page’s policy forbids it', 0)
      : error;
  }
  return readFile(file, options, subProgress(call, 0.4, 1));
}

export async function readChildTable(
  host: HTMLElement,
  options: ReadTableOptions,
  call: CallOptions,
): Promise<Table | undefined> {
  // While the page is being parsed, an element's children may be yet to come.
  if (document.readyState === 'loading' && host.isConnected) {
    await abortable(
      new Promise((resolve) =>
        document.addEventListener('readystatechange', resolve, { once: true }),
      ),
      call.signal,
    );
  }
  const element = host.querySelector('table');
  if (!element) return undefined;
  const { header, rows } = readHtmlTable(element);
  if (rows.length === 0) return undefined;
  return readTable(
    header ? [header, ...rows] : rows,
    { ...options, header: header && true, locale: nearestLanguage(element) },
    call,
  );
}
