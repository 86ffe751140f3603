/** Equal rows get one chance from the model in force, so a threshold near that catches all of them or none. */
import { addTo } from '../../base/grouping.js';
import { lowerBound } from '../../base/sorting.js';
import type { CopyIndex } from '../../model/examples/copies.js';
import type { Label } from '../../model/label.js';
import type { Probability } from '../../model/vote/voters.js';

export class Lumps {
  readonly #index: CopyIndex;
  /** By key, the held-out answers of the equal rows. */
  readonly #answers = new Map<number, [actual: Label, shares: Probability[]][]>();

  constructor(index: CopyIndex) {
    this.#index = index;
  }

  add(row: number, actual: Label, shares: Probability[]): void {
    if (this.#index.repeats(row)) addTo(this.#answers, this.#index.keys[row], [actual, shares]);
  }

  /** For each of the ascending thresholds, about how many cases of `label` are in lumps whose held-out chances lie on both sides of it. */
  atStake(label: Label, thresholds: Float64Array): Float64Array {
    const squares = new Float64Array(thresholds.length + 1);
    for (const answers of this.#answers.values()) {
      const { length: cases } = answers.filter(([actual]) => actual === label);
      const chances = Float64Array.from(
        answers,
        ([, shares]) => shares.find((share) => share.label === label)?.probability ?? 0,
      ).sort();
      squares[lowerBound(thresholds, chances[0])] += cases * (cases - 1);
      squares[lowerBound(thresholds, chances.at(-1)!) + 1] -= cases * (cases - 1);
    }
    let sum = 0;
    return squares.map((change) => Math.sqrt((sum += change)));
  }
}
