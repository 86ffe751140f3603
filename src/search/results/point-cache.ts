import type { Corpus } from '../corpus.js';
import { transformRow, type Space } from '../metrics/space.js';
import { stretchBetween } from '../metrics/transform.js';

/** Rows of more numbers than this are seldom ranked twice. */
const MAX_NUMBERS = 1 << 20;

/** The points of the rows that have been ranked, as transforming a row takes longer than its distance. */
export class PointCache {
  readonly #corpus: Corpus;
  #space?: Space;
  /** One point per row if `#known` has an entry for each, and otherwise just the latest. */
  points = new Float64Array(0);
  #known = new Uint8Array(0);

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
  }

  /** Starts on a batch that will rank about this many rows. It keeps what still holds. */
  open(space: Space, ranks: number): void {
    const { count } = this.#corpus;
    const before = this.#space;
    this.#space = space;
    const same =
      before &&
      before.geometry === space.geometry &&
      stretchBetween(before.transform, space.transform)?.equal;
    if (same && this.#known.length === count) return;
    const keeps =
      !!(space.transform ?? space.geometry) && ranks > count && count * space.width <= MAX_NUMBERS;
    if (keeps || this.#known.length > 0) this.#known = new Uint8Array(keeps ? count : 0);
    const length = (keeps ? count : 1) * space.width;
    if (this.points.length !== length) this.points = new Float64Array(length);
  }

  /** Where a row's point is in `points`. */
  find(row: number): number {
    const space = this.#space!;
    const at = this.#known.length > 0 ? row * space.width : 0;
    if (this.#known.length > 0 && this.#known[row] === 1) return at;
    transformRow(space, this.#corpus, row, this.points, at);
    if (this.#known.length > 0) this.#known[row] = 1;
    return at;
  }
}
