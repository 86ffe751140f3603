/** TF-IDF as in scikit-learn, with a sublinear term frequency and smoothing. */
import type { CallOptions } from '../../base/call.js';
import { logarithm } from '../../base/power.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { forEachTerm, TermIndex, wordTermsOf } from './terms.js';
import { wordsOf } from './words.js';

/** About as many numbers as a character takes the time of. */
const CHARACTER_COST = 16;

/** The distinct terms of one text at a time, in order of first appearance. */
export class TermCounter {
  length = 0;
  terms = new Int32Array(0);
  counts = new Uint32Array(0);
  /** A hash table of positions in `terms`, plus 1. */
  #slots = new Int32Array(0);
  #mask = 0;

  read(words: string[], column: number): this {
    // A character gives fewer than four terms, so the table stays under half full.
    const room = 8 << (32 - Math.clz32(words.reduce((sum, { length }) => sum + length, 1)));
    if (room > this.#slots.length) {
      [this.#slots, this.terms, this.counts] = [
        new Int32Array(room),
        new Int32Array(room),
        new Uint32Array(room),
      ];
    }
    this.#slots.fill(0, 0, room);
    this.#mask = room - 1;
    this.length = 0;
    forEachTerm(words, column, this.#count);
    return this;
  }

  readonly #count = (term: number): void => {
    const slots = this.#slots;
    let at = term & this.#mask;
    while (slots[at] > 0 && this.terms[slots[at] - 1] !== term) at = (at + 1) & this.#mask;
    if (slots[at] > 0) this.counts[slots[at] - 1]++;
    else {
      this.terms[this.length] = term;
      this.counts[this.length] = 1;
      slots[at] = ++this.length;
    }
  };
}

/** Terms, with how many of `texts` texts have each. */
export interface Vocabulary {
  terms: Int32Array;
  frequencies: Uint32Array;
  texts: number;
}

/** About as many numbers as one of the rows with these texts takes the time of. */
export function costOfTexts(texts: readonly (readonly string[])[] = []): number {
  let characters = 0;
  for (const own of texts) for (const text of own) characters += text.length + 16;
  return (CHARACTER_COST * characters) / texts.length || 0;
}

/** Each row has a text for each column. */
export async function vocabularyOf(
  rows: readonly (readonly string[])[],
  call: CallOptions,
): Promise<Vocabulary> {
  const [index, counter] = [new TermIndex(), new TermCounter()];
  const frequencies: number[] = [];
  const include = (text: string, column: number): void => {
    const { terms, length } = counter.read(wordsOf(text), column);
    for (let i = 0; i < length; i++) {
      const position = index.add(terms[i]);
      if (position === frequencies.length) frequencies.push(1);
      else frequencies[position]++;
    }
  };
  await forEachInBlocks(rows.length, costOfTexts(rows), call, (row) => {
    rows[row].forEach(include);
  });
  return { terms: index.terms(), frequencies: Uint32Array.from(frequencies), texts: rows.length };
}

const SUBLINEAR = Float64Array.from({ length: 64 }, (_, count) => 1 + logarithm(count || 1));

/** Weighs the terms of one text at a time. */
export class TfIdf {
  length = 0;
  /** Per distinct term of the latest text: its hash, its place in the vocabulary or -1, and its weight. The weights have the norm 1. */
  terms = new Int32Array(0);
  positions = new Int32Array(0);
  weights = new Float64Array(0);
  /** The part of their squares that belongs to terms outside the vocabulary. */
  unknown = 0;
  /** How many terms one of the vocabulary's texts has, on average. */
  readonly usualLength: number;
  readonly #counter = new TermCounter();
  readonly #index: TermIndex;
  readonly #frequencies: Uint32Array;
  /** By position plus 1, so that the first is that of an unknown term. */
  readonly #idf: Float64Array;
  readonly #wordsOf: typeof wordsOf;

  /** `split` is what gave the vocabulary its words. */
  constructor({ terms, frequencies, texts }: Vocabulary, split = wordsOf) {
    this.#wordsOf = split;
    const known: number[] = [];
    const idf = (frequency: number): number =>
      (known[frequency] ??= 1 + logarithm((1 + texts) / (1 + frequency)));
    this.usualLength = frequencies.reduce((a, b) => a + b, 0) / texts;
    this.#index = TermIndex.of(terms);
    this.#frequencies = frequencies;
    this.#idf = new Float64Array(terms.length + 1).map((_, i) => idf(frequencies[i - 1] ?? 1));
  }

  /** Whether the vocabulary has a whole word of the text, other than a number. */
  knowsWordOf(text: string, column: number): boolean {
    return this.#wordsOf(text).some(
      (word) =>
        /\p{L}/u.test(word) &&
        wordTermsOf(word, column).some((term) => this.#index.find(term) >= 0),
    );
  }

  /** A `heldOut` text is one of the vocabulary's, so a term that only one text has would be unknown without it. */
  read(text: string, column: number, heldOut?: boolean): this {
    const { terms, counts, length } = this.#counter.read(this.#wordsOf(text), column);
    if (length > this.weights.length) {
      [this.positions, this.weights] = [new Int32Array(2 * length), new Float64Array(2 * length)];
    }
    const { positions, weights } = this;
    let [squares, unknown] = [0, 0];
    for (let i = 0; i < length; i++) {
      const found = this.#index.find(terms[i]);
      const position = (positions[i] = heldOut && this.#frequencies[found] === 1 ? -1 : found);
      const weight = (SUBLINEAR[counts[i]] ?? 1 + logarithm(counts[i])) * this.#idf[position + 1];
      weights[i] = weight;
      squares += weight * weight;
      if (position < 0) unknown += weight * weight;
    }
    const factor = 1 / Math.sqrt(squares);
    for (let i = 0; i < length; i++) weights[i] *= factor;
    this.terms = terms;
    this.length = length;
    this.unknown = unknown / squares || 0;
    return this;
  }
}
