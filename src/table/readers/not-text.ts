/** Says what a file is, if it is no text. */
import { knnError } from '../../core/error.js';
import type { ForeignFormat } from '../../core/messages/errors.js';
import { startOf } from './text.js';

export function foreignFile(format: ForeignFormat): Error {
  return knnError('foreignFile', { format });
}

/** No encoding makes text of control characters, but for UTF-16 with its byte-order mark. */
export function notText(source: string | Uint8Array, encoding: string, hasNul: boolean): Error {
  const start = typeof source === 'string' ? source.slice(0, 1024) : startOf(source);
  const controls = [...start].some(
    (character) => (character > '\0' && character < '\t') || (character > '\r' && character < ' '),
  );
  const binary = (controls || start.includes('\0\0\0\0')) && !/^(\xff\xfe|\xfe\xff)/.test(start);
  return binary ? foreignFile('binary') : knnError('wrongEncoding', { encoding, hasNul });
}
