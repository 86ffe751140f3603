/** Turns a source into pieces of text, or says what it is if it is not text. */
import { knnError } from '../../errors/error.js';
import { checkFileSize, MAX_TEXT_BYTES } from '../../errors/limits.js';
import type { ForeignFormat } from '../../errors/messages.js';
import type { CallOptions } from '../../tasks/call.js';
import { yieldIfDue } from '../../tasks/scheduling.js';
import { isModelFile } from './model-signature.js';

/** Small enough to parse within one time slice. */
const PIECE = 1 << 18;

const SIGNATURES: [start: string, format: ForeignFormat][] = [
  ['PK\x03\x04', 'zip'],
  ['\xd0\xcf\x11\xe0', 'xls'],
  ['%PDF-', 'pdf'],
  ['\x1f\x8b', 'gzip'],
  ['PAR1\x15', 'parquet'],
];

function refuseBinary(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const format = isModelFile(bytes)
    ? 'model'
    : SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (format) throw knnError('foreignFile', { format });
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw knnError('invalidOption', { name: 'encoding', value: encoding, expected: 'encoding' });
  }
}

export type TextSource = string | Blob | ArrayBuffer | ArrayBufferView;

async function* rawPieces(
  source: TextSource,
  encoding: string,
  { signal, onProgress }: CallOptions,
): AsyncGenerator<string> {
  const size =
    typeof source === 'string'
      ? source.length
      : source instanceof Blob
        ? source.size
        : source.byteLength;
  checkFileSize(size, MAX_TEXT_BYTES);
  let piece: (start: number, end: number) => string;
  if (typeof source === 'string') {
    piece = (start, end) => source.slice(start === 0 && source[0] === '\ufeff' ? 1 : start, end);
  } else {
    const bytes = ArrayBuffer.isView(source)
      ? new Uint8Array(source.buffer, source.byteOffset, size)
      : new Uint8Array(source instanceof Blob ? await source.arrayBuffer() : source);
    refuseBinary(bytes);
    const decoder = decoderFor(encoding);
    piece = (start, end) => {
      try {
        return decoder.decode(bytes.subarray(start, end), { stream: end < size });
      } catch {
        throw knnError('wrongEncoding', { encoding, hasNul: false });
      }
    };
  }
  for (let start = 0; start < size; start += PIECE) {
    await yieldIfDue(signal);
    onProgress?.(start / size);
    yield piece(start, start + PIECE);
  }
}

/** The text in pieces, with every line ending as `\n`. */
export async function* textPieces(
  source: TextSource,
  encoding: string,
  call: CallOptions,
): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const raw of rawPieces(source, encoding, call)) {
    if (raw.includes('\0')) throw knnError('wrongEncoding', { encoding, hasNul: true });
    const piece = afterReturn && raw[0] === '\n' ? raw.slice(1) : raw;
    afterReturn = raw.endsWith('\r');
    yield piece.includes('\r') ? piece.replace(/\r\n?/g, '\n') : piece;
  }
}
