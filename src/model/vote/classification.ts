import { Adder } from 'd3-array';
import { TIE_TOLERANCE } from '../../base/tolerance.js';
import type { Examples } from '../examples/examples.js';
import type { TrainingSet } from '../examples/training-set.js';
import type { Label } from '../label.js';
import { modelError } from '../messages.js';
import type { InForce } from '../options.js';
import type { TaskDescriptor } from './tasks.js';
import { addTimes, Voters, type Probability, type Verdict, type VotingOptions } from './voters.js';

/** Throws if the option names a class that there never was. After a removal or a relabelling, it may be one that is gone. */
export function checkClassWeights(
  examples: Examples,
  given: InForce['classWeights'],
  name = 'classWeights',
): void {
  if (typeof given !== 'object' || examples.size < examples.nextId || examples.lineage.relabelled) {
    return;
  }
  const known = examples.classes.labels.map(String);
  const names = new Set(known);
  const key = Object.keys(given).find((each) => !names.has(each));
  if (key !== undefined) throw modelError('unknownWeight', { name, key, known });
}

/** The option `classWeights` as a factor per class. `balanced` is scikit-learn's: n / (classes × the class's n). */
export function classFactors(
  examples: Examples,
  given: InForce['classWeights'],
): Float64Array | undefined {
  if (!given) return undefined;
  const { labels } = examples.classes;
  if (given === 'balanced') {
    return examples.labelCounts.classSizes().map((size) => examples.size / (labels.length * size));
  }
  const factors = new Map(Object.entries(given));
  return Float64Array.from(labels, (label) => factors.get(String(label)) ?? 1);
}

const NO_WINNER = -1;

/** The majority vote. A class is known by its position in the examples' classes. */
export class VoteCounter extends Voters {
  /** The position of the latest prediction's class. */
  winner = NO_WINNER;
  readonly #labels: readonly Label[];
  readonly #positionOf: Int32Array;
  readonly #factors?: Float64Array;
  /** By label code. Only under balanced class weights. */
  readonly #sizes?: readonly number[];
  /** By class, its votes before any class weight, and the distance of its nearest voter. */
  readonly #votes: Float64Array;
  readonly #nearest: Float64Array;
  /** By class, under sample weights: equally near votes then differ, and only an exact sum is the same in any order. */
  readonly #sums: Adder[] = [];
  /** The classes that have voters, in order of their nearest. */
  readonly #standing: Int32Array;
  #standingCount = 0;
  /** Of two classes: the position of the one that wins from a probability up, and that probability. */
  readonly #threshold?: [position: number, least: number];
  #total = 0;

  constructor(training: TrainingSet, options: VotingOptions) {
    super(training, options);
    const { examples } = training;
    const { labels, positionOf } = examples.classes;
    this.#labels = labels;
    this.#positionOf = positionOf;
    this.#factors = classFactors(examples, options.classWeights);
    this.#sizes = options.classWeights === 'balanced' ? examples.labelCounts.sizes : undefined;
    const [[named, least] = []] = Object.entries(options.threshold ?? {});
    const position =
      named === undefined || labels.length !== 2 ? -1 : labels.map(String).indexOf(named);
    this.#threshold = position < 0 ? undefined : [position, least!];
    this.#votes = new Float64Array(labels.length);
    this.#nearest = new Float64Array(labels.length).fill(-1);
    this.#standing = new Int32Array(labels.length);
  }

  /** The classes that have voters. */
  get standing(): Int32Array {
    return this.#standing.subarray(0, this.#standingCount);
  }

  /** A class's share of the votes. */
  probability(position: number): number {
    return this.#total > 0 && this.#votes[position] > 0
      ? this.#weighted(position) / this.#total
      : 0;
  }

  verdict(): Verdict {
    const winner = this.winner;
    return winner === NO_WINNER
      ? { label: null, confidence: 0 }
      : { label: this.#labels[winner], confidence: this.probability(winner) };
  }

  /** Only the classes with votes need sorting. The others follow in their own order. */
  ranking(): Probability[] {
    const winner = this.winner;
    const isListed = (position: number): boolean =>
      position === winner || this.probability(position) > 0;
    const positions = [...new Set([...this.standing, winner])].filter(
      (position) => position >= 0 && isListed(position),
    );
    positions.sort(
      (a, b) =>
        Number(b === winner) - Number(a === winner) ||
        this.probability(b) - this.probability(a) ||
        a - b,
    );
    for (let position = 0; position < this.#labels.length; position++) {
      if (!isListed(position)) positions.push(position);
    }
    return positions.map((position) => ({
      label: this.#labels[position],
      probability: this.probability(position),
    }));
  }

  protected classWeight(key: number): number {
    return this.#factor(this.#positionOf[this.labelCode(key)]);
  }

  protected reset(): void {
    for (let i = 0; i < this.#standingCount; i++) {
      this.#votes[this.#standing[i]] = 0;
      this.#nearest[this.#standing[i]] = -1;
    }
    this.#total = this.#standingCount = 0;
  }

  protected cast(key: number, distance: number): void {
    this.#add(key, distance, 1);
    this.#total += this.distanceWeight(distance);
  }

  /** The keys come in any order, so the total gets their whole count at once, and the same bits. */
  protected castTies(start: number, end: number, distance: number, skippedKey: number): number {
    const { ties } = this.batch;
    let voters = 0;
    for (let i = start; i < end; i += 2) {
      const count = ties[i + 1] - Number(ties[i] === skippedKey);
      if (count > 0) this.#add(ties[i], distance, count);
      voters += count;
    }
    this.#total += this.distanceWeight(distance) * voters;
    return voters;
  }

  protected result(): Label | null {
    if (this.ballots) {
      for (const position of this.standing) this.#votes[position] = this.#sums[position].valueOf();
    }
    if (this.#factors || this.ballots) {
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
    if (this.#threshold && winner !== NO_WINNER) {
      const [position, least] = this.#threshold;
      winner = this.probability(position) * (1 + TIE_TOLERANCE) >= least ? position : 1 - position;
    }
    this.winner = winner;
    return winner === NO_WINNER ? null : this.#labels[winner];
  }

  /** What a class's votes are multiplied by. An example that is left out does not count toward the balance. */
  #factor(position: number): number {
    if (!this.#factors) return 1;
    const own = this.#sizes && this.leftOutKey >= 0 ? this.labelCode(this.leftOutKey) : -1;
    const size = own >= 0 && this.#positionOf[own] === position ? this.#sizes![own] : 0;
    return this.#factors[position] * (size > 1 ? size / (size - 1) : 1);
  }

  #weighted(position: number): number {
    return this.#votes[position] * this.#factor(position);
  }

  #add(key: number, distance: number, count: number): void {
    if (this.sampleWeight(key) === 0) return;
    const position = this.#positionOf[this.labelCode(key)];
    if (this.#nearest[position] < 0) {
      this.#nearest[position] = distance;
      this.#standing[this.#standingCount++] = position;
      if (this.ballots) this.#sums[position] = new Adder();
    }
    if (this.ballots) {
      addTimes(this.#sums[position], this.relativeWeight(distance) * this.sampleWeight(key), count);
    } else this.#votes[position] += this.distanceWeight(distance) * count;
  }
}

/** A class with under half of k examples loses to any one other class that fills the remaining places. */
function outvotedClass(
  examples: Examples,
  { k, weights, classWeights }: InForce,
): { label: Label; count: number } | undefined {
  if (weights !== 'uniform' || examples.fields.weight || k < 3) return undefined;
  const factors = classFactors(examples, classWeights);
  const sizes = examples.labelCounts.classSizes();
  const lightest = factors?.reduce((a, b) => Math.min(a, b)) ?? 1;
  const position = sizes.findIndex(
    (size, c) => size * (factors?.[c] ?? 1) < (Math.min(k, examples.size) - size) * lightest,
  );
  return position < 0
    ? undefined
    : { label: examples.classes.labels[position], count: sizes[position] };
}

export const classification: TaskDescriptor = {
  numeric: false,
  classesOf: (examples) => examples.classes.labels,
  checkOptions(examples, { classWeights, threshold }) {
    checkClassWeights(examples, classWeights);
    if (!threshold) return;
    const { length } = examples.classes.labels;
    if (length > 2) throw modelError('notTwoClasses', { classes: length });
    if (length === 2) checkClassWeights(examples, threshold, 'threshold');
  },
  voters: (training, options) => new VoteCounter(training, options),
  rankings: ['accuracy', 'balancedAccuracy'],
  outvotedClass,
};
