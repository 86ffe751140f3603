/** A text's terms: its words, its pairs of words, and the character n-grams within its words. A term is known by its hash. */
import { hashStep, hashText } from '../../base/hash.js';
import { isDense } from './words.js';

const [WORD, PAIR, GRAM, DIGITS] = [1, 2, 3, 4];
const SPACE = 32;

/** Of a longer word, only this many characters give n-grams. Thai and its like have words as long as a sentence. */
const MAX_WORD = 400;

/** `column` keeps the terms of a table's text columns apart. */
export function forEachTerm(words: string[], column: number, use: (term: number) => void): void {
  const [ofWord, ofPair, ofGram, ofDigits] = [WORD, PAIR, GRAM, DIGITS].map((kind) =>
    hashStep(hashStep(column, 1), kind),
  );

  let previous = 0;
  for (const word of words) {
    if (isDense(word)) {
      for (let i = 0; i < word.length; i++) {
        use(hashText(ofWord, word, i, i + 1));
        if (i > 0) use(hashText(ofWord, word, i - 1, i + 1));
      }
      previous = 0;
      continue;
    }
    const own = hashText(ofWord, word);
    use(own);
    const first = word.charCodeAt(0);
    // A number is seldom met again, and its digits say nothing, but its length does.
    if (first >= 48 && first <= 57) {
      use(hashStep(ofDigits, word.length));
      continue;
    }
    if (previous) use(hashStep(hashStep(ofPair, previous), own));
    previous = own;
    // The n-grams of 3 and 4 characters, in the word with a space at each end.
    const length = Math.min(word.length, MAX_WORD);
    for (let start = -1; length > 1 && start < length - 1; start++) {
      let hash = ofGram;
      for (let i = start; i <= length && i < start + 4; i++) {
        hash = hashStep(hash, i < 0 || i === length ? SPACE : word.charCodeAt(i));
        if (i - start >= 2) use(hash);
      }
    }
  }
}
