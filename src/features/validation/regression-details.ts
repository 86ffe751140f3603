import { forEachInBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import { Residuals, type RegressionScores } from '../../model/vote/tallies.js';
import type { Reliability } from './evaluation.js';
import type { Scoring } from './scoring.js';

export interface RegressionEvaluation extends RegressionScores, Reliability {
  /** The RMSE of always predicting the mean label. */
  baseline: number;
  /** One entry per example that was predicted, in order of id. A prediction is NaN where there was no voter. */
  predictions: { ids: Uint32Array; actual: Float64Array; predicted: Float64Array };
}

export async function regressionDetails(
  examples: Examples,
  scoring: Scoring,
  signal?: AbortSignal,
): Promise<Pick<RegressionEvaluation, 'baseline' | 'predictions'>> {
  const byRow = new Float64Array(examples.cells.count).fill(Infinity);
  scoring.rows.forEach((row, i) => (byRow[row] = (scoring.predictions[i] as number) ?? NaN));
  const rows = await examples.cells.rows(signal, (row) => byRow[row] !== Infinity);
  const [actual, predicted] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  const alwaysMean = new Residuals();
  await forEachInBlocks(rows.length, 8, { signal }, (i) => {
    [actual[i], predicted[i]] = [examples.labelAt(rows[i]) as number, byRow[rows[i]]];
    alwaysMean.add(actual[i], null);
  });
  const predictions = { ids: await examples.idsAt(rows, signal), actual, predicted };
  return { baseline: alwaysMean.scores().rmse, predictions };
}
