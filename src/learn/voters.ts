import type { Examples } from '../dataset/examples.js';
import type { InForce } from './options.js';
import { TIE_TOLERANCE, type NeighborBatch } from '../search/types.js';
import type { Label } from '../core/label.js';

/** When the nearest voter is closer than this, 1/d could overflow, so all weights are scaled down. */
const SMALLEST_DISTANCE = 1e-290;

export type VotingOptions = Pick<InForce, 'weights' | 'ties' | 'maxDistance' | 'classWeights'>;

/** Whether a vote needs the rows that are tied with the k-th. */
export function countsTies({ ties }: VotingOptions): boolean {
  return ties === 'include';
}

/**
 * Who has a say on one query at a time, and with what weight. Voters are taken nearest first, so going
 * on to a larger k continues where the last stopped, and one pass serves every k.
 */
export abstract class Voters {
  /** How many rows have voted. */
  voters = 0;
  protected readonly includeTies: boolean;
  protected batch!: NeighborBatch;
  /** The group of the row that is left out, or -1. */
  protected ownGroup = -1;
  readonly #groups: Uint32Array;
  readonly #byDistance: boolean;
  readonly #maxDistance: number;
  /** Where the query's neighbours start in the batch, and where the one that is left out is. */
  #start = 0;
  #skipped = Infinity;
  /** The group of the row that is left out, while that is yet to be met among the ties. */
  #skippedGroup = -1;
  #counted = 0;
  #nextTie = 0;
  #tieEnd = 0;

  constructor(examples: Examples, { weights, ties, maxDistance }: VotingOptions) {
    this.#groups = examples.corpus.voteKeys;
    this.#byDistance = weights === 'distance';
    this.includeTies = ties === 'include';
    this.#maxDistance = maxDistance ?? Infinity;
  }

  /**
   * Starts on the `at`-th query. If that is itself the example in row `self`, the row has no vote.
   * No row is nearer to it than it is, so it is a neighbour, or else among the first ties.
   */
  open(batch: NeighborBatch, at: number, self?: number): this {
    this.reset(batch);
    this.voters = this.#counted = 0;
    this.batch = batch;
    this.#start = at * batch.k;
    this.#nextTie = batch.tieRanges[2 * at];
    this.#tieEnd = batch.tieRanges[2 * at + 1];
    this.#skipped = Infinity;
    this.#skippedGroup = this.ownGroup = -1;
    if (self === undefined) return this;
    this.ownGroup = this.#groups[self];
    let i = 0;
    while (i < batch.k && batch.rows[this.#start + i] !== self) i++;
    if (i < batch.k) this.#skipped = i;
    else this.#skippedGroup = this.ownGroup;
    return this;
  }

  /** The prediction for `k`, which must not be below the last one's. `null` if nobody has a say. */
  predict(k: number): Label | null {
    const { rows, distances, ties } = this.batch;
    const reach = Math.min(this.#maxDistance, distances[this.#at(k - 1)] * (1 + TIE_TOLERANCE));
    const listed = this.includeTies ? this.batch.k - Number(this.#skipped < Infinity) : k;
    for (; this.#counted < listed; this.#counted++) {
      const at = this.#at(this.#counted);
      if (distances[at] > reach) break;
      this.cast(this.#groups[rows[at]], distances[at]);
      this.voters++;
    }
    while (this.#nextTie < this.#tieEnd && ties[this.#nextTie] <= reach) {
      const start = this.#nextTie + 2;
      this.#nextTie = start + ties[start - 1];
      this.voters += this.castTies(start, this.#nextTie, ties[start - 2], this.#skippedGroup);
      this.#skippedGroup = -1;
    }
    return this.result();
  }

  /** The weight of a vote from this distance, for the open query. */
  weight(distance: number): number {
    if (distance > this.#maxDistance) return 0;
    if (!this.#byDistance) return 1;
    const nearest = this.nearest;
    if (nearest === 0) return distance === 0 ? 1 : 0;
    return (nearest < SMALLEST_DISTANCE ? SMALLEST_DISTANCE : 1) / distance;
  }

  protected get nearest(): number {
    return this.batch.distances[this.#at(0)];
  }

  /** Forgets the votes, before a query of the `next` batch is opened. */
  protected abstract reset(next: NeighborBatch): void;

  protected abstract cast(group: number, distance: number): void;

  /** Casts the (group, count) pairs in this part of the batch's ties, less one row of `skipped`. Gives how many voted. */
  protected abstract castTies(
    start: number,
    end: number,
    distance: number,
    skipped: number,
  ): number;

  protected abstract result(): Label | null;

  /** Where the i-th neighbour with a vote is in the batch. */
  #at(i: number): number {
    return this.#start + (i < this.#skipped ? i : i + 1);
  }
}
