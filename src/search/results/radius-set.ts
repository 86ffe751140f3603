import type { RadiusWriter } from './radius-writer.js';
import type { ResultSet } from './result-set.js';

/** All rows within a radius of one query, sorted by (distance, row) at the end. */
export class RadiusSet implements ResultSet {
  readonly radius: number;
  readonly capacity = Infinity;
  readonly #out: RadiusWriter;
  readonly #rows: number[] = [];
  readonly #distances: number[] = [];

  constructor(out: RadiusWriter, radius: number) {
    this.#out = out;
    this.radius = radius;
  }

  add(row: number, distance: number): void {
    if (distance > this.radius) return;
    this.#out.reserve();
    this.#rows.push(row);
    this.#distances.push(distance);
  }

  /** It holds any number of rows, so none is left over. */
  addTied(): void {}

  drain(query: number): void {
    if (this.#rows.length === 0) return;
    this.#out.write(query, this.#rows, this.#distances);
    this.#rows.length = this.#distances.length = 0;
  }
}
