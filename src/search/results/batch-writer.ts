import { batchOverflow, type NeighborBatch } from '../types.js';

const NO_TIES = new Float64Array(0);

/** Collects the k-nearest answers for a batch, in any order of queries. */
export class BatchWriter {
  readonly k: number;
  readonly rows: Uint32Array;
  readonly distances: Float64Array;
  /** How many numbers of `ties` are written. */
  tieLength = 0;
  readonly #tieRanges: Uint32Array;
  #ties = NO_TIES;
  #room: number;

  /** `room` is how many numbers the ties may take, those of open queries included. */
  constructor(count: number, k: number, room: number) {
    this.k = k;
    this.rows = new Uint32Array(count * k);
    this.distances = new Float64Array(count * k).fill(Infinity);
    this.#tieRanges = new Uint32Array(2 * count);
    this.#room = room;
  }

  /** Takes room for ties, or gives it back. Ends the search of the batch if there is too little. */
  reserve(numbers: number): void {
    this.#room -= numbers;
    if (this.#room < 0) throw batchOverflow();
  }

  /** A query's summaries must come one after another, nearest first. */
  addTies(query: number, distance: number, summary: ArrayLike<number>): void {
    const start = this.tieLength;
    const end = start + 2 + summary.length;
    this.reserve(end - start);
    if (end > this.#ties.length) {
      const before = this.#ties;
      (this.#ties = new Float64Array(2 * end)).set(before);
    }
    this.#ties[start] = distance;
    this.#ties[start + 1] = summary.length;
    this.#ties.set(summary, start + 2);
    if (this.#tieRanges[2 * query + 1] === 0) this.#tieRanges[2 * query] = start;
    this.#tieRanges[2 * query + 1] = this.tieLength = end;
  }

  finish(): NeighborBatch {
    const { k, rows, distances } = this;
    const ties = this.tieLength > 0 ? this.#ties.subarray(0, this.tieLength) : NO_TIES;
    return { kind: 'nearest', k, rows, distances, ties, tieRanges: this.#tieRanges, time: 0 };
  }
}
