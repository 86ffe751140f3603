/** What a wider neighbourhood than the k voters says about an answer. */
import { Adder } from 'd3-array';
import type { Label } from '../../model/label.js';
import type { TrainingSet } from '../../model/examples/training-set.js';
import type { InForce } from '../../model/options.js';
import { addTimes, VoterWalk } from '../../model/vote/voters.js';

/** It takes in this many neighbours, or k if that is more. */
const WIDTH = { classification: 25, regression: 12 };

/** How far a row is from the examples is the mean distance of this many. */
const NEAREST = 3;

export function widthFor({ k, task }: Pick<InForce, 'k' | 'task'>, available: number): number {
  return Math.min(available, Math.max(k, WIDTH[task]));
}

/** Its sums are exact, so that the order of equally near rows changes no bit. */
export class Surroundings extends VoterWalk {
  readonly #labels: readonly Label[];
  /** An embedding has the classes in its distances already. */
  readonly #mixedness: number;
  #entries: { label: Label; distance: number; count: number }[] = [];

  constructor(training: TrainingSet, { ties, scale }: InForce) {
    super(training, { ties, weights: 'uniform', maxDistance: null });
    this.#mixedness = Number(scale !== 'embedding');
    this.#labels = training.examples.labels;
  }

  /** Per label, its share of the neighbours, of which the nearer count more. */
  support(): Map<Label, number> {
    const sums = new Map<Label, Adder>();
    const total = new Adder();
    const farthest = this.#entries.at(-1)?.distance ?? 0;
    for (const { label, distance, count } of this.#entries) {
      const closeness = farthest > 0 ? 1.05 - distance / farthest : 1;
      const sum = sums.get(label) ?? sums.set(label, new Adder()).get(label)!;
      for (const each of [sum, total]) addTimes(each, closeness * closeness, count);
    }
    return new Map([...sums].map(([label, sum]) => [label, sum.valueOf() / total.valueOf()]));
  }

  /** The mean distance of the neighbours' labels from a predicted amount. */
  spread(predicted: number): number {
    const sum = new Adder();
    for (const { label, count } of this.#entries) {
      addTimes(sum, Math.abs((label as number) - predicted), count);
    }
    return sum.valueOf() / this.count || 0;
  }

  /** How unlike the examples the row is: its distance from the nearest, which counts up to double where the classes around it are mixed. */
  strangeness(support?: Map<Label, number>): number {
    let [sum, taken] = [0, 0];
    for (const { distance, count } of this.#entries) {
      for (let i = 0; i < count && taken < NEAREST; i++, taken++) sum += distance;
    }
    const leading = support ? [...support.values()].reduce((a, b) => Math.max(a, b), 0) : 1;
    return (sum / taken) * (1 + this.#mixedness * (1 - leading)) || 0;
  }

  protected reset(): void {
    this.#entries = [];
  }

  protected cast(key: number, distance: number, count = 1): void {
    if (count > 0) {
      this.#entries.push({ label: this.#labels[this.labelCode(key)], distance, count });
    }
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

/** How little the neighbours speak for a label: 0 for the winner, and otherwise from 1 up to 2, for one that none of them has. */
export function nonconformity(
  label: Label,
  winner: Label | null,
  support: Map<Label, number>,
): number {
  return label === winner ? 0 : 2 - (support.get(label) ?? 0);
}
