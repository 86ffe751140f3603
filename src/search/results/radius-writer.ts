import { batchOverflow, type RadiusBatch } from '../types.js';
import { sortByDistance } from './sort.js';

/** Collects the radius answers for a batch, in any order of queries. */
export class RadiusWriter {
  /** How many results are written. */
  length = 0;
  readonly #ranges: Uint32Array;
  #rows = new Uint32Array(0);
  #distances = new Float64Array(0);
  #room: number;

  /** `room` is how many numbers the results may take, at two each, those of open queries included. */
  constructor(count: number, room: number) {
    this.#ranges = new Uint32Array(2 * count);
    this.#room = room;
  }

  /** Takes room for one result. Ends the search of the batch if there is none. */
  reserve(): void {
    if ((this.#room -= 2) < 0) throw batchOverflow();
  }

  /** Takes all of a query's results, in any order. */
  write(query: number, rows: number[], distances: number[]): void {
    const start = (this.#ranges[2 * query] = this.length);
    this.#ranges[2 * query + 1] = this.length += rows.length;
    if (this.length > this.#rows.length) this.#grow();
    sortByDistance(rows, distances, rows.length, this.#rows, this.#distances, start);
  }

  finish(): RadiusBatch {
    return {
      kind: 'radius',
      rows: this.#rows.subarray(0, this.length),
      distances: this.#distances.subarray(0, this.length),
      ranges: this.#ranges,
      time: 0,
    };
  }

  #grow(): void {
    const [rows, distances] = [this.#rows, this.#distances];
    (this.#rows = new Uint32Array(2 * this.length)).set(rows);
    (this.#distances = new Float64Array(this.#rows.length)).set(distances);
  }
}
