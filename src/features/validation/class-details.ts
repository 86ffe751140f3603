import { logarithm } from '../../base/power.js';
import { inBlocks } from '../../base/scheduling.js';
import { copyIndexOf } from '../../model/examples/copies.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Label } from '../../model/label.js';
import type { InForce } from '../../model/options.js';
import type { ClassScores } from '../../model/vote/tallies.js';
import { Lumps } from '../doubt/lumps.js';
import type { Reliability } from './evaluation.js';
import type { Observation } from './fold.js';
import { validationError } from './messages.js';
import { marginOfShare, type Catch, type Scoring } from './scoring.js';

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

/** By each probability above 0 that a class was given, how many of its rows and of the others got it. */
type Given = Map<number, [own: number, others: number]>;

type Point = Omit<RocPoint, 'margin'>;
type Curve = Omit<NonNullable<ProbabilityScores['roc']>, 'points'> & { points: Point[] };

function curveOf({ label, cases }: Catch, negatives: number, given: Given): Curve {
  const sums = { caught: 0, falseAlarms: 0 };
  const points = [...given]
    .sort(([a], [b]) => b - a)
    .map(([threshold, [own, others]]) => ({
      threshold,
      caught: (sums.caught += own),
      falseAlarms: (sums.falseAlarms += others),
    }));
  points.push({ threshold: 0, caught: cases, falseAlarms: negatives });
  return { label, positives: cases, negatives, points };
}

/** The scores of held-out probabilities, as scikit-learn defines them. */
function probabilityScores(curves: Curve[], size: number): ProbabilityScores {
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
  const auc = areas.length > 0 ? areas.reduce((a, b) => a + b) / areas.length : null;
  return { auc, logLoss: loss / size };
}

function withMargins(curve: Curve, scoring: Scoring, lumps: Lumps): ProbabilityScores['roc'] {
  const { label, positives, points } = curve;
  const { length: units } = scoring.units(label);
  const ascending = Float64Array.from(points, ({ threshold }) => threshold).reverse();
  const atStake = lumps.atStake(label, ascending);
  const marginAt = ({ caught }: Point, i: number): number =>
    marginOfShare(caught / positives || 0, units) +
    (atStake[points.length - 1 - i] / positives || 0);
  return { ...curve, points: points.map((point, i) => ({ ...point, margin: marginAt(point, i) })) };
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

interface Collector {
  /** A row that is not `scored` may still be among the mistakes. */
  add(row: number, seen: Observation, scored: boolean): void;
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
  const mistakes: Mistake[] = [];
  const given = classes.map((): Given => new Map());
  const lumps = classes.length === 2 ? new Lumps(await copyIndexOf(examples, signal)) : undefined;
  return {
    add(row, { label: predicted, confidence, shares }, scored) {
      const actual = examples.labelAt(row);
      if (predicted !== null && predicted !== actual) {
        mistakes.push({ id: examples.fields.id[row], label: actual, predicted, confidence });
      }
      if (!scored) return;
      for (const { label, probability } of shares) {
        const counts = given[positionOf.get(label)!];
        const pair = counts.get(probability) ?? counts.set(probability, [0, 0]).get(probability)!;
        pair[Number(label !== actual)]++;
      }
      lumps?.add(row, actual, shares);
      if (predicted !== null) confusion[positionOf.get(actual)!][positionOf.get(predicted)!]++;
    },
    result({ threshold = {} }, scoring) {
      const [catches, size] = [scoring.catches(), scoring.rows.length];
      const perClass = catches.map(({ label, cases, caught, falseAlarms }) => {
        const [precision, recall] = [caught / (caught + falseAlarms) || 0, caught / cases || 0];
        const f1 = (2 * precision * recall) / (precision + recall) || 0;
        return { label, precision, recall, f1, support: cases };
      });
      const curves = catches.map((own, c) => curveOf(own, size - own.cases, given[c]));
      const sought =
        curves.find(({ label }) => Object.hasOwn(threshold, label)) ??
        curves.toSorted((a, b) => b.positives - a.positives)[1];
      mistakes.sort((a, b) => b.confidence - a.confidence || a.id - b.id);
      return {
        ...probabilityScores(curves, size),
        ...(lumps && { roc: withMargins(sought, scoring, lumps) }),
        baseline: Math.max(...catches.map(({ cases }) => cases)) / size,
        classes,
        confusion,
        perClass,
        mistakes,
      };
    },
  };
}
