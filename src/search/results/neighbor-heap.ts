/** Top-k selection with a bounded binary max-heap, which is built only once a row has to make way. */
import { TIE_TOLERANCE } from '../../base/tolerance.js';
import type { BatchWriter } from './batch-writer.js';
import type { ResultSet } from './result-set.js';
import { precedes, sortByDistance } from './sort.js';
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
  #isHeap = false;
  #farthest = 0;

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
      rows[this.#size] = row;
      distances[this.#size++] = distance;
      if (distance > this.#farthest) this.#farthest = distance;
      if (this.#size === rows.length) this.radius = this.#farthest * (1 + TIE_TOLERANCE);
      return;
    }
    if (!this.#isHeap) this.#heapify();
    let outRow = row;
    let outDistance = distance;
    if (precedes(distance, row, distances[0], rows[0])) {
      outRow = rows[0];
      outDistance = distances[0];
      this.#siftDown(0, row, distance);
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
    const { rows, distances, k } = this.#out;
    sortByDistance(this.#rows, this.#distances, this.#size, rows, distances, query * k);
    this.#ties?.drain(this.radius, query);
    this.#size = this.#farthest = 0;
    this.#isHeap = false;
    this.radius = Infinity;
  }

  #heapify(): void {
    for (let at = (this.#size >> 1) - 1; at >= 0; at--) {
      this.#siftDown(at, this.#rows[at], this.#distances[at]);
    }
    this.#isHeap = true;
  }

  #siftDown(from: number, row: number, distance: number): void {
    const rows = this.#rows;
    const distances = this.#distances;
    const size = this.#size;
    let at = from;
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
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
