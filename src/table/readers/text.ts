/** Turns a source into pieces of text, or says what it is if it is not text. */
import { checkFileSize, MAX_TEXT_BYTES } from '../../errors/limits.js';
import { quote } from '../../errors/quote.js';
import { yieldIfDue, type CallOptions } from '../../tasks/scheduling.js';
import { isModelFile } from './model-signature.js';

/** Small enough to parse within one time slice. */
const PIECE = 1 << 18;

const SIGNATURES: [start: string, message: string][] = [
  [
    'PK\x03\x04',
    'The file is a workbook or a ZIP archive, not a text table. Save the sheet as CSV (UTF-8).',
  ],
  [
    '\xd0\xcf\x11\xe0',
    'The file is an Excel workbook, not a text table. Save the sheet as CSV (UTF-8).',
  ],
  ['%PDF-', 'The file is a PDF document, not a text table. Export the data as CSV.'],
  ['\x1f\x8b', 'The file is compressed with gzip. Unpack it first.'],
  ['PAR1\x15', 'The file is in the Parquet format, not a text table. Export it as CSV.'],
];

function refuseBinary(bytes: Uint8Array): void {
  if (isModelFile(bytes)) {
    throw new TypeError('The file is a saved model, not a table. Open it with load.');
  }
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  for (const [signature, message] of SIGNATURES) {
    if (start.startsWith(signature)) throw new TypeError(message);
  }
}

function notText(encoding: string, why: string): Error {
  return new TypeError(
    `The file is not ${encoding.toUpperCase()} text: ${why}. Save it as CSV (UTF-8), or set encoding to the one it has, such as "windows-1252", "gbk" or "utf-16le".`,
  );
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new RangeError(
      `The option encoding is ${quote(encoding)}; expected a name such as "utf-8" or "windows-1252".`,
    );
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
        throw notText(encoding, 'some of its bytes are not valid');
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
    if (raw.includes('\0')) throw notText(encoding, 'it holds NUL characters');
    const piece = afterReturn && raw[0] === '\n' ? raw.slice(1) : raw;
    afterReturn = raw.endsWith('\r');
    yield piece.includes('\r') ? piece.replace(/\r\n?/g, '\n') : piece;
  }
}
