import { TIE_TOLERANCE, type NeighborBatch } from '../types.js';
import type { Ties } from './ties.js';

/** Collects the answers for a batch, in any order of queries. */
export class BatchWriter {
  readonly k: number;
  readonly rows: Uint32Array;
  readonly distances: Float64Array;
  readonly tieOverflow: number[] = [];
  readonly ties: number[][] = [];

  constructor(count: number, k: number) {
    this.k = k;
    this.rows = new Uint32Array(count * k);
    this.distances = new Float64Array(count * k).fill(Infinity);
  }

  finish(): NeighborBatch {
    const { k, rows, distances, tieOverflow } = this;
    const tieStarts = new Uint32Array(rows.length / k + 1);
    for (let q = 1; q < tieStarts.length; q++) {
      tieStarts[q] = tieStarts[q - 1] + (this.ties[q - 1]?.length ?? 0);
    }
    const ties = new Float64Array(tieStarts[tieStarts.length - 1]);
    this.ties.forEach((triples, q) => ties.set(triples, tieStarts[q]));
    return { k, rows, distances, ties, tieStarts, tieOverflow };
  }
}

/** The k nearest rows by (distance, row), in a max-heap, and a count of those tied with the k-th. */
export class NeighborHeap {
  /** Rows farther than this are neither among the k nearest nor tied with them. */
  radius = Infinity;
  readonly #rows: Uint32Array;
  readonly #distances: Float64Array;
  readonly #groups: Uint32Array;
  readonly #ties?: Ties;
  #size = 0;

  constructor(k: number, groups: Uint32Array, ties?: Ties) {
    this.#rows = new Uint32Array(k);
    this.#distances = new Float64Array(k);
    this.#groups = groups;
    this.#ties = ties;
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
    if (outDistance <= this.radius) this.addTies(outDistance, this.#groups[outRow], 1);
  }

  /** For rows that are known to come after k others. */
  addTies(distance: number, group: number, count: number): void {
    if (distance <= this.radius) this.#ties?.add(distance, group, count, this.radius);
  }

  /** Writes the answer for `query` and starts afresh. */
  drain(out: BatchWriter, query: number): void {
    const rows = this.#rows;
    const distances = this.#distances;
    for (let last = this.#size - 1; last >= 0; last--) {
      out.rows[query * out.k + last] = rows[0];
      out.distances[query * out.k + last] = distances[0];
      this.#siftDown(last, rows[last], distances[last]);
    }
    if (this.#ties) {
      const triples: number[] = [];
      if (!this.#ties.drain(this.radius, triples)) out.tieOverflow.push(query);
      else if (triples.length > 0) out.ties[query] = triples;
    }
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
