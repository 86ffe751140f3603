/** Removes the differences between spellings that a reader would not count. */

/** Marks that a script may leave out: accents, the vowels of Arabic, Hebrew and Syriac, and Devanagari's nukta. Kana need theirs. */
const OPTIONAL_MARK =
  /(?=\p{M})(?![\u3099-\u309a])[\p{sc=Inherited}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}]|\u093c/gu;

/** What does not show, such as a soft hyphen, and the tatweel that only stretches an Arabic word. */
const UNREAD = /[\p{Default_Ignorable_Code_Point}\u0640]/gu;

/** Letters that Unicode does not take apart, and those that Arabic and Persian keyboards type differently. */
const PLAIN_LETTERS: Record<string, string> = {
  ς: 'σ',
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ŧ: 't',
  æ: 'ae',
  œ: 'oe',
  ی: 'ي',
  ى: 'ي',
  ک: 'ك',
  '’': "'",
  '−': '-',
};
const VARIANT = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** Without letter case, optional marks and variant forms, such as full-width letters. */
export function folded(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  // The way through upper case is Unicode's full case folding, under which ß is ss. It also joins the Turkish ı with i.
  return text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(OPTIONAL_MARK, '')
    .replace(UNREAD, '')
    .replace(VARIANT, (letter) => PLAIN_LETTERS[letter])
    .normalize('NFC');
}
