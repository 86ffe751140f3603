import type { Examples } from '../examples/examples.js';
import { Averager } from './averager.js';
import type { Loss, Tally, TaskDescriptor } from './task.js';

export interface RegressionScores {
  r2: number;
  rmse: number;
  mae: number;
}

/** How far predictions are off. In every score, a row with no voter counts as if the mean label had been predicted. */
export class Residuals implements Tally<RegressionScores> {
  /** Of the labels, by Welford's method. */
  #count = 0;
  #mean = 0;
  #deviations = 0;
  /** The sums of the answered rows' errors. */
  #squares = 0;
  #sizes = 0;
  readonly #unanswered: number[] = [];

  add(actual: number, predicted: number | null): void {
    const delta = actual - this.#mean;
    this.#mean += delta / ++this.#count;
    this.#deviations += delta * (actual - this.#mean);
    if (predicted === null) return void this.#unanswered.push(actual);
    const error = predicted - actual;
    this.#squares += error * error;
    this.#sizes += Math.abs(error);
  }

  /** Where all labels are equal, R² is 1 or 0, as in scikit-learn. */
  scores(): RegressionScores {
    let [squares, sizes] = [this.#squares, this.#sizes];
    for (const actual of this.#unanswered) {
      squares += (actual - this.#mean) * (actual - this.#mean);
      sizes += Math.abs(actual - this.#mean);
    }
    return {
      r2:
        this.#deviations > 0
          ? 1 - squares / this.#deviations
          : Number(squares === 0 && this.#unanswered.length === 0),
      rmse: Math.sqrt(squares / this.#count),
      mae: sizes / this.#count,
    };
  }
}

/** The squared error of standardised labels. A row with no voter counts as if the mean had been predicted. */
function squaredLoss(examples: Examples): Loss {
  const { size } = examples;
  const values = Float64Array.from({ length: size }, (_, row) => examples.labelAt(row) as number);
  const mean = values.reduce((sum, value) => sum + value) / size;
  const deviation =
    Math.sqrt(values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / size) || 1;
  const targets = values.map((value) => (value - mean) / deviation);
  return {
    targets,
    rowWeights: new Float64Array(size).fill(1),
    baseline: targets.map((target) => target * target),
    measure: 'r2',
    error(row, predicted) {
      const residual = (((predicted as number) ?? mean) - mean) / deviation - targets[row];
      return residual * residual;
    },
    score: (meanError, meanBaseline) => 1 - meanError / (meanBaseline || 1),
  };
}

export const regression: TaskDescriptor<RegressionScores> = {
  numeric: true,
  classesOf: () => [],
  voters: (training, options) => new Averager(training, options),
  rankings: ['r2'],
  tuneOptions: [],
  tally: () => new Residuals(),

  loss: squaredLoss,
};
