import type { Examples } from '../model/examples.js';
import type { AnswerOptions } from '../model/options.js';
import { TIE_TOLERANCE, type NeighborBatch } from '../search/types.js';

/** When the nearest voter is closer than this, 1/d could overflow, so all weights are scaled down. */
const SMALLEST_DISTANCE = 1e-290;

export const NO_WINNER = -1;

/**
 * The vote for one query at a time. Voters are counted nearest first, so counting on to a larger k
 * continues where the last count stopped, and one pass serves every k.
 */
export class VoteCounter {
  /** By class. */
  readonly votes: Float64Array;
  total = 0;
  /** How many rows have voted. */
  voters = 0;
  readonly #groups: Uint32Array;
  readonly #classOf: Int32Array;
  readonly #byDistance: boolean;
  readonly #includeTies: boolean;
  readonly #maxDistance: number;
  /** By class, the distance of its nearest voter. */
  readonly #nearest: Float64Array;
  /** The classes that have voters, in order of their nearest. */
  readonly #standing: Int32Array;
  #standingCount = 0;
  #found!: NeighborBatch;
  #start = 0;
  #nextRow = 0;
  #nextTie = 0;
  #tieEnd = 0;

  constructor(examples: Examples, { weights, ties, maxDistance }: AnswerOptions) {
    const { labels, ofGroup } = examples.classes;
    this.votes = new Float64Array(labels.length);
    this.#groups = examples.corpus.groups;
    this.#classOf = ofGroup;
    this.#byDistance = weights === 'distance';
    this.#includeTies = ties === 'include';
    this.#maxDistance = maxDistance ?? Infinity;
    this.#nearest = new Float64Array(labels.length).fill(-1);
    this.#standing = new Int32Array(labels.length);
  }

  open(found: NeighborBatch, at: number): this {
    for (let i = 0; i < this.#standingCount; i++) {
      this.votes[this.#standing[i]] = 0;
      this.#nearest[this.#standing[i]] = -1;
    }
    this.total = this.voters = this.#standingCount = 0;
    this.#found = found;
    this.#start = this.#nextRow = at * found.k;
    this.#nextTie = found.tieStarts[at];
    this.#tieEnd = found.tieStarts[at + 1];
    return this;
  }

  /** Counts the votes for `k`, which must not be below the last count's, and returns the winner. */
  count(k: number): number {
    const { rows, distances, ties } = this.#found;
    const reach = Math.min(this.#maxDistance, distances[this.#start + k - 1] * (1 + TIE_TOLERANCE));
    const end = this.#start + (this.#includeTies ? this.#found.k : k);
    for (; this.#nextRow < end && distances[this.#nextRow] <= reach; this.#nextRow++) {
      this.#cast(this.#groups[rows[this.#nextRow]], distances[this.#nextRow], 1);
    }
    for (
      ;
      this.#includeTies && this.#nextTie < this.#tieEnd && ties[this.#nextTie] <= reach;
      this.#nextTie += 3
    ) {
      this.#cast(ties[this.#nextTie + 1], ties[this.#nextTie], ties[this.#nextTie + 2]);
    }
    return this.#winner();
  }

  /** The weight of a vote from this distance, for the open query. */
  weight(distance: number): number {
    if (distance > this.#maxDistance) return 0;
    if (!this.#byDistance) return 1;
    const nearest = this.#found.distances[this.#start];
    if (nearest === 0) return distance === 0 ? 1 : 0;
    return (nearest < SMALLEST_DISTANCE ? SMALLEST_DISTANCE : 1) / distance;
  }

  probabilities(): number[] {
    return Array.from(this.votes, (votes) => (this.total > 0 ? votes / this.total : 0));
  }

  #cast(group: number, distance: number, count: number): void {
    if (count === 0) return;
    const position = this.#classOf[group];
    if (this.#nearest[position] < 0) {
      this.#nearest[position] = distance;
      this.#standing[this.#standingCount++] = position;
    }
    const votes = this.weight(distance) * count;
    this.votes[position] += votes;
    this.total += votes;
    this.voters += count;
  }

  #winner(): number {
    let most = 0;
    for (let i = 0; i < this.#standingCount; i++) {
      most = Math.max(most, this.votes[this.#standing[i]]);
    }
    let winner = NO_WINNER;
    let reach = Infinity;
    for (let i = 0; i < this.#standingCount; i++) {
      const position = this.#standing[i];
      if (this.votes[position] * (1 + TIE_TOLERANCE) < most) continue;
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
