import { checkKeys } from '../errors/check-options.js';
import { knnError } from '../errors/error.js';
import type { Label } from '../table/label.js';
import { CALL_RULES } from '../tasks/call.js';
import { inBlocks } from '../tasks/scheduling.js';
import { crossValidate, heldOut, type FoldScorer } from './cross-validation.js';
import { requireExamples, type Run } from './run.js';
import { VoteCounter, NO_WINNER } from './vote-counter.js';

export interface EvaluateOptions {
  /** The number of stratified folds. Without it, each example is left out in turn. */
  folds?: number;
}

export interface Evaluation {
  accuracy: number;
  classes: Label[];
  /** Counts, as `confusion[actual][predicted]`. */
  confusion: number[][];
  perClass: { label: Label; precision: number; recall: number; f1: number; support: number }[];
  /** Examples with no voter within `maxDistance`. They count as wrong, and are in no column. */
  unanswered: number;
}

/** Its confusion matrix has 25 million cells. More classes suggest a label that is a measurement. */
const MAX_CONFUSED_CLASSES = 5000;

function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

function sum(values: number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

export async function evaluate(run: Run, given: EvaluateOptions): Promise<Evaluation> {
  checkKeys(given, ['folds', ...Object.keys(CALL_RULES)]);
  const { model, options, call } = run;
  const { examples } = model;
  requireExamples(model, options.k, heldOut(model, given.folds));
  const classes = [...examples.classes.labels];
  if (classes.length > MAX_CONFUSED_CLASSES) {
    throw knnError('confusionTooLarge', { classes: classes.length, limit: MAX_CONFUSED_CLASSES });
  }
  const zeros = (): number[] => new Array<number>(classes.length).fill(0);
  const confusion: number[][] = [];
  await inBlocks(classes.length, classes.length, { signal: call.signal }, (_, end) => {
    while (confusion.length < end) confusion.push(zeros());
  });
  const [support, predictions] = [zeros(), zeros()];
  const positionOf = new Map(classes.map((label, position) => [label, position]));
  const scorer: FoldScorer = (training) => {
    const counter = new VoteCounter(training, options);
    const positions = training.classes.labels.map((label) => positionOf.get(label)!);
    return (row, batch, at, self) => {
      const actual = examples.classes.ofGroup[examples.corpus.groups[row]];
      const winner = counter.open(batch, at, self).count(options.k);
      support[actual]++;
      if (winner === NO_WINNER) return;
      confusion[actual][positions[winner]]++;
      predictions[positions[winner]]++;
    };
  };
  await crossValidate(run, given.folds, scorer);

  const perClass = classes.map((label, c) => {
    const precision = ratio(confusion[c][c], predictions[c]);
    const recall = ratio(confusion[c][c], support[c]);
    const f1 = ratio(2 * precision * recall, precision + recall);
    return { label, precision, recall, f1, support: support[c] };
  });
  const accuracy = sum(confusion.map((row, c) => row[c])) / examples.size;
  return { accuracy, classes, confusion, perClass, unanswered: examples.size - sum(predictions) };
}
