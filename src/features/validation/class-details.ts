import { inBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Label } from '../../model/label.js';
import type { ClassScores } from '../../model/vote/tallies.js';
import type { Details, Reliability } from './evaluation.js';
import { validationError } from './messages.js';
import { ProbabilityTally, type ProbabilityScores } from './probability-scores.js';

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

/** Collects which class is taken for which. */
export async function classDetails(
  examples: Examples,
  signal?: AbortSignal,
): Promise<Details<ClassDetails>> {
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
  return {
    add(row, { label: predicted, confidence, shares }) {
      sizes[positionOf.get(examples.labelAt(row))!]++;
      probabilities.add(examples.labelAt(row), shares);
      if (predicted === null) return;
      const [label, column] = [examples.labelAt(row), positionOf.get(predicted)!];
      confusion[positionOf.get(label)!][column]++;
      predictions[column]++;
      if (predicted !== label) {
        mistakes.push({
          id: examples.fields.id[row],
          label,
          predicted,
          confidence,
        });
      }
    },
    result({ threshold = {} }) {
      const perClass = classes.map((label, c) => {
        const precision = ratio(confusion[c][c], predictions[c]);
        const recall = ratio(confusion[c][c], sizes[c]);
        const f1 = ratio(2 * precision * recall, precision + recall);
        return { label, precision, recall, f1, support: sizes[c] };
      });
      mistakes.sort((a, b) => b.confidence - a.confidence || a.id - b.id);
      return {
        ...probabilities.scores(Object.keys(threshold)[0]),
        baseline: Math.max(...sizes) / sizes.reduce((a, b) => a + b),
        classes,
        confusion,
        perClass,
        mistakes,
      };
    },
  };
}
