/** Decodes a file into chunks of text. A file that is not text is refused with its format. */
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import type { CallOptions } from '../../../base/call.js';
import { knnError } from '../../../base/error.js';
import { yieldIfDue } from '../../../base/scheduling.js';
import { isModelFile } from '../../../model/file/signature.js';
import type { ForeignFormat } from '../error-texts.js';
import { tableError } from '../messages.js';
import type { OpenText } from './reader.js';

/** Small enough to parse within one time slice. */
const PIECE = 1 << 18;

const SIGNATURES: [start: string, format: ForeignFormat][] = [
  ['%PDF-', 'pdf'],
  ['<stata_dta>', 'binary'],
];

const MARKUP = /^\s*<(!doctype|\?xml|!--|(html|head|body|table|title|meta|h1|div|pre)[\s>])/i;

/** The first 1,024 bytes as a Latin-1 string, for matching signatures. */
export function startOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 1024));
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw knnError('invalidOption', { name: 'encoding', value: encoding, expected: 'encoding' });
  }
}

/**
 * The error for a file that does not decode. Control characters mean a binary file, unless it has
 * UTF-16's byte-order mark.
 */
function notText(source: string | Uint8Array, encoding: string, hasNul: boolean): Error {
  const start = typeof source === 'string' ? source.slice(0, 1024) : startOf(source);
  const controls = [...start].some(
    (character) => (character > '\0' && character < '\t') || (character > '\r' && character < ' '),
  );
  const binary = (controls || start.includes('\0\0\0\0')) && !/^(\xff\xfe|\xfe\xff)/.test(start);
  return binary
    ? tableError('foreignFile', { format: 'binary' })
    : tableError('wrongEncoding', { encoding, hasNul });
}

/** The text in pieces, with every line ending as `\n`. */
async function* piecesOf(
  source: string | Uint8Array,
  encoding: string,
  { signal, onProgress }: CallOptions,
): AsyncGenerator<string> {
  const decoder =
    typeof source === 'string' ? undefined : decoderFor(getBOMEncoding(source) ?? encoding);
  const decode = (start: number, end: number): string | undefined => {
    if (typeof source === 'string') {
      return source.slice(start === 0 && source[0] === '\ufeff' ? 1 : start, end);
    }
    try {
      return decoder!.decode(source.subarray(start, end), { stream: end < source.length });
    } catch {
      return undefined;
    }
  };
  let afterReturn = false;
  for (let start = 0; start < source.length; start += PIECE) {
    await yieldIfDue(signal);
    onProgress?.(start / source.length);
    const raw = decode(start, start + PIECE);
    if (raw === undefined || raw.includes('\0')) {
      throw notText(source, encoding, raw !== undefined);
    }
    const piece = afterReturn && raw[0] === '\n' ? raw.slice(1) : raw;
    afterReturn = raw.endsWith('\r');
    yield piece.includes('\r') ? piece.replace(/\r\n?/g, '\n') : piece;
  }
}

export async function openText(
  source: string | Uint8Array,
  encoding: string,
  call: CallOptions,
): Promise<OpenText> {
  if (typeof source !== 'string') {
    const start = startOf(source);
    const format = isModelFile(source)
      ? 'model'
      : SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
    if (format) throw tableError('foreignFile', { format });
  }
  const rest = piecesOf(source, encoding, call);
  const first = ((await rest.next()).value as string | undefined) ?? '';
  if (MARKUP.test(first)) throw tableError('foreignFile', { format: 'markup' });
  return { first, rest, again: () => openText(source, encoding, { signal: call.signal }) };
}
