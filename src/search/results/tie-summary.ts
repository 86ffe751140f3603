/**
 * A million rows may be tied with the k-th neighbour, so a search does not hand them over. It hands
 * over what the estimator needs to know of them: one summary for each tied distance.
 */
import type { Corpus } from '../../core/corpus.js';
import type { TieSummaryKind } from '../types.js';

/** Builds one summary at a time. What a summary means must not depend on the order of its parts. */
export interface TieSummarizer {
  add(row: number): void;
  merge(summary: Float64Array): void;
  /** Gives the summary and starts afresh. The next call overwrites the array. */
  take(): Float64Array;
}

/** A summary is (group, count) pairs, one for each group that has rows, in no particular order. */
class CountByGroup implements TieSummarizer {
  readonly #corpus: Corpus;
  /** By group. */
  #counts = new Uint32Array(64);
  #pairs = new Float64Array(2 * this.#counts.length);
  #length = 0;

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
  }

  add(row: number): void {
    this.#count(this.#corpus.groups[row], 1);
  }

  merge(summary: Float64Array): void {
    for (let i = 0; i < summary.length; i += 2) this.#count(summary[i], summary[i + 1]);
  }

  take(): Float64Array {
    const pairs = this.#pairs.subarray(0, this.#length);
    for (let i = 0; i < pairs.length; i += 2) {
      pairs[i + 1] = this.#counts[pairs[i]];
      this.#counts[pairs[i]] = 0;
    }
    this.#length = 0;
    return pairs;
  }

  #count(group: number, count: number): void {
    if (group >= this.#counts.length) this.#grow(2 * group);
    if (this.#counts[group] === 0) {
      this.#pairs[this.#length] = group;
      this.#length += 2;
    }
    this.#counts[group] += count;
  }

  #grow(groups: number): void {
    const [counts, pairs] = [new Uint32Array(groups), new Float64Array(2 * groups)];
    counts.set(this.#counts);
    pairs.set(this.#pairs);
    [this.#counts, this.#pairs] = [counts, pairs];
  }
}

/** An estimator asks by name, because a function cannot be sent to a worker. */
const SUMMARIZERS: Record<TieSummaryKind, new (corpus: Corpus) => TieSummarizer> = {
  countByGroup: CountByGroup,
};

const made = new WeakMap<Corpus, Partial<Record<TieSummaryKind, TieSummarizer>>>();

/** One serves all searches of a corpus, as a summary is always begun and taken in one step. */
export function summarizerFor(kind: TieSummaryKind, corpus: Corpus): TieSummarizer {
  if (!made.has(corpus)) made.set(corpus, {});
  return (made.get(corpus)![kind] ??= new SUMMARIZERS[kind](corpus));
}
