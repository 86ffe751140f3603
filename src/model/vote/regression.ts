import { Adder } from 'd3-array';
import type { NeighborBatch } from '../../search/types.js';
import type { TrainingSet } from '../examples/training-set.js';
import type { TaskDescriptor } from './tasks.js';
import { addTimes, Voters, type Probability, type Verdict, type VotingOptions } from './voters.js';

/** Ties with more vote keys than this are summed once for all the queries that share them. */
const MANY_KEYS = 32;

/** The rows at one tied distance. Each list adds up exactly: to their weighted labels, and to their weights. */
interface TiedRows {
  share: number;
  count: number;
  sum: number[];
  total: number[];
  min: number;
  max: number;
}

/** Numbers whose sum is exactly the adder's. It uses the adder up. */
function partsOf(adder: Adder): number[] {
  const parts: number[] = [];
  for (let part; (part = adder.valueOf()); adder.add(-part)) parts.push(part);
  return parts;
}

/** The weighted mean of the voters' labels. Its sums are exact, so the order of equally near voters changes no bit. */
export class Averager extends Voters {
  /** The least and the greatest label that had a say. */
  #min = Infinity;
  #max = -Infinity;
  readonly #values: readonly number[];
  #sum = new Adder();
  #total = new Adder();
  /** By their place in the batch. */
  readonly #tied = new Map<number, TiedRows>();

  /** Every label of the examples must be a number. */
  constructor(training: TrainingSet, options: VotingOptions) {
    super(training, options);
    this.#values = training.examples.labels as number[];
  }

  verdict(): Verdict {
    const label = this.result();
    return { label, confidence: NaN, range: label === null ? undefined : [this.#min, this.#max] };
  }

  ranking(): Probability[] {
    return [];
  }

  protected classWeight(): number {
    return 1;
  }

  protected reset(next: NeighborBatch): void {
    if (next !== this.batch) this.#tied.clear();
    [this.#sum, this.#total] = [new Adder(), new Adder()];
    [this.#min, this.#max] = [Infinity, -Infinity];
  }

  protected cast(key: number, distance: number): void {
    const [weight, value] = [
      this.relativeWeight(distance) * this.sampleWeight(key),
      this.#valueOf(key),
    ];
    this.#sum.add(weight * value);
    this.#total.add(weight);
    if (weight > 0) this.#widen(value, value);
  }

  protected castTies(start: number, end: number, distance: number, skippedKey: number): number {
    const share = this.relativeWeight(distance);
    const known = this.#tied.get(start);
    const tied = known?.share === share ? known : this.#summarize(start, end, share);
    for (const part of tied.sum) this.#sum.add(part);
    for (const part of tied.total) this.#total.add(part);
    this.#widen(tied.min, tied.max);
    if (skippedKey < 0) return tied.count;
    const weight = share * this.sampleWeight(skippedKey);
    this.#sum.add(-weight * this.#valueOf(skippedKey));
    this.#total.add(-weight);
    return tied.count - 1;
  }

  /** Rounding must not take the mean of equal labels off them. */
  protected result(): number | null {
    const total = this.#total.valueOf();
    return total > 0 ? Math.min(this.#max, Math.max(this.#min, this.#sum.valueOf() / total)) : null;
  }

  #valueOf(key: number): number {
    return this.#values[this.labelCode(key)];
  }

  #widen(min: number, max: number): void {
    this.#min = Math.min(this.#min, min);
    this.#max = Math.max(this.#max, max);
  }

  #summarize(start: number, end: number, share: number): TiedRows {
    const { ties } = this.batch;
    const [sum, total] = [new Adder(), new Adder()];
    let [count, min, max] = [0, Infinity, -Infinity];
    for (let i = start; i < end; i += 2) {
      const [weight, value] = [share * this.sampleWeight(ties[i]), this.#valueOf(ties[i])];
      addTimes(sum, weight * value, ties[i + 1]);
      addTimes(total, weight, ties[i + 1]);
      count += ties[i + 1];
      if (weight > 0) [min, max] = [Math.min(min, value), Math.max(max, value)];
    }
    const tied = { share, count, sum: partsOf(sum), total: partsOf(total), min, max };
    if (end - start > 2 * MANY_KEYS) this.#tied.set(start, tied);
    return tied;
  }
}

export const regression: TaskDescriptor = {
  numeric: true,
  classesOf: () => [],
  voters: (training, options) => new Averager(training, options),
  rankings: ['r2'],
};
