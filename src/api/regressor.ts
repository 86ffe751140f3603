/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- The interface has the members that `delegate` defines. */
import type { Picture } from '../features/pictures/plugin.js';
import type { TableRecord } from '../features/table/table.js';
import type { RegressionEvaluation } from '../features/validation/regression-details.js';
import type { RegressionTuneOptions, RegressionTuning } from '../features/validation/tuning.js';
import type { Classification } from '../model/answers.js';
import type { Vector } from '../model/input/read-rows.js';
import { OPTION_NAMES, type KnnOptions } from '../model/options.js';
import type { Input } from '../model/seams.js';
import type { SearchOptions } from '../model/search-options.js';
import { Estimator } from './estimator.js';
import { delegate, LABEL_METHODS, type LabelMethods, type ValidationMethods } from './methods.js';

const NAMES = OPTION_NAMES.filter(
  (name) => !['task', 'classWeights', 'threshold', 'calibrate'].includes(name),
);

export type RegressorOptions = Omit<KnnOptions, 'classWeights' | 'threshold' | 'calibrate'>;

export interface Estimate extends Pick<
  Classification,
  'range' | 'interval' | 'neighbors' | 'tied' | 'warnings'
> {
  /** `null` when no example is within `maxDistance`, or the row is `unknown`. */
  value: number | null;
}

function estimateOf(result: Classification): Estimate {
  const { label, range, interval, neighbors, tied, warnings } = result;
  const value = label as number | null;
  return { value, range, ...(interval && { interval }), neighbors, tied, warnings };
}

export interface KnnRegressor
  extends
    LabelMethods<number>,
    ValidationMethods<RegressionEvaluation, RegressionTuneOptions, RegressionTuning> {}

/** Predicts a number: the weighted mean of the k nearest examples' labels. */
export class KnnRegressor extends Estimator<RegressorOptions> {
  static {
    delegate(this.prototype, LABEL_METHODS, Estimator.sessionOf);
  }

  constructor(options: RegressorOptions = {}) {
    super('regression', NAMES, options);
  }

  /** The value for one row, with the neighbours behind it and the range of their labels. */
  async estimate(
    row: Vector | TableRecord | string | Picture,
    options?: SearchOptions,
  ): Promise<Estimate> {
    return estimateOf(await Estimator.sessionOf(this).classify(row, options));
  }

  /** The result of `estimate` for every row. */
  async estimateAll(rows: Input, options?: SearchOptions): Promise<Estimate[]> {
    return (await Estimator.sessionOf(this).classifyAll(rows, options)).map(estimateOf);
  }
}
