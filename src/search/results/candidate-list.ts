/** The filter step of multi-step k-NN search: the k-th smallest upper bound prunes by lower bound. */
import type { Candidates } from '../types.js';
import type { ResultSet } from './result-set.js';

/** Room for candidates beyond 2k, before some must be ranked to make space. */
const SPARE = 192;

/** What a candidate list needs from the search that it is part of. */
export interface Ranker {
  /** 1 for indexed rows that have since been removed. */
  readonly hidden?: Uint8Array;
  /** The limit that follows from k rows lying within `upper` of the query, in the index's space. */
  limitAfterBound(query: number, upper: number): number;
  /** The limit that follows from an exact radius. */
  limitAfterRadius(query: number, radius: number): number;
  /** Starts to bring a row into the cache. */
  touch(row: number): void;
  /** Where the query's ranked rows go. */
  resultsOf(query: number): ResultSet;
  rank(query: number, row: number, results: ResultSet): void;
}

/**
 * One query's candidates. Exact distances are costly, so rows wait here while the k smallest upper
 * bounds tighten the limit, and most are discarded without ever being ranked.
 */
export class CandidateList implements Candidates {
  limit = Infinity;
  #ranker!: Ranker;
  /** A max-heap of the k smallest upper bounds. In a radius search it holds only -1, so no bound tightens the limit. */
  readonly #best: Float64Array;
  readonly rows: Uint32Array;
  /** A lower and an upper bound per waiting row. */
  readonly bounds: Float64Array;
  readonly #blank: number;
  #size = 0;
  #query = 0;

  /** A radius search has no `k`. */
  constructor(k?: number) {
    this.#best = new Float64Array(k ?? 1);
    this.#blank = k === undefined ? -1 : Infinity;
    this.rows = new Uint32Array(2 * (k ?? 0) + SPARE);
    this.bounds = new Float64Array(2 * this.rows.length);
  }

  /** How many rows wait, less those that the limit has since ruled out. */
  get size(): number {
    this.#prune();
    return this.#size;
  }

  /** The k-th smallest upper bound. */
  get reach(): number {
    return this.#best[0];
  }

  /** A list serves one query after another, as its arrays are slow to allocate. */
  start(ranker: Ranker, query: number, limit: number): void {
    this.#ranker = ranker;
    this.#size = 0;
    this.#query = query;
    this.#best.fill(this.#blank);
    this.limit = limit;
  }

  offer(row: number, lower: number, upper: number): void {
    if (lower > this.limit || this.#ranker.hidden?.[row] === 1) return;
    if (upper < this.#best[0]) this.#improve(upper);
    const at = this.#size++;
    this.rows[at] = row;
    this.bounds[2 * at] = lower;
    this.bounds[2 * at + 1] = upper;
    if (this.#size === this.rows.length && this.size > 0.75 * this.rows.length) this.rankWaiting();
  }

  /** Ranks the waiting rows. The likeliest go first, as their distances rule out most others. */
  rankWaiting(): void {
    const bounds = this.bounds;
    const best = this.#best[0];
    const results = this.#ranker.resultsOf(this.#query);
    // In a loop of their own, the rows' cache misses overlap.
    for (let i = 0; i < this.#size; i++) {
      if (bounds[2 * i] <= this.limit) this.#ranker.touch(this.rows[i]);
    }
    for (let i = 0; i < this.#size; i++) {
      if (bounds[2 * i + 1] <= best) this.#ranker.rank(this.#query, this.rows[i], results);
    }
    this.#tighten(results);
    for (let i = 0; i < this.#size; i++) {
      if (bounds[2 * i] > this.limit || bounds[2 * i + 1] <= best) continue;
      this.#ranker.rank(this.#query, this.rows[i], results);
      this.#tighten(results);
    }
    this.#size = 0;
  }

  #tighten({ radius }: ResultSet): void {
    this.limit = Math.min(this.limit, this.#ranker.limitAfterRadius(this.#query, radius));
  }

  #improve(upper: number): void {
    const best = this.#best;
    let at = 0;
    for (let child = 1; child < best.length; child = 2 * at + 1) {
      if (child + 1 < best.length) child += Number(best[child + 1] > best[child]);
      if (best[child] <= upper) break;
      best[at] = best[child];
      at = child;
    }
    best[at] = upper;
    const limit = this.#ranker.limitAfterBound(this.#query, best[0]);
    if (limit < this.limit) this.limit = limit;
  }

  #prune(): void {
    const bounds = this.bounds;
    let kept = 0;
    for (let i = 0; i < this.#size; i++) {
      if (bounds[2 * i] > this.limit) continue;
      this.rows[kept] = this.rows[i];
      bounds[2 * kept] = bounds[2 * i];
      bounds[2 * kept + 1] = bounds[2 * i + 1];
      kept++;
    }
    this.#size = kept;
  }
}
