/**
 * A million rows may be tied with the k-th neighbour, so a search does not hand them over. It hands
 * over a histogram of their vote keys, one for each tied distance.
 */
import type { Corpus } from '../corpus.js';

/** Builds one histogram at a time: a (key, count) pair for each key that has rows, in no particular order. */
export class TieCounter {
  readonly #corpus: Corpus;
  /** By vote key. */
  #counts = new Uint32Array(64);
  #pairs = new Float64Array(2 * this.#counts.length);
  #length = 0;

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
  }

  add(row: number): void {
    this.#count(this.#corpus.voteKeys[row], 1);
  }

  merge(pairs: Float64Array): void {
    for (let i = 0; i < pairs.length; i += 2) this.#count(pairs[i], pairs[i + 1]);
  }

  /** Gives the histogram and starts afresh. The next call overwrites the array. */
  take(): Float64Array {
    const pairs = this.#pairs.subarray(0, this.#length);
    this.drain((_, count, at) => (pairs[at + 1] = count));
    return pairs;
  }

  /** Hands over each key with its count and its place in the histogram, and starts afresh. */
  drain(use: (key: number, count: number, at: number) => void): void {
    for (let at = 0; at < this.#length; at += 2) {
      const key = this.#pairs[at];
      use(key, this.#counts[key], at);
      this.#counts[key] = 0;
    }
    this.#length = 0;
  }

  #count(key: number, count: number): void {
    if (key >= this.#counts.length) this.#grow(2 * key);
    if (this.#counts[key] === 0) {
      this.#pairs[this.#length] = key;
      this.#length += 2;
    }
    this.#counts[key] += count;
  }

  #grow(keys: number): void {
    const [counts, pairs] = [new Uint32Array(keys), new Float64Array(2 * keys)];
    counts.set(this.#counts);
    pairs.set(this.#pairs);
    [this.#counts, this.#pairs] = [counts, pairs];
  }
}

const counters = new WeakMap<Corpus, TieCounter>();

/** One serves all searches of a corpus, as a histogram is always begun and taken in one synchronous step. */
export function tieCounterFor(corpus: Corpus): TieCounter {
  if (!counters.has(corpus)) counters.set(corpus, new TieCounter(corpus));
  return counters.get(corpus)!;
}

/**
 * Decides a plurality vote early. `counter` has been given n rows, of which at least k vote, and no others
 * do. A key that leads the next by more than n - k wins whichever rows vote. Gives that key, or -1.
 */
export function certainWinner(counter: TieCounter, k: number): number {
  let [winner, most, second, rows] = [-1, 0, 0, 0];
  counter.drain((key, count) => {
    rows += count;
    second = Math.max(second, Math.min(most, count));
    if (count <= most) return;
    most = count;
    winner = key;
  });
  return most - (rows - k) > second ? winner : -1;
}
