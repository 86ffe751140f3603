import { Adder } from 'd3-array';
import type { Examples } from '../../dataset/examples.js';
import type { NeighborBatch } from '../../search/types.js';
import { Voters, type VotingOptions } from '../voters.js';

/** Ties with more different labels than this are summed once for all the queries that share them. */
const MANY_LABELS = 32;

/** The rows at one tied distance. `parts` add up to their weighted labels exactly. */
interface TiedRows {
  share: number;
  count: number;
  parts: number[];
  min: number;
  max: number;
}

/** Adds `term` `count` times. Each half of a float64 times a count below 2^27 is exact (Veltkamp's split). */
function addTimes(sum: Adder, term: number, count: number): void {
  const scaled = term * (2 ** 27 + 1);
  const high = scaled - (scaled - term);
  sum.add(high * count).add((term - high) * count);
}

/** The weighted mean of the voters' labels. Its sums are exact, so the order of equally near voters changes no bit. */
export class Averager extends Voters {
  /** The least and the greatest label that had a say. */
  min = Infinity;
  max = -Infinity;
  readonly #values: readonly number[];
  #sum = new Adder();
  #total = new Adder();
  /** By their place in the batch. */
  readonly #tied = new Map<number, TiedRows>();

  /** Every label of the examples must be a number. */
  constructor(examples: Examples, options: VotingOptions) {
    super(examples, options);
    this.#values = examples.labels as number[];
  }

  override predict(k: number): number | null {
    return super.predict(k) as number | null;
  }

  protected reset(next: NeighborBatch): void {
    if (next !== this.batch) this.#tied.clear();
    [this.#sum, this.#total] = [new Adder(), new Adder()];
    [this.min, this.max] = [Infinity, -Infinity];
  }

  protected cast(group: number, distance: number): void {
    const [share, value] = [this.#share(distance), this.#values[group]];
    this.#sum.add(share * value);
    this.#total.add(share);
    if (share > 0) this.#widen(value, value);
  }

  protected castTies(start: number, end: number, distance: number, skipped: number): number {
    const share = this.#share(distance);
    const known = this.#tied.get(start);
    const tied = known?.share === share ? known : this.#summarize(start, end, share);
    const count = tied.count - Number(skipped >= 0);
    for (const part of tied.parts) this.#sum.add(part);
    if (skipped >= 0) this.#sum.add(-share * this.#values[skipped]);
    addTimes(this.#total, share, count);
    if (share > 0) this.#widen(tied.min, tied.max);
    return count;
  }

  /** Rounding must not take the mean of equal labels off them. */
  protected result(): number | null {
    const total = this.#total.valueOf();
    return total > 0 ? Math.min(this.max, Math.max(this.min, this.#sum.valueOf() / total)) : null;
  }

  /** A weight as a share of the nearest voter's, so that no product overflows. */
  #share(distance: number): number {
    return this.weight(distance) / this.weight(this.nearest);
  }

  #widen(min: number, max: number): void {
    this.min = Math.min(this.min, min);
    this.max = Math.max(this.max, max);
  }

  #summarize(start: number, end: number, share: number): TiedRows {
    const { ties } = this.batch;
    const tied: TiedRows = { share, count: 0, parts: [], min: Infinity, max: -Infinity };
    const sum = new Adder();
    for (let i = start; i < end; i += 2) {
      const value = this.#values[ties[i]];
      addTimes(sum, share * value, ties[i + 1]);
      tied.count += ties[i + 1];
      tied.min = Math.min(tied.min, value);
      tied.max = Math.max(tied.max, value);
    }
    for (let part; (part = sum.valueOf()); sum.add(-part)) tied.parts.push(part);
    if (end - start > 2 * MANY_LABELS) this.#tied.set(start, tied);
    return tied;
  }
}
