import type { Label } from '../label.js';
import { TIE_TOLERANCE } from '../../base/tolerance.js';
import type { Copies, CopyRows } from '../examples/copies.js';
import type { Fields } from '../examples/fields.js';
import type { Ballot, TrainingSet } from '../examples/training-set.js';
import type { NeighborBatch } from '../../search/types.js';
import type { InForce } from '../options.js';

/** When the nearest voter is closer than this, 1/d could overflow, so all weights are scaled down. */
const SMALLEST_DISTANCE = 1e-290;

/**
 * Under `auto` a vote counts 1/distance⁴, so that a near copy outweighs all others. This share of the k-th distance is added to each, as
 * among few columns one row is often much nearer than the rest by chance. Texts and pictures have many.
 */
const SLACK = { numbers: 0.5, raw: 0.2 };

/** A smaller k says that the labels are clean. A query's copies are then its best witnesses in any table, and a near copy needs no help. */
const NOISY_K = 9;

export type VotingOptions = Pick<
  InForce,
  'weights' | 'ties' | 'maxDistance' | 'classWeights' | 'threshold'
>;

/** What is used of d3's `Adder`, whose types a user of this package need not have. */
interface ExactSum {
  add(term: number): ExactSum;
}

export interface Verdict {
  /** `null` when no example is within `maxDistance`, or the row is `unknown`. */
  label: Label | null;
  /** NaN in a regression. */
  confidence: number;
  /** Only in a regression: the least and the greatest label among the voters. */
  range?: [number, number];
  /** Under `coverage`: where the true amount lies, or the labels that cannot be ruled out, likeliest first. */
  interval?: [number, number];
  set?: Label[];
  /** Set if `unknown` has made the label `null`. */
  unknown?: true;
}

export interface Probability {
  label: Label;
  probability: number;
}

/** The example that a query is, in leave-one-out. Its distance from itself is not 0 if it lacks a category. */
export interface LeftOut {
  row: number;
  distance: number;
}

/** What a search found for the `at`-th query of a batch. `copies` may vote in the place of its neighbours. */
export type Found = [batch: NeighborBatch, at: number, leftOut?: LeftOut, copies?: Copies];

/** Adds `term` `count` times, exactly: each half of a float64 times a count below 2^27 is exact (Veltkamp's split). */
export function addTimes(sum: ExactSum, term: number, count: number): void {
  const scaled = term * (2 ** 27 + 1);
  const high = scaled - (scaled - term);
  sum.add(high * count).add((term - high) * count);
}

/**
 * Who has a say on one query at a time, and with what weight. Voters are taken nearest first, so going
 * on to a larger k continues where the last stopped, and one pass serves every k.
 */
export abstract class VoterWalk {
  /** How many rows have voted. */
  count = 0;
  /** The query's copies or near copies, where they have voted alone. */
  copies?: CopyRows;
  /** Whether they would have, had none been taught. Only then are they better witnesses than the other neighbours. */
  isCopy = false;
  protected readonly includeTies: boolean;
  protected readonly ballots?: Ballot[];
  protected batch!: NeighborBatch;
  /** The vote key of the row that is left out, or -1. */
  protected leftOutKey = -1;
  protected readonly keys: Uint32Array;
  readonly #weights: VotingOptions['weights'];
  readonly #maxDistance: number;
  /** Where the query's neighbours start in the batch, and which of them is left out. */
  #start = 0;
  #skipped = Infinity;
  /** The distance of the row that is left out, if it is not among the neighbours and so may be among the ties. */
  #skippedDistance = NaN;
  #leftOut?: LeftOut;
  #copies: Copies;
  readonly #fields: Fields;
  #slack = 0;
  #counted = 0;
  #nextTie = 0;
  #tieEnd = 0;

  constructor(
    { corpus, ballots, examples }: TrainingSet,
    { weights, ties, maxDistance }: Omit<VotingOptions, 'classWeights' | 'threshold'>,
  ) {
    this.keys = corpus.voteKeys;
    this.ballots = ballots;
    this.#weights = weights;
    this.#fields = examples.fields;
    this.includeTies = ties === 'include';
    this.#maxDistance = maxDistance ?? Infinity;
  }

  /** Starts on the `at`-th query of a batch. */
  open(batch: NeighborBatch, at: number, leftOut?: LeftOut, copies?: Copies): this {
    this.reset(batch);
    this.copies = undefined;
    this.#copies = copies;
    this.#leftOut = leftOut;
    this.count = this.#counted = 0;
    this.batch = batch;
    this.#start = at * batch.k;
    this.#nextTie = batch.tieRanges[2 * at];
    this.#tieEnd = batch.tieRanges[2 * at + 1];
    this.#skipped = Infinity;
    this.#skippedDistance = NaN;
    this.leftOutKey = -1;
    if (!leftOut) return this;
    this.leftOutKey = this.keys[leftOut.row];
    let i = 0;
    while (i < batch.k && batch.rows[this.#start + i] !== leftOut.row) i++;
    if (i < batch.k) this.#skipped = i;
    else this.#skippedDistance = leftOut.distance;
    return this;
  }

  /** Casts the votes up to `k`, which must not be below the last one. */
  take(k: number): void {
    const { rows, distances, ties } = this.batch;
    if (this.#weights === 'auto') {
      const kth = Math.min(this.#maxDistance, distances[this.#at(k - 1)]);
      let copies = this.#copies;
      // Every weight goes by the k-th distance, so a larger k begins again.
      if (this.count > 0) this.open(this.batch, this.#start / this.batch.k, this.#leftOut, copies);
      if (typeof copies === 'function') {
        copies = k < NOISY_K ? undefined : copies(this.batch, this.#start, k, kth);
      }
      this.isCopy = !!copies && !('distance' in copies) && !this.#matchByChance(copies, k);
      if (copies && (this.isCopy || copies.some((row) => this.#fields.taught?.[row]))) {
        this.copies = copies;
        while (this.count < copies.length) this.cast(this.keys[copies[this.count++]], 0);
        return;
      }
      this.#slack = kth * (this.#fields.raw ? SLACK.raw : SLACK.numbers);
    }
    const reach = Math.min(this.#maxDistance, distances[this.#at(k - 1)] * (1 + TIE_TOLERANCE));
    const listed = this.includeTies ? this.batch.k - Number(this.#skipped < Infinity) : k;
    for (; this.#counted < listed; this.#counted++) {
      const at = this.#at(this.#counted);
      if (distances[at] > reach) break;
      this.cast(this.keys[rows[at]], distances[at]);
      this.count++;
    }
    while (this.#nextTie < this.#tieEnd && ties[this.#nextTie] <= reach) {
      const [distance, start] = [ties[this.#nextTie], this.#nextTie + 2];
      this.#nextTie = start + ties[start - 1];
      this.count += this.castTies(
        start,
        this.#nextTie,
        distance,
        distance === this.#skippedDistance ? this.leftOutKey : -1,
      );
    }
  }

  protected sampleWeight(key: number): number {
    return this.ballots ? this.ballots[key].weight : 1;
  }

  protected labelCode(key: number): number {
    return this.ballots ? this.ballots[key].label : key;
  }

  protected distanceWeight(distance: number): number {
    if (this.copies) return 1;
    if (distance > this.#maxDistance) return 0;
    if (this.#weights === 'uniform') return 1;
    const nearest = this.batch.distances[this.#at(0)];
    if (this.#weights === 'auto') {
      const ratio = (nearest + this.#slack) / (distance + this.#slack) || 1;
      return ratio * ratio * (ratio * ratio);
    }
    if (nearest === 0) return distance === 0 ? 1 : 0;
    return (nearest < SMALLEST_DISTANCE ? SMALLEST_DISTANCE : 1) / distance;
  }

  /** A distance's weight as a share of the nearest voter's, so that no product with it overflows. */
  protected relativeWeight(distance: number): number {
    return this.distanceWeight(distance) / this.distanceWeight(this.batch.distances[this.#at(0)]);
  }

  /** Forgets the votes, before a query of the `next` batch is opened. */
  protected abstract reset(next: NeighborBatch): void;

  protected abstract cast(key: number, distance: number): void;

  /** Casts the (key, count) pairs in this part of the batch's ties, less one row of `skippedKey`. Gives how many voted. */
  protected abstract castTies(
    start: number,
    end: number,
    distance: number,
    skippedKey: number,
  ): number;

  /** Where the rows around are alike too, a query's copies are no better witnesses than they. Texts never match so. */
  #matchByChance(copies: number[], k: number): boolean {
    if (this.#fields.raw || k < NOISY_K) return false;
    const { distances } = this.batch;
    let i = copies.length + 1;
    while (i < k && distances[this.#at(i)] !== distances[this.#at(i - 1)]) i++;
    return i < k;
  }

  /** Where the i-th neighbour with a vote is in the batch. */
  #at(i: number): number {
    return this.#start + (i < this.#skipped ? i : i + 1);
  }
}

/** A walk whose votes make a prediction. */
export abstract class Voters extends VoterWalk {
  /** The prediction for `k`, which must not be below the last one's. `null` if nobody has a say. */
  predict(k: number): Label | null {
    this.take(k);
    return this.result();
  }

  /** The weight of a row's vote on the open query. */
  weightOf(row: number, distance: number): number {
    if (this.copies?.includes(row) === false) return 0;
    const key = this.keys[row];
    return this.distanceWeight(distance) * this.sampleWeight(key) * this.classWeight(key);
  }

  /** The latest prediction, with how far its voters agree. */
  abstract verdict(): Verdict;
  /** Every class: the winner first, then by falling probability. */
  abstract ranking(): Probability[];
  protected abstract classWeight(key: number): number;
  protected abstract result(): Label | null;
}
