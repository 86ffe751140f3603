import type { Examples } from '../model/examples.js';
import type { AnswerOptions } from '../model/options.js';
import { TIE_TOLERANCE, type NeighborBatch, type TieSummaryKind } from '../search/types.js';

/** When the nearest voter is closer than this, 1/d could overflow, so all weights are scaled down. */
const SMALLEST_DISTANCE = 1e-290;

export const NO_WINNER = -1;

/** What a vote needs to know of the rows that are tied with the k-th. */
export function tieSummaryFor({ ties }: AnswerOptions): TieSummaryKind | undefined {
  return ties === 'include' ? 'countByGroup' : undefined;
}

/**
 * The vote for one query at a time. Voters are counted nearest first, so counting on to a larger k
 * continues where the last count stopped, and one pass serves every k.
 */
export class VoteCounter {
  /** How many rows have voted. */
  voters = 0;
  readonly #groups: Uint32Array;
  readonly #classOf: Int32Array;
  readonly #byDistance: boolean;
  readonly #includeTies: boolean;
  readonly #maxDistance: number;
  /** By class, its votes and the distance of its nearest voter. */
  readonly #votes: Float64Array;
  readonly #nearest: Float64Array;
  /** The classes that have voters, in order of their nearest. */
  readonly #standing: Int32Array;
  #standingCount = 0;
  #total = 0;
  #batch!: NeighborBatch;
  /** Where the query's neighbours start in the batch, and where the one that is left out is. */
  #start = 0;
  #skipped = Infinity;
  /** The group of the row that is left out, while that is yet to be met among the ties. */
  #skippedGroup = -1;
  #counted = 0;
  #nextTie = 0;
  #tieEnd = 0;

  constructor(examples: Examples, { weights, ties, maxDistance }: AnswerOptions) {
    const { labels, ofGroup } = examples.classes;
    this.#votes = new Float64Array(labels.length);
    this.#groups = examples.corpus.groups;
    this.#classOf = ofGroup;
    this.#byDistance = weights === 'distance';
    this.#includeTies = ties === 'include';
    this.#maxDistance = maxDistance ?? Infinity;
    this.#nearest = new Float64Array(labels.length).fill(-1);
    this.#standing = new Int32Array(labels.length);
  }

  /** The classes that have voters. */
  get standing(): Int32Array {
    return this.#standing.subarray(0, this.#standingCount);
  }

  /**
   * Starts on the `at`-th query. If that is itself the example in row `self`, the row has no vote.
   * No row is nearer to it than it is, so it is a neighbour, or else among the first ties.
   */
  open(batch: NeighborBatch, at: number, self?: number): this {
    for (let i = 0; i < this.#standingCount; i++) {
      this.#votes[this.#standing[i]] = 0;
      this.#nearest[this.#standing[i]] = -1;
    }
    this.#total = this.voters = this.#standingCount = this.#counted = 0;
    this.#batch = batch;
    this.#start = at * batch.k;
    this.#nextTie = batch.tieRanges[2 * at];
    this.#tieEnd = batch.tieRanges[2 * at + 1];
    this.#skipped = Infinity;
    this.#skippedGroup = -1;
    if (self === undefined) return this;
    let i = 0;
    while (i < batch.k && batch.rows[this.#start + i] !== self) i++;
    if (i < batch.k) this.#skipped = i;
    else this.#skippedGroup = this.#groups[self];
    return this;
  }

  /** Counts the votes for `k`, which must not be below the last count's, and returns the winner. */
  count(k: number): number {
    const { rows, distances, ties } = this.#batch;
    const reach = Math.min(this.#maxDistance, distances[this.#at(k - 1)] * (1 + TIE_TOLERANCE));
    const listed = this.#includeTies ? this.#batch.k - Number(this.#skipped < Infinity) : k;
    for (; this.#counted < listed; this.#counted++) {
      const at = this.#at(this.#counted);
      if (distances[at] > reach) break;
      const weight = this.weight(distances[at]);
      this.#cast(this.#groups[rows[at]], distances[at], weight);
      this.#total += weight;
      this.voters++;
    }
    while (this.#nextTie < this.#tieEnd && ties[this.#nextTie] <= reach) this.#castTies();
    return this.#winner();
  }

  /** The weight of a vote from this distance, for the open query. */
  weight(distance: number): number {
    if (distance > this.#maxDistance) return 0;
    if (!this.#byDistance) return 1;
    const nearest = this.#batch.distances[this.#at(0)];
    if (nearest === 0) return distance === 0 ? 1 : 0;
    return (nearest < SMALLEST_DISTANCE ? SMALLEST_DISTANCE : 1) / distance;
  }

  /** A class's share of the votes. */
  probability(position: number): number {
    return this.#total > 0 ? this.#votes[position] / this.#total : 0;
  }

  /** Where the i-th neighbour with a vote is in the batch. */
  #at(i: number): number {
    return this.#start + (i < this.#skipped ? i : i + 1);
  }

  /** The groups come in any order, so the total gets their whole count at once, and the same bits. */
  #castTies(): void {
    const { ties } = this.#batch;
    const distance = ties[this.#nextTie];
    const weight = this.weight(distance);
    const end = this.#nextTie + 2 + ties[this.#nextTie + 1];
    let voters = 0;
    for (let i = this.#nextTie + 2; i < end; i += 2) {
      const count = ties[i + 1] - Number(ties[i] === this.#skippedGroup);
      if (count > 0) this.#cast(ties[i], distance, weight * count);
      voters += count;
    }
    this.#total += weight * voters;
    this.voters += voters;
    this.#skippedGroup = -1;
    this.#nextTie = end;
  }

  #cast(group: number, distance: number, votes: number): void {
    const position = this.#classOf[group];
    if (this.#nearest[position] < 0) {
      this.#nearest[position] = distance;
      this.#standing[this.#standingCount++] = position;
    }
    this.#votes[position] += votes;
  }

  #winner(): number {
    let most = 0;
    for (let i = 0; i < this.#standingCount; i++) {
      most = Math.max(most, this.#votes[this.#standing[i]]);
    }
    let winner = NO_WINNER;
    let reach = Infinity;
    for (let i = 0; i < this.#standingCount; i++) {
      const position = this.#standing[i];
      if (this.#votes[position] * (1 + TIE_TOLERANCE) < most) continue;
      if (winner === NO_WINNER && this.#includeTies) {
        reach = this.#nearest[position] * (1 + TIE_TOLERANCE);
      }
      if (winner === NO_WINNER || (position < winner && this.#nearest[position] <= reach)) {
        winner = position;
      }
    }
    return winner;
  }
}
