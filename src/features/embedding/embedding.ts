/**
 * `scale: 'embedding'`: a small network that maps a row to a point of the unit sphere. A row is a bag of weighted
 * tokens, and each token has a vector. Their weighted sum h gives the point: the first coordinates of h, plus max(h, 0) times a matrix.
 * Training draws each class into a knot, so the point also keeps the bag as it was, folded into a few more coordinates.
 */
import type { Curves } from '../../search/metrics/transform.js';
import { TfIdf, type Vocabulary } from '../text/tf-idf.js';
import { releasedWordsOf } from './released-words.js';

/** How rows become bags. It needs no labels. */
export interface Tokens extends Curves, Vocabulary {
  /** The hashes that name the tokens of numbers, categories and vectors. Those of the vocabulary follow them. */
  keys: Int32Array;
  /** Per feature, the user's factor. */
  factors: Float64Array;
  /** Per text column of an embedder: the mean vector, and then one over the vectors' typical distance from it. */
  centres: Float32Array;
}

export interface Embedding extends Tokens {
  /** The tokens' vectors: a number is its code less 128, times its token's step. */
  codes: Uint8Array;
  steps: Float32Array;
  /** The matrix, with `HIDDEN` rows and a column per coordinate. */
  head: Float32Array;
  /** How many unlearned coordinates follow the learned ones, and their factor. In a map of release 0.3.0, and no other, both are 0. */
  plain: Float32Array;
}

/** The length of a token's vector. */
export const HIDDEN = 64;

/** A term outside the vocabulary takes one of this many tokens, which come last. */
export const SPARE_TOKENS = 512;

/** A vocabulary keeps this many terms at most, the commonest. */
export const MAX_TERMS = 1 << 15;

export function tokenCount({ keys, terms }: Tokens): number {
  return keys.length + terms.length + (terms.length > 0 ? SPARE_TOKENS : 0);
}

const weighers = new WeakMap<Tokens, TfIdf>();

/** The vocabulary's weights for the terms of a text. */
export function tfIdfOf(tokens: Tokens & Partial<Embedding>): TfIdf {
  const split = tokens.plain?.[1] === 0 ? releasedWordsOf : undefined;
  return weighers.get(tokens) ?? weighers.set(tokens, new TfIdf(tokens, split)).get(tokens)!;
}
