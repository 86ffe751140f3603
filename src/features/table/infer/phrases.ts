/** Tells free text from categories, and from names. */
import { nameWords } from '../table.js';

/** Up to this many values are categories, if any repeats. */
const FEW_VALUES = 20;

/** With fewer rows, it is no surprise that every value differs. */
export const MIN_UNIQUE_ROWS = 6;

/** No more of a text than this is needed to tell what it is. */
const START = 200;

/** Scripts that put no space between words. About two characters are a word. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/** These match a column's name, in lower case with one space between its words. */
const TEXT_NAME =
  /(^| )(text|title|subject|summary|description|desc|memo|message|comments?|review|payee|merchant|vendor|product|item|details?|narrative|question|sentence)( |$)|标题|内容|描述|评论|摘要|商品|商户|备注/;
const PERSON_NAME =
  /(^| )(\w*name|nom|nombre|nome|author|player|passenger|student|employee|patient|owner|address)$|姓名|名字|地址/;

/** Such as "Ada Lovelace", "J. van der Berg" or "Braund, Mr. Owen Harris". */
const PROPER_NAME = /^(\p{Lu}[\p{L}'’.-]*,?( (van|von|der|de|da|di|la|of|and))*( |$)){1,4}$/u;

function wordCount(text: string): number {
  const start = text.slice(0, START);
  const unspaced = start.match(UNSPACED)?.length ?? 0;
  const spaced = start
    .replace(UNSPACED, ' ')
    .split(/\s+/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  return /\p{L}/u.test(start) ? unspaced / 2 + spaced.length : 0;
}

const meanOf = (texts: string[], measure: (text: string) => number): number =>
  texts.reduce((sum, text) => sum + measure(text), 0) / texts.length;

export function seldomRepeat(texts: string[]): boolean {
  const distinct = new Set(texts).size;
  return (
    (distinct === texts.length && distinct >= MIN_UNIQUE_ROWS) ||
    distinct > Math.max(FEW_VALUES, texts.length / 2)
  );
}

/** Whether a sample of a column's values is mostly of several words. */
export function haveWords(texts: string[]): boolean {
  return meanOf(texts, (text) => Number(wordCount(text) >= 2)) >= 0.5;
}

/** Whether they are phrases that seldom repeat. In a tiny table, they must all differ and be longer. */
export function arePhrases(texts: string[]): boolean {
  if (seldomRepeat(texts)) return haveWords(texts);
  return texts.length > 1 && new Set(texts).size === texts.length && meanOf(texts, wordCount) >= 3;
}

/** Such as "Sample 1" and "Sample 2". */
export function differOnlyInDigits(texts: string[]): boolean {
  return new Set(texts.map((text) => text.replace(/\d+/g, '0'))).size === 1;
}

/** Whether a column of phrases names its rows, as people's names do. Its own name outranks its values. */
export function areNames(column: string, texts: string[]): boolean {
  const name = nameWords(column);
  if (TEXT_NAME.test(name)) return false;
  const isProper = (text: string): boolean =>
    text.length < START && /\p{Ll}/u.test(text) && PROPER_NAME.test(text);
  return !name || PERSON_NAME.test(name) || meanOf(texts, (text) => Number(isProper(text))) >= 0.6;
}
