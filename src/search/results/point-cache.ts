import type { Corpus } from '../corpus.js';
import { transformRow, type Space } from '../metrics/space.js';
import { stretchBetween } from '../metrics/transform.js';

/** Rows of more numbers than this are seldom ranked twice. */
const MAX_NUMBERS = 1 << 20;

/** The points of the rows that have been ranked, as transforming a row takes longer than its distance. */
export class PointCache {
  readonly #corpus: Corpus;
  #space?: Space;
  /** One point per row if `#known` has an entry for each, and otherwise just the latest four. */
  #points = new Float64Array(0);
  #known = new Uint8Array(0);
  /** Whether the rows are their own points. */
  #inPlace = false;

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
  }

  get points(): Float64Array {
    return this.#inPlace ? (this.#corpus.data as Float64Array) : this.#points;
  }

  /** Starts on a batch that will rank about this many rows. It keeps what still holds. */
  open(space: Space, ranks: number): void {
    const { count, data } = this.#corpus;
    const isMapped = !!(space.transform ?? space.geometry);
    this.#inPlace = !isMapped && data instanceof Float64Array;
    const before = this.#space;
    this.#space = space;
    const same =
      before &&
      before.geometry === space.geometry &&
      stretchBetween(before.transform, space.transform)?.equal;
    if (same && this.#known.length === count) return;
    const keeps = isMapped && ranks > count && count * space.width <= MAX_NUMBERS;
    if (keeps || this.#known.length > 0) this.#known = new Uint8Array(keeps ? count : 0);
    const length = (keeps ? count : 4) * space.width;
    if (this.#points.length !== length) this.#points = new Float64Array(length);
  }

  /** Where a row's point is in `points`. It stays until its `slot`, from 0 to 3, is used again. */
  find(row: number, slot = 0): number {
    const space = this.#space!;
    if (this.#inPlace) return row * space.width;
    const at = (this.#known.length > 0 ? row : slot) * space.width;
    if (this.#known.length > 0 && this.#known[row] === 1) return at;
    transformRow(space, this.#corpus, row, this.#points, at);
    if (this.#known.length > 0) this.#known[row] = 1;
    return at;
  }
}
