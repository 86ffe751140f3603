import { logarithm } from '../../base/power.js';
import { inBlocks } from '../../base/scheduling.js';
import { copyIndexOf } from '../../model/examples/copies.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import type { ClassScores } from '../../model/vote/tallies.js';
import type { Probability } from '../../model/vote/voters.js';
import { Lumps } from '../doubt/lumps.js';
import type { Reliability } from './evaluation.js';
import type { Observation } from './fold.js';
import { validationError } from './messages.js';
import { marginOfShare, type Scoring } from './scoring.js';

/** What a threshold on one class's probability would have done. */
export interface RocPoint {
  threshold: number;
  /** How many rows of the class reach it, and how many of the others. */
  caught: number;
  falseAlarms: number;
  /** How far the share of new cases that it catches may be from the share here, either way. */
  margin: number;
}

export interface ProbabilityScores {
  /** The mean over the classes of the area under the ROC curve, one against the rest. `null` with one class. */
  auc: number | null;
  logLoss: number;
  /** For two classes: the curve of the rarer one, or of the one that `threshold` names, by falling threshold. */
  roc?: { label: Label; positives: number; negatives: number; points: RocPoint[] };
}

/** The scores of held-out probabilities, as scikit-learn defines them. */
class ProbabilityTally {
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

  /** `unitsOf` counts the independent cases of a class. Only two classes have `lumps`. */
  scores(unitsOf: (label: Label) => number, lumps?: Lumps, named?: string): ProbabilityScores {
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
    const auc = areas.length > 0 ? areas.reduce((a, b) => a + b) / areas.length : null;
    const scores = { auc, logLoss: loss / this.#size };
    if (!lumps) return scores;
    const units = unitsOf(roc.label);
    const atStake = lumps.atStake(
      roc.label,
      Float64Array.from(roc.points, ({ threshold }) => threshold).reverse(),
    );
    const points = roc.points.map((point, i) => ({
      ...point,
      margin:
        marginOfShare(point.caught / roc.positives || 0, units) +
        (atStake[roc.points.length - 1 - i] / roc.positives || 0),
    }));
    return { ...scores, roc: { ...roc, points } };
  }
}

export interface Mistake {
  id: number;
  label: Label;
  predicted: Label;
  confidence: number;
}

/** An example with no voter counts as wrong, and is in no column. */
interface ClassDetails extends ProbabilityScores {
  /** The accuracy of always naming the commonest class. */
  baseline: number;
  classes: Label[];
  /** Counts, as `confusion[actual][predicted]`. */
  confusion: number[][];
  perClass: { label: Label; precision: number; recall: number; f1: number; support: number }[];
  /** Most confident first. The first are the likeliest to be mislabelled. */
  mistakes: Mistake[];
}

export interface Evaluation extends ClassScores, ClassDetails, Reliability {}

/** Its confusion matrix has 25 million cells. More classes suggest a label that is a measurement. */
const MAX_CONFUSED_CLASSES = 5000;

function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

interface Collector {
  add(row: number, seen: Observation): void;
  listMistake(row: number, seen: Observation): void;
  result(options: InForce, scoring: Scoring): ClassDetails;
}

/** Collects which class is taken for which. */
export async function classDetails(examples: Examples, signal?: AbortSignal): Promise<Collector> {
  const classes = [...examples.classes.labels];
  if (classes.length > MAX_CONFUSED_CLASSES) {
    throw validationError('confusionTooLarge', {
      classes: classes.length,
      limit: MAX_CONFUSED_CLASSES,
    });
  }
  const confusion: number[][] = [];
  await inBlocks(classes.length, classes.length, { signal }, (_, end) => {
    while (confusion.length < end) confusion.push(new Array<number>(classes.length).fill(0));
  });
  const positionOf = new Map(classes.map((label, position) => [label, position]));
  const predictions = new Uint32Array(classes.length);
  const mistakes: Mistake[] = [];
  const sizes = new Uint32Array(classes.length);
  const probabilities = new ProbabilityTally(classes);
  const lumps = classes.length === 2 ? new Lumps(await copyIndexOf(examples, signal)) : undefined;
  return {
    add(row, { label: predicted, shares }) {
      const label = examples.labelAt(row);
      const position = positionOf.get(label)!;
      sizes[position]++;
      probabilities.add(label, shares);
      lumps?.add(row, label, shares);
      if (predicted === null) return;
      const column = positionOf.get(predicted)!;
      confusion[position][column]++;
      predictions[column]++;
    },
    listMistake(row, { label: predicted, confidence }) {
      const label = examples.labelAt(row);
      if (predicted !== null && predicted !== label) {
        mistakes.push({ id: examples.fields.id[row], label, predicted, confidence });
      }
    },
    result({ threshold = {} }, scoring) {
      const perClass = classes.map((label, c) => {
        const precision = ratio(confusion[c][c], predictions[c]);
        const recall = ratio(confusion[c][c], sizes[c]);
        const f1 = ratio(2 * precision * recall, precision + recall);
        return { label, precision, recall, f1, support: sizes[c] };
      });
      mistakes.sort((a, b) => b.confidence - a.confidence || a.id - b.id);
      return {
        ...probabilities.scores(
          (label) => scoring.units(label).length,
          lumps,
          Object.keys(threshold)[0],
        ),
        baseline: Math.max(...sizes) / sizes.reduce((a, b) => a + b),
        classes,
        confusion,
        perClass,
        mistakes,
      };
    },
  };
}
