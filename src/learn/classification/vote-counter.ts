import type { Examples } from '../../dataset/examples.js';
import { TIE_TOLERANCE } from '../../search/types.js';
import type { Label } from '../../core/label.js';
import { classFactors } from './class-weights.js';
import { Voters, type VotingOptions } from '../voters.js';

export const NO_WINNER = -1;

/** The majority vote. A class is known by its position in the examples' classes. */
export class VoteCounter extends Voters {
  /** That of the latest prediction. */
  winner = NO_WINNER;
  readonly #examples: Examples;
  readonly #labels: readonly Label[];
  readonly #classOf: Int32Array;
  readonly #factors?: Float64Array;
  readonly #balanced: boolean;
  /** By class, its votes before any class weight, and the distance of its nearest voter. */
  readonly #votes: Float64Array;
  readonly #nearest: Float64Array;
  /** The classes that have voters, in order of their nearest. */
  readonly #standing: Int32Array;
  #standingCount = 0;
  #total = 0;

  constructor(examples: Examples, options: VotingOptions) {
    super(examples, options);
    const { labels, ofGroup } = examples.classes;
    this.#examples = examples;
    this.#labels = labels;
    this.#classOf = ofGroup;
    this.#factors = classFactors(examples, options.classWeights);
    this.#balanced = options.classWeights === 'balanced';
    this.#votes = new Float64Array(labels.length);
    this.#nearest = new Float64Array(labels.length).fill(-1);
    this.#standing = new Int32Array(labels.length);
  }

  /** The classes that have voters. */
  get standing(): Int32Array {
    return this.#standing.subarray(0, this.#standingCount);
  }

  /** The winner's share of the votes. */
  get confidence(): number {
    return this.winner === NO_WINNER ? 0 : this.probability(this.winner);
  }

  /** A class's share of the votes. */
  probability(position: number): number {
    return this.#total > 0 && this.#votes[position] > 0
      ? this.#weighted(position) / this.#total
      : 0;
  }

  /** What a class's votes are multiplied by. An example that is left out does not count toward the balance. */
  factor(position: number): number {
    if (!this.#factors) return 1;
    const own = this.#balanced && this.ownGroup >= 0 && this.#classOf[this.ownGroup] === position;
    const size = own ? this.#examples.sizeOf(this.ownGroup) : 0;
    return this.#factors[position] * (size > 1 ? size / (size - 1) : 1);
  }

  protected reset(): void {
    for (let i = 0; i < this.#standingCount; i++) {
      this.#votes[this.#standing[i]] = 0;
      this.#nearest[this.#standing[i]] = -1;
    }
    this.#total = this.#standingCount = 0;
  }

  protected cast(group: number, distance: number): void {
    const weight = this.weight(distance);
    this.#add(group, distance, weight);
    this.#total += weight;
  }

  /** The groups come in any order, so the total gets their whole count at once, and the same bits. */
  protected castTies(start: number, end: number, distance: number, skipped: number): number {
    const { ties } = this.batch;
    const weight = this.weight(distance);
    let voters = 0;
    for (let i = start; i < end; i += 2) {
      const count = ties[i + 1] - Number(ties[i] === skipped);
      if (count > 0) this.#add(ties[i], distance, weight * count);
      voters += count;
    }
    this.#total += weight * voters;
    return voters;
  }

  protected result(): Label | null {
    if (this.#factors) {
      this.#total = this.standing
        .toSorted()
        .reduce((sum, position) => sum + this.#weighted(position), 0);
    }
    let most = 0;
    for (let i = 0; i < this.#standingCount; i++) {
      most = Math.max(most, this.#weighted(this.#standing[i]));
    }
    let winner = NO_WINNER;
    let reach = Infinity;
    for (let i = 0; most > 0 && i < this.#standingCount; i++) {
      const position = this.#standing[i];
      if (this.#weighted(position) * (1 + TIE_TOLERANCE) < most) continue;
      if (winner === NO_WINNER && this.includeTies) {
        reach = this.#nearest[position] * (1 + TIE_TOLERANCE);
      }
      if (winner === NO_WINNER || (position < winner && this.#nearest[position] <= reach)) {
        winner = position;
      }
    }
    this.winner = winner;
    return winner === NO_WINNER ? null : this.#labels[winner];
  }

  #weighted(position: number): number {
    return this.#votes[position] * this.factor(position);
  }

  #add(group: number, distance: number, votes: number): void {
    const position = this.#classOf[group];
    if (this.#nearest[position] < 0) {
      this.#nearest[position] = distance;
      this.#standing[this.#standingCount++] = position;
    }
    this.#votes[position] += votes;
  }
}
