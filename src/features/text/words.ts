/** Splits a text into words, in any script. */

/** Scripts that put no space between words, or that pack a syllable into a character. */
const DENSE = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー';

/** A reference such as "#1234", a run of a dense script, of letters or of digits, or one symbol. */
const WORD = new RegExp(
  `# ?\\d[\\d-]*|[${DENSE}]+|(?:(?![${DENSE}])[\\p{L}\\p{M}])+|\\d+|[\\p{N}\\p{S}?!%@]`,
  'gu',
);

/** The same for a folded text of ASCII alone, which is several times as fast. */
const ASCII_WORD = /# ?\d[\d-]*|[a-z]+|\d+|[$+<=>^`|~?!%@]/g;

const STARTS_DENSE = new RegExp(`^[${DENSE}]`, 'u');

const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** Without letter case, accents and variant forms, such as full-width letters. */
export function folded(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
}

export function isDense(word: string): boolean {
  return word.charCodeAt(0) > 0x10ff && STARTS_DENSE.test(word);
}

export const withoutReferences = (text: string): string =>
  text.replace(/ ?# ?\d[\d-]*/g, '').trim();

/** References are left out. */
export function wordsOf(text: string): string[] {
  const plain = folded(text);
  return (plain.match(isAscii(plain) ? ASCII_WORD : WORD) ?? []).filter((word) => word[0] !== '#');
}

/** The words of a text as it is written, with their places. A dense script's are its characters. */
export function placedWords(text: string): { word: string; start: number; end: number }[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: match, index }) => {
    let end = index;
    const parts = match[0] === '#' ? [] : isDense(match) ? [...match] : [match];
    return parts.map((part) => ({ word: folded(part), start: end, end: (end += part.length) }));
  });
}
