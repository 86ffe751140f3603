import type { BatchWriter } from './batch-writer.js';
import type { TieCounter } from './tie-counter.js';

/** A row, or the summary of several at one distance. */
export type Tied = number | Float64Array;

/** Folding, which replaces the rows at one distance by their counts, waits for the list to double, which keeps it amortised constant time per row. */
const FIRST_FOLD = 256;

/**
 * The rows that are tied with one query's k-th neighbour so far. The k-th distance still falls, and
 * may leave some of them behind, so rows are summarised only with others at the very same distance.
 */
export class Ties {
  readonly #tieCounter: TieCounter;
  readonly #out: BatchWriter;
  #distances: number[] = [];
  #items: Tied[] = [];
  /** The numbers that the last fold left, which count against the batch's room. */
  #held = 0;

  constructor(tieCounter: TieCounter, out: BatchWriter) {
    this.#tieCounter = tieCounter;
    this.#out = out;
  }

  /** `radius` is the largest distance that may still be a tie. */
  add(distance: number, item: Tied, radius: number): void {
    this.#distances.push(distance);
    if (this.#items.push(item) >= FIRST_FOLD + 2 * this.#held) this.#fold(radius);
  }

  /** Writes the summaries within `radius` for `query`, and starts afresh. */
  drain(radius: number, query: number): void {
    if (this.#items.length === 0 && this.#held === 0) return;
    this.#hold(0);
    this.#summarize(radius, (distance, summary) => this.#out.addTies(query, distance, summary));
  }

  #fold(radius: number): void {
    let held = 0;
    this.#summarize(radius, (distance, summary, only) => {
      this.#distances.push(distance);
      this.#items.push(only ?? summary.slice());
      held += summary.length;
    });
    this.#hold(held);
  }

  #hold(numbers: number): void {
    this.#out.reserve(numbers - this.#held);
    this.#held = numbers;
  }

  /** Empties the list, nearest first. `only` is the item at a distance that has no other. */
  #summarize(
    radius: number,
    use: (distance: number, summary: Float64Array, only?: Tied) => void,
  ): void {
    const [distances, items] = [this.#distances, this.#items];
    [this.#distances, this.#items] = [[], []];
    const order: number[] = [];
    for (let i = 0; i < items.length; i++) if (distances[i] <= radius) order.push(i);
    if (order.some((i) => distances[i] !== distances[order[0]])) {
      order.sort((a, b) => distances[a] - distances[b]);
    }
    for (let start = 0, end = 0; start < order.length; start = end) {
      const distance = distances[order[start]];
      while (end < order.length && distances[order[end]] === distance) end++;
      const only = end === start + 1 ? items[order[start]] : undefined;
      if (only instanceof Float64Array) {
        use(distance, only, only);
        continue;
      }
      for (let i = start; i < end; i++) {
        const item = items[order[i]];
        if (typeof item === 'number') this.#tieCounter.add(item);
        else this.#tieCounter.merge(item);
      }
      use(distance, this.#tieCounter.take(), only);
    }
  }
}
