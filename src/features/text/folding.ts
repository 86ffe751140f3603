/** Removes the differences between spellings that a reader would not count. */

/** Marks that a script may leave out: accents, Hebrew and Syriac points, Arabic vowels and tatweel, and the nukta of Devanagari. */
const OPTIONAL_MARKS =
  '\\u0300-\\u036f\\u1ab0-\\u1aff\\u1dc0-\\u1dff\\u20d0-\\u20ff\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4\\u05c5\\u05c7\\u0610-\\u061a\\u0640\\u064b-\\u065f\\u0670\\u06d6-\\u06ed\\u0730-\\u074a\\u093c';

/** Those marks, and what does not show at all, such as a soft hyphen or an emoji's variation selector. */
const IGNORED = new RegExp(`[${OPTIONAL_MARKS}\\p{Default_Ignorable_Code_Point}]`, 'gu');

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
    .replace(IGNORED, '')
    .replace(VARIANT, (letter) => PLAIN_LETTERS[letter])
    .normalize('NFC');
}
