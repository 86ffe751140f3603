import { forEachInBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import { Residuals, type RegressionScores } from '../../model/vote/tallies.js';
import type { Details, Reliability } from './evaluation.js';

interface RegressionDetails {
  /** The RMSE of always predicting the mean label. */
  baseline: number;
  /** One entry per example that was predicted, in order of id. A prediction is NaN where there was no voter. */
  predictions: { ids: Uint32Array; actual: Float64Array; predicted: Float64Array };
}

export interface RegressionEvaluation extends RegressionScores, RegressionDetails, Reliability {}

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
      await forEachInBlocks(rows.length, 8, { signal }, (i) => {
        actual[i] = examples.labelAt(rows[i]) as number;
        predicted[i] = byRow[rows[i]];
        alwaysMean.add(actual[i], null);
      });
      return {
        baseline: alwaysMean.scores().rmse,
        predictions: { ids: await examples.idsAt(rows, signal), actual, predicted },
      };
    },
  };
}
