/** Splits a text into words, in any script. */
import { folded, isAscii } from './folding.js';
import { withMarkupBlanked, withoutMarkup } from './markup.js';

/** Scripts that put no space between words, or that pack a syllable into a character. */
export const DENSE = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー';

/** Such as "#1234". */
export const REFERENCE = '# ?\\d[\\d-]*';

/** Such as `:)`, `:-(((` and `<3`. One whose mouth is a letter or a slash must stand alone. */
const SMILEY =
  "[:;=]'?-?(?:\\)+|\\(+|(?<=(?:^|\\s)\\S{1,2})[dpo/])(?![a-z\\d/])|<3+(?![\\d.,]?\\d)";

/** A minus before a number, and not a hyphen. */
const MINUS = '-(?<=(?:^|[\\s(])-)(?=\\d)';

/** What may follow a word as part of it: C++, C#, and a grade such as B+ or A-. */
const SIGN = '\\+\\+|(?<=(?:^|[\\s(,/])[a-z])(?:#|[+-](?![a-z\\d]))';

/**
 * A reference, a smiley, a run of a dense script, of letters or of digits, or one symbol. A character that this
 * engine's Unicode lacks counts as a symbol, so a new emoji is the same term everywhere.
 */
const WORD = new RegExp(
  `${REFERENCE}|${SMILEY}|${MINUS}|[${DENSE}]+|(?:(?![${DENSE}])[\\p{L}\\p{M}])+(?:${SIGN})?|\\d+|[\\p{N}\\p{S}\\p{Cn}\\p{Co}?!%@]`,
  'giu',
);

/** The same for a folded text of ASCII alone, which is several times as fast. */
const ASCII_WORD = new RegExp(
  `[a-z]+(?:(?=[+#-])(?:${SIGN}))?|\\d+|${REFERENCE}|${SMILEY}|${MINUS}|[$+<=>^\`|~?!%@]`,
  'g',
);

const SPACED_REFERENCE = new RegExp(` ?${REFERENCE}`, 'g');

const STARTS_DENSE = new RegExp(`^[${DENSE}]`, 'u');

export function isDense(word: string): boolean {
  return word.charCodeAt(0) > 0x10ff && STARTS_DENSE.test(word);
}

export const withoutReferences = (text: string): string =>
  text.replace(SPACED_REFERENCE, '').trim();

/** A smiley is the same with a nose or with more mouths. */
const plainSmiley = (word: string): string => word.replace(/'?-?(.)\1*$/, '$1');

/** Markup and references are left out. */
export function wordsOf(text: string): string[] {
  const plain = folded(withoutMarkup(text));
  const words: string[] = [];
  for (const word of plain.match(isAscii(plain) ? ASCII_WORD : WORD) ?? []) {
    const first = word[0];
    if (first !== '#') words.push(first >= ':' && first <= '=' ? plainSmiley(word) : word);
  }
  return words;
}

/** The words of a text as it is written, with their places. A dense script's are its characters. */
export function placedWords(text: string): { word: string; start: number; end: number }[] {
  return [...withMarkupBlanked(text).matchAll(WORD)].flatMap(({ 0: match, index }) => {
    let end = index;
    const parts = match[0] === '#' ? [] : isDense(match) ? [...match] : [match];
    return parts.map((part) => ({ word: folded(part), start: end, end: (end += part.length) }));
  });
}
