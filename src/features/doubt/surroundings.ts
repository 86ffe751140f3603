/** What a wider neighbourhood than the k voters says about an answer. */
import { logarithm } from '../../base/power.js';
import type { TrainingSet } from '../../model/examples/training-set.js';
import type { InForce } from '../../model/options.js';
import type { VoteCounter } from '../../model/vote/classification.js';
import { VoterWalk, type Found } from '../../model/vote/voters.js';
import type { Evidence } from './chances.js';

/** It takes in this many neighbours, or k if that is more. */
const WIDTH = { classification: 48, regression: 12 };

/** The neighbours that say how far a row is from the examples, and those that are near it. */
export const NEAREST = 3;
const NEAR = 12;

/** Copies count as if this many more had labels at random. */
const STRAY_COPIES = 0.04;

export function widthFor({ k, task }: Pick<InForce, 'k' | 'task'>, available: number): number {
  return Math.min(available, Math.max(k, WIDTH[task]));
}

/** Equally near rows with one label and weight. `value` is their amount, or the position of their class. */
interface Entry {
  value: number;
  distance: number;
  count: number;
  weight: number;
}

/** A class's weight among the near neighbours and among all, and the distance of its nearest. */
interface Presence {
  near: number;
  all: number;
  distance: number;
}

export class Surroundings extends VoterWalk {
  /** What the distances of the model in force are to those that it looks at. */
  stretch = 1;
  readonly #valueOf: ArrayLike<number>;
  /** By class, its share of the examples. Nothing in a regression. */
  readonly #priors?: Float64Array;
  #entries: Entry[] = [];

  constructor(training: TrainingSet, { ties, task }: InForce) {
    super(training, { ties, weights: 'uniform', maxDistance: null });
    const { labels, labelCounts, size } = training.examples;
    if (task === 'classification') this.#priors = labelCounts.classSizes().map((own) => own / size);
    this.#valueOf = this.#priors ? labelCounts.classes.positionOf : (labels as number[]);
  }

  /** Takes in `width` neighbours. They are sorted and joined, so that the order of equally near rows changes no bit. */
  look([batch, at, leftOut]: Found, width: number): this {
    this.open(batch, at, leftOut);
    if (width > 0) this.take(width);
    const order = (a: Entry, b: Entry): number =>
      a.distance - b.distance || a.value - b.value || a.weight - b.weight;
    let last: Entry;
    this.#entries = this.#entries
      .sort(order)
      .filter((entry) =>
        last && !order(last, entry) ? !(last.count += entry.count) : (last = entry),
      );
    return this;
  }

  /** The mean distance of the neighbours' labels from a predicted amount. */
  spread(predicted: number): number {
    const sum = this.#entries.reduce(
      (all, { value, count }) => all + count * Math.abs(value - predicted),
      0,
    );
    return sum / this.count || 0;
  }

  /** How unlike the examples the row is. It goes by the nearest few, and most by the very nearest, so that one example can teach a place. */
  strangeness(): number {
    let sum = 0;
    for (let rank = 1; rank <= NEAREST; rank++) sum += this.#distanceAt(rank);
    return this.stretch * Math.sqrt(this.#distanceAt(1)) * Math.sqrt(sum / NEAREST);
  }

  /** What speaks for each class that is among the neighbours, and then for any other. */
  evidence(voters: VoteCounter): Evidence {
    const priors = this.#priors!;
    const [first, near, farthest] = [1, NEAR, Infinity].map((rank) => this.#distanceAt(rank));
    const classes = new Map<number, Presence>();
    const classAt = (position: number, distance: number): Presence =>
      classes.get(position) ?? classes.set(position, { near: 0, all: 0, distance }).get(position)!;
    const totals = { near: 0, all: 0 };
    for (const { value, distance, count, weight } of this.#entries) {
      const own = classAt(value, distance);
      const closeness = farthest > first ? 1.1 - (distance - first) / (farthest - first) : 1;
      for (const sums of [own, totals]) {
        sums.all += count * weight * closeness * closeness;
        if (distance <= near) sums.near += count * weight;
      }
    }
    for (const position of voters.standing.toSorted()) classAt(position, first);
    const positions = [...classes.keys()];
    const others = priors.length - positions.length;
    const otherPrior = positions.reduce((rest, position) => rest - priors[position], 1) / others;
    if (others > 0) classAt(-1, farthest);
    const { copies, isCopy, winner } = voters;
    const slack = 0.01 * farthest || 1;
    const features = [...classes].map(([position, own]) => {
      const around = own.all / totals.all || 0;
      // A row that wins only for being taught does not make its label any likelier.
      const share = copies && !isCopy ? around : position < 0 ? 0 : voters.probability(position);
      return [
        Number(position === winner && !copies),
        isCopy ? logarithm(share * copies!.length + STRAY_COPIES / priors.length) : share,
        logarithm(0.04 + (own.near / totals.near || 0)),
        logarithm(0.01 + around),
        logarithm((own.distance + slack) / (first + slack)),
        logarithm(priors[position] ?? otherPrior),
        Number(position < 0),
      ];
    });
    return {
      positions,
      others,
      features,
      winner,
      isCopy,
      strangeness: this.strangeness(),
    };
  }

  /** That of the neighbour of this rank, from 1, or of the last if there are fewer. */
  #distanceAt(rank: number): number {
    let taken = 0;
    const entry = this.#entries.find(({ count }) => (taken += count) >= rank);
    return (entry ?? this.#entries.at(-1))?.distance ?? 0;
  }

  protected reset(): void {
    this.#entries = [];
  }

  protected cast(key: number, distance: number, count = 1): void {
    const [value, weight] = [this.#valueOf[this.labelCode(key)], this.sampleWeight(key)];
    if (count > 0) this.#entries.push({ value, distance, count, weight });
  }

  protected castTies(start: number, end: number, distance: number, skippedKey: number): number {
    const { ties } = this.batch;
    let voters = 0;
    for (let i = start; i < end; i += 2) {
      const count = ties[i + 1] - Number(ties[i] === skippedKey);
      this.cast(ties[i], distance, count);
      voters += count;
    }
    return voters;
  }
}
