import { Averager } from './averager.js';
import { Residuals } from './residuals.js';
import type { Reliability, Scoring } from '../validation/scores.js';

export interface RegressionScores {
  r2: number;
  rmse: number;
  mae: number;
}

export interface RegressionEvaluation extends RegressionScores, Reliability {
  /** The RMSE of always predicting the mean label. */
  baseline: number;
  /** One entry per example, in order of id. A prediction is NaN where there was no voter. */
  predictions: { ids: Uint32Array; actual: Float64Array; predicted: Float64Array };
}

export const regressionScoring: Scoring<RegressionScores, Averager> = {
  names: ['r2'],
  voters: (training, options) => new Averager(training, options),
  tally(examples) {
    const residuals = new Residuals();
    return {
      add: (row, predicted) =>
        residuals.add(examples.labelAt(row) as number, predicted as number | null),
      scores: () => ({ r2: residuals.r2, rmse: residuals.rmse, mae: residuals.mae }),
    };
  },
};
