import type { Examples } from '../examples/examples.js';
import { Averager } from './averager.js';
import type { Loss, TaskDescriptor } from './task.js';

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

export const regression: TaskDescriptor = {
  numeric: true,
  classesOf: () => [],
  voters: (training, options) => new Averager(training, options),
  rankings: ['r2'],
  tuneOptions: [],

  loss: squaredLoss,
};
