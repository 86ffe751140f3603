import { inBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Details, Tally } from '../../model/vote/task.js';
import type { Reliability } from './evaluation.js';

export interface RegressionScores {
  r2: number;
  rmse: number;
  mae: number;
}

interface RegressionDetails {
  /** The RMSE of always predicting the mean label. */
  baseline: number;
  /** One entry per example that was predicted, in order of id. A prediction is NaN where there was no voter. */
  predictions: { ids: Uint32Array; actual: Float64Array; predicted: Float64Array };
}

export interface RegressionEvaluation extends RegressionScores, RegressionDetails, Reliability {}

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

export async function regressionDetails(
  examples: Examples,
  signal?: AbortSignal,
): Promise<Details<RegressionDetails>> {
  const byRow = new Float64Array(examples.cells.count).fill(Infinity);
  return {
    add: (row, { label }) => (byRow[row] = (label as number) ?? NaN),
    async result() {
      const rows = await examples.cells.rows(signal, (row) => byRow[row] !== Infinity);
      const [actual, predicted] = [new Float64Array(rows.length), new Float64Array(rows.length)];
      const alwaysMean = new Residuals();
      await inBlocks(rows.length, 8, { signal }, (start, end) => {
        for (let i = start; i < end; i++) {
          actual[i] = examples.labelAt(rows[i]) as number;
          predicted[i] = byRow[rows[i]];
          alwaysMean.add(actual[i], null);
        }
      });
      return {
        baseline: alwaysMean.scores().rmse,
        predictions: { ids: await examples.idsAt(rows, signal), actual, predicted },
      };
    },
  };
}
