import { knnError } from '../errors/error.js';
import {
  readOptions,
  type AnswerOptions,
  type KnnOptions,
  type Settings,
} from '../model/options.js';
import type { Label } from '../table/label.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import {
  crossValidate,
  heldOut,
  type FoldScorer,
  type CrossValidation,
} from './cross-validation.js';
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

type Tunable = 'k' | 'metric' | 'weights' | 'scale';

/** An option that is not listed keeps its present value. With none listed, a usual grid is tried. */
export type TuneOptions = EvaluateOptions & {
  [Name in Tunable]?: NonNullable<KnnOptions[Name]> | readonly NonNullable<KnnOptions[Name]>[];
};

export interface TuningResult {
  options: Pick<AnswerOptions, Tunable>;
  accuracy: number;
}

export interface Tuning {
  best: TuningResult;
  /** Best first. Equal scores keep the order of the grid. */
  results: TuningResult[];
}

/** Its confusion matrix has 25 million cells. More classes suggest a label that is a measurement. */
const MAX_CLASSES = 5000;

const USUAL_GRID = {
  k: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 17, 19, 21, 25, 30],
  metric: ['euclidean', 'manhattan', 'cosine'],
  weights: ['uniform', 'distance'],
  scale: ['none', 'standard', 'minmax'],
} as const;

function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

function sum(values: number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

export async function evaluate(
  validation: CrossValidation,
  settings: Settings,
  call: CallOptions,
): Promise<Evaluation> {
  const { examples } = validation.model;
  validation.model.require(0);
  validation.model.require(settings.k, heldOut(validation));
  const classes = [...examples.classes.labels];
  if (classes.length > MAX_CLASSES) {
    throw knnError('confusionTooLarge', { classes: classes.length, limit: MAX_CLASSES });
  }
  const positionOf = new Map(classes.map((label, position) => [label, position]));
  const confusion = classes.map(() => new Array<number>(classes.length).fill(0));
  const support = classes.map(() => 0);
  const scorer: FoldScorer = (training) => {
    const counter = new VoteCounter(training, settings);
    const positions = training.classes.labels.map((label) => positionOf.get(label)!);
    return (row, found, at) => {
      const actual = examples.classes.ofGroup[examples.corpus.groups[row]];
      const winner = counter.open(found, at).count(settings.k);
      support[actual]++;
      if (winner !== NO_WINNER) confusion[actual][positions[winner]]++;
    };
  };
  await crossValidate(validation, settings, scorer, call);

  const perClass = classes.map((label, c) => {
    const precision = ratio(confusion[c][c], sum(confusion.map((row) => row[c])));
    const recall = ratio(confusion[c][c], support[c]);
    return {
      label,
      precision,
      recall,
      f1: ratio(2 * precision * recall, precision + recall),
      support: support[c],
    };
  });
  const accuracy = sum(confusion.map((row, c) => row[c])) / examples.size;
  return {
    accuracy,
    classes,
    confusion,
    perClass,
    unanswered: examples.size - sum(confusion.map(sum)),
  };
}

function listed<Name extends Tunable>(
  name: Name,
  grid: TuneOptions,
  settings: Settings,
): Settings[Name][] {
  const values: unknown[] = [grid[name] ?? settings[name]].flat();
  if (values.length === 0) {
    throw knnError('invalidOption', { name, value: values, expected: 'values' });
  }
  return [
    ...new Set(
      values.map((value) => readOptions({ [name]: value ?? NaN })[name] as Settings[Name]),
    ),
  ];
}

/** One search per metric and scaling, at the largest k, serves every k and every weighting. */
export async function tune(
  validation: CrossValidation,
  settings: Settings,
  options: TuneOptions,
  call: CallOptions,
): Promise<Tuning> {
  const { model } = validation;
  model.require(0);
  const { size } = model.examples;
  const usual = (options.k ?? options.metric ?? options.weights ?? options.scale) === undefined;
  const usableKs = USUAL_GRID.k.filter((k) => k === 1 || k <= size - heldOut(validation));
  const grid = usual ? { ...USUAL_GRID, k: usableKs } : options;
  const ks = listed('k', grid, settings).sort((a, b) => a - b);
  const weightings = listed('weights', grid, settings);
  const spaces = listed('metric', grid, settings).flatMap((metric) =>
    listed('scale', grid, settings).map((scale) => ({ metric, scale })),
  );
  model.require(ks[ks.length - 1], heldOut(validation));

  const results: TuningResult[] = [];
  for (const [step, { metric, scale }] of spaces.entries()) {
    const right = weightings.map(() => new Uint32Array(ks.length));
    const scorer: FoldScorer = (training) => {
      const counters = weightings.map(
        (weights) => new VoteCounter(training, { ...settings, weights }),
      );
      const positionOf = new Map(
        training.classes.labels.map((label, position) => [label, position]),
      );
      return (row, found, at) => {
        const actual = positionOf.get(model.examples.labelAt(row));
        counters.forEach((counter, w) => {
          counter.open(found, at);
          for (let i = 0; i < ks.length; i++) if (counter.count(ks[i]) === actual) right[w][i]++;
        });
      };
    };
    const part = subProgress(call, step / spaces.length, (step + 1) / spaces.length);
    await crossValidate(
      validation,
      { ...settings, metric, scale, k: ks[ks.length - 1] },
      scorer,
      part,
    );
    weightings.forEach((weights, w) => {
      ks.forEach((k, i) =>
        results.push({ options: { k, metric, weights, scale }, accuracy: right[w][i] / size }),
      );
    });
  }
  results.sort((a, b) => b.accuracy - a.accuracy);
  return { best: results[0], results };
}
