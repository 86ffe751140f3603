/** Rows are dealt out in runs of 2 to this power: short enough that sorted data is shared evenly, and long enough to be copied at once. */
const RUN_BITS = 5;
const RUN = 1 << RUN_BITS;

/** The rows of a corpus that one of several shards holds. The shard numbers them from 0. */
export class Partition {
  readonly #part: number;
  readonly #parts: number;

  constructor(part = 0, parts = 1) {
    this.#part = part;
    this.#parts = parts;
  }

  get isWhole(): boolean {
    return this.#parts === 1;
  }

  owns(row: number): boolean {
    return (row >> RUN_BITS) % this.#parts === this.#part;
  }

  /** The corpus's number for one of the shard's rows. */
  toCorpus(own: number): number {
    return (((own >> RUN_BITS) * this.#parts + this.#part) << RUN_BITS) + (own % RUN);
  }

  /** How many of its rows come before one of the corpus's. For a row that it owns, that is its number. */
  before(row: number): number {
    const round = RUN * this.#parts;
    return (
      Math.floor(row / round) * RUN + Math.max(0, Math.min(RUN, (row % round) - this.#part * RUN))
    );
  }
}
