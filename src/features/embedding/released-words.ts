/** How release 0.3.0 split a text into words. Its embeddings know their terms only by their hashes, so they keep this reading until they are trained again. */
import { DENSE, REFERENCE } from '../text/words.js';

const WORD = new RegExp(
  `${REFERENCE}|[${DENSE}]+|(?:(?![${DENSE}])[\\p{L}\\p{M}])+|\\d+|[\\p{N}\\p{S}?!%@]`,
  'gu',
);

export function releasedWordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return (plain.match(WORD) ?? []).filter((word) => word[0] !== '#');
}
