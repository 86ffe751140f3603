/** Top-k selection with a bounded binary max-heap. */
import { TIE_TOLERANCE } from '../../core/tolerance.js';
import type { BatchWriter } from './batch-writer.js';
import type { ResultSet } from './result-set.js';
import type { TieCounter } from './tie-counter.js';
import { Ties, type Tied } from './ties.js';

/** The k nearest rows by (distance, row), in a max-heap, and those that are tied with the k-th. */
export class NeighborHeap implements ResultSet {
  /** Rows farther than this are neither among the k nearest nor tied with them. */
  radius = Infinity;
  readonly capacity: number;
  readonly #rows: Uint32Array;
  readonly #distances: Float64Array;
  readonly #out: BatchWriter;
  readonly #ties?: Ties;
  #size = 0;

  /** Without a `tieCounter`, ties are dropped. */
  constructor(out: BatchWriter, tieCounter?: TieCounter) {
    this.#rows = new Uint32Array(out.k);
    this.#distances = new Float64Array(out.k);
    this.capacity = out.k;
    this.#out = out;
    this.#ties = tieCounter && new Ties(tieCounter, out);
  }

  add(row: number, distance: number): void {
    if (distance > this.radius) return;
    const rows = this.#rows;
    const distances = this.#distances;
    if (this.#size < rows.length) {
      this.#siftUp(this.#size++, row, distance);
      if (this.#size === rows.length) this.radius = distances[0] * (1 + TIE_TOLERANCE);
      return;
    }
    let outRow = row;
    let outDistance = distance;
    if (precedes(distance, row, distances[0], rows[0])) {
      outRow = rows[0];
      outDistance = distances[0];
      this.#siftDown(this.#size, row, distance);
      this.radius = distances[0] * (1 + TIE_TOLERANCE);
    }
    this.addTied(outDistance, outRow);
  }

  /** For rows that are known to come after k others. */
  addTied(distance: number, item: Tied): void {
    if (distance <= this.radius) this.#ties?.add(distance, item, this.radius);
  }

  /** Writes the answer for `query` and starts afresh. */
  drain(query: number): void {
    const out = this.#out;
    const rows = this.#rows;
    const distances = this.#distances;
    for (let last = this.#size - 1; last >= 0; last--) {
      out.rows[query * out.k + last] = rows[0];
      out.distances[query * out.k + last] = distances[0];
      this.#siftDown(last, rows[last], distances[last]);
    }
    this.#ties?.drain(this.radius, query);
    this.#size = 0;
    this.radius = Infinity;
  }

  #siftUp(from: number, row: number, distance: number): void {
    const rows = this.#rows;
    const distances = this.#distances;
    let at = from;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (precedes(distance, row, distances[parent], rows[parent])) break;
      rows[at] = rows[parent];
      distances[at] = distances[parent];
      at = parent;
    }
    rows[at] = row;
    distances[at] = distance;
  }

  #siftDown(size: number, row: number, distance: number): void {
    const rows = this.#rows;
    const distances = this.#distances;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      const next = child + 1;
      if (next < size && precedes(distances[child], rows[child], distances[next], rows[next])) {
        child++;
      }
      if (precedes(distances[child], rows[child], distance, row)) break;
      rows[at] = rows[child];
      distances[at] = distances[child];
      at = child;
    }
    rows[at] = row;
    distances[at] = distance;
  }
}

function precedes(distance: number, row: number, otherDistance: number, otherRow: number): boolean {
  return distance < otherDistance || (distance === otherDistance && row < otherRow);
}
