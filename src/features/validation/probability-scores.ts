/** The scores of held-out probabilities, as scikit-learn defines them. */
import type { Label } from '../../model/label.js';
import { logarithm } from '../../base/power.js';
import type { Probability } from '../../model/vote/voters.js';

/** What a threshold on one class's probability would have done. */
export interface RocPoint {
  threshold: number;
  /** How many rows of the class reach it, and how many of the others. */
  caught: number;
  falseAlarms: number;
}

export interface ProbabilityScores {
  /** The mean over the classes of the area under the ROC curve, one against the rest. `null` with one class. */
  auc: number | null;
  logLoss: number;
  /** For two classes: the curve of the rarer one, or of the one that `threshold` names, by falling threshold. */
  roc?: { label: Label; positives: number; negatives: number; points: RocPoint[] };
}

export class ProbabilityTally {
  /** Per class: its rows, and by each probability above 0, how many of them and of the others got it. */
  readonly #classes = new Map<
    Label,
    { size: number; counts: Map<number, [own: number, others: number]> }
  >();
  #size = 0;

  constructor(classes: readonly Label[]) {
    for (const label of classes) this.#classes.set(label, { size: 0, counts: new Map() });
  }

  /** `shares` has the probabilities that are above 0. */
  add(actual: Label, shares: readonly Probability[]): void {
    this.#size++;
    this.#classes.get(actual)!.size++;
    for (const { label, probability } of shares) {
      const { counts } = this.#classes.get(label)!;
      const pair = counts.get(probability) ?? counts.set(probability, [0, 0]).get(probability)!;
      pair[Number(label !== actual)]++;
    }
  }

  scores(named?: string): ProbabilityScores {
    const curves = [...this.#classes].map(([label, { size, counts }]) => {
      const sums = { caught: 0, falseAlarms: 0 };
      const points = [...counts]
        .sort(([a], [b]) => b - a)
        .map(([threshold, [own, others]]) => ({
          threshold,
          caught: (sums.caught += own),
          falseAlarms: (sums.falseAlarms += others),
        }));
      const negatives = this.#size - size;
      points.push({ threshold: 0, caught: size, falseAlarms: negatives });
      return { label, positives: size, negatives, points };
    });
    let loss = 0;
    const areas = curves.flatMap(({ positives, negatives, points }) => {
      let area = 0;
      points.forEach(({ threshold, caught, falseAlarms }, i) => {
        const before = points[i - 1] ?? { caught: 0, falseAlarms: 0 };
        area += ((falseAlarms - before.falseAlarms) * (caught + before.caught)) / 2;
        loss -=
          (caught - before.caught) *
          logarithm(Math.min(1 - Number.EPSILON, Math.max(Number.EPSILON, threshold)));
      });
      return positives * negatives > 0 ? area / (positives * negatives) : [];
    });
    const roc =
      curves.find(({ label }) => String(label) === named) ??
      curves.toSorted((a, b) => b.positives - a.positives)[1];
    return {
      auc: areas.length > 0 ? areas.reduce((a, b) => a + b) / areas.length : null,
      logLoss: loss / this.#size,
      ...(curves.length === 2 && { roc }),
    };
  }
}
