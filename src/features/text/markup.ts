/** Takes HTML out of a text. */

/** A closing tag, a line break or an attribute shows markup. A lone `<div>` or `List<T>` is what the text is about. */
const HAS_MARKUP = /<(\/[a-z][\w:-]*|[bh]r ?\/?|[a-z][\w:-]*\s+[\w:-]+=[^<>]*)>/i;

/** A style, a script or a comment that is never closed runs to the end, as in a browser. */
const MARKUP =
  /<(style|script)\b[^]*?(?:<\/\1>|$)|<!--[^]*?(?:-->|$)|<(?:\/?[a-z][\w:-]*|!doctype)(?:\s(?:"[^"<]*"|[^<>"])*)?\/?>/gi;

const ENTITY = /&(?:amp;)*(#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,8});/gi;

const NAMED = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', apos: "'", szlig: 'ß', euro: '€', pound: '£' }),
);

/** The names of accented letters start with the letter, as `eacute` does. */
const LETTER_NAME = /^([a-z]{1,2})(?:acute|grave|circ|uml|tilde|cedil|ring|slash|caron|lig)$/i;

const blank = ({ length }: string): string => ' '.repeat(length);

/** Other names are punctuation, such as `quot` and `nbsp`. */
function characterOf(_: string, name: string): string {
  if (name[0] !== '#') return NAMED.get(name) ?? LETTER_NAME.exec(name)?.[1] ?? ' ';
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : ' ';
}

/** These may stand inside a word. */
const INLINE = /^<\/?([biu]|em|strong|span|font|mark)\b/i;

const withoutTags = (text: string, replace: (tag: string) => string): string =>
  text.includes('<') && HAS_MARKUP.test(text) ? text.replace(MARKUP, replace) : text;

/** What a browser would show, but for spacing and accents. */
export function withoutMarkup(text: string): string {
  const bare = withoutTags(text, (tag) => (INLINE.test(tag) ? '' : ' '));
  return bare.includes('&') ? bare.replace(ENTITY, characterOf) : bare;
}

/** With spaces in place of the markup, so that every word keeps its place. */
export const withMarkupBlanked = (text: string): string =>
  withoutTags(text, blank).replace(ENTITY, blank);
