import type { BatchWriter } from './batch-writer.js';
import type { ResultSet } from './result-set.js';

/** All rows within a radius. It writes them as one entry of a batch's `ties`: (row, distance) pairs, nearest first. */
export class RadiusSet implements ResultSet {
  readonly radius: number;
  readonly capacity = Infinity;
  readonly #out: BatchWriter;
  #rows: number[] = [];
  #distances: number[] = [];

  constructor(out: BatchWriter, radius: number) {
    this.#out = out;
    this.radius = radius;
  }

  add(row: number, distance: number): void {
    if (distance > this.radius) return;
    this.#out.reserve(2);
    this.#rows.push(row);
    this.#distances.push(distance);
  }

  /** It holds any number of rows, so none is left over. */
  addTied(): void {}

  drain(query: number): void {
    const [rows, distances] = [this.#rows, this.#distances];
    if (rows.length === 0) return;
    const pairs: number[] = [];
    const order = rows
      .map((_, i) => i)
      .sort((a, b) => distances[a] - distances[b] || rows[a] - rows[b]);
    for (const i of order) pairs.push(rows[i], distances[i]);
    this.#out.reserve(-pairs.length);
    this.#out.addTies(query, this.radius, pairs);
    [this.#rows, this.#distances] = [[], []];
  }
}
