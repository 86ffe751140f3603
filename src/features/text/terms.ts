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

/** The terms of a word that are no mere part of it: its own, or in a dense script its characters and their pairs. */
export function wordTermsOf(word: string, column: number): number[] {
  const terms: number[] = [];
  forEachTerm([word], column, (term) => terms.push(term));
  return isDense(word) ? terms : terms.slice(0, 1);
}

/** Numbers terms in the order in which they are added: a hash table with open addressing. */
export class TermIndex {
  size = 0;
  /** Pairs of a term and its number plus 1. */
  #slots = new Int32Array(2 * 256);

  static of(terms: ArrayLike<number>): TermIndex {
    const index = new TermIndex();
    for (let i = 0; i < terms.length; i++) index.add(terms[i] | 0);
    return index;
  }

  /** -1 if it has not been added. */
  find(term: number): number {
    return this.#slots[this.#slotOf(term) + 1] - 1;
  }

  add(term: number): number {
    const at = this.#slotOf(term);
    if (this.#slots[at + 1] > 0) return this.#slots[at + 1] - 1;
    this.#slots[at] = term;
    this.#slots[at + 1] = ++this.size;
    if (4 * this.size > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  /** By their numbers. */
  terms(): Int32Array {
    const terms = new Int32Array(this.size);
    for (let at = 0; at < this.#slots.length; at += 2) {
      if (this.#slots[at + 1] > 0) terms[this.#slots[at + 1] - 1] = this.#slots[at];
    }
    return terms;
  }

  #slotOf(term: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let at = (term << 1) & mask;
    while (slots[at + 1] > 0 && slots[at] !== term) at = (at + 2) & mask;
    return at;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.#slotOf(old[from]);
      this.#slots[to] = old[from];
      this.#slots[to + 1] = old[from + 1];
    }
  }
}
