import { checkKeys } from '../errors/check-options.js';
import { knnError } from '../errors/error.js';
import {
  readOption,
  type AnswerOptions,
  type KnnOptions,
  type Settings,
} from '../model/options.js';
import { CALL_RULES, subProgress } from '../tasks/call.js';
import { crossValidate, heldOut, type FoldScorer } from './cross-validation.js';
import type { EvaluateOptions } from './evaluation.js';
import { requireExamples, type Run } from './run.js';
import { VoteCounter } from './vote-counter.js';

const USUAL_GRID = {
  k: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 17, 19, 21, 25, 30],
  metric: ['euclidean', 'manhattan', 'cosine'],
  weights: ['uniform', 'distance'],
  scale: ['none', 'standard', 'minmax'],
} as const;

type Tunable = keyof typeof USUAL_GRID;

const TUNABLE = Object.keys(USUAL_GRID) as Tunable[];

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

function listed<Name extends Tunable>(
  name: Name,
  grid: TuneOptions,
  settings: Settings,
): Settings[Name][] {
  const values: unknown[] = [grid[name] ?? settings[name]].flat();
  if (values.length === 0) {
    throw knnError('invalidOption', { name, value: values, expected: 'values' });
  }
  return [...new Set(values.map((value) => readOption(name, value)))];
}

/** One search per metric and scaling, at the largest k, serves every k and every weighting. */
export async function tune(run: Run, given: TuneOptions): Promise<Tuning> {
  checkKeys(given, [...TUNABLE, 'folds', ...Object.keys(CALL_RULES)]);
  const { model, options } = run;
  const { size } = model.examples;
  const held = heldOut(model, given.folds);
  const usual = TUNABLE.every((name) => (given[name] ?? undefined) === undefined);
  const usableKs = USUAL_GRID.k.filter((k) => k === 1 || k <= size - held);
  const grid = usual ? { ...USUAL_GRID, k: usableKs } : given;
  const ks = listed('k', grid, options).sort((a, b) => a - b);
  const weightings = listed('weights', grid, options);
  const spaces = listed('metric', grid, options).flatMap((metric) =>
    listed('scale', grid, options).map((scale) => ({ metric, scale })),
  );
  const largestK = ks[ks.length - 1];
  requireExamples(model, largestK, held);

  const results: TuningResult[] = [];
  for (const [step, { metric, scale }] of spaces.entries()) {
    const right = weightings.map(() => new Uint32Array(ks.length));
    const scorer: FoldScorer = (training) => {
      const counters = weightings.map(
        (weights) => new VoteCounter(training, { ...options, weights }),
      );
      const { labels } = training.classes;
      return (row, batch, at, self) => {
        const actual = model.examples.labelAt(row);
        counters.forEach((counter, w) => {
          counter.open(batch, at, self);
          for (let i = 0; i < ks.length; i++) {
            if (labels[counter.count(ks[i])] === actual) right[w][i]++;
          }
        });
      };
    };
    const call = subProgress(run.call, step / spaces.length, (step + 1) / spaces.length);
    await crossValidate(
      { ...run, options: { ...options, metric, scale, k: largestK }, call },
      given.folds,
      scorer,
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
