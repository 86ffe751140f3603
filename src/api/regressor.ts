import type { Input } from '../dataset/read-input.js';
import type { Vector } from '../dataset/read-rows.js';
import type { KnnOptions } from '../learn/options.js';
import type { TableRecord } from '../table/table.js';
import { readCall, type CallOptions } from '../core/call.js';
import type { Classification } from '../learn/answers.js';
import { Estimator } from './estimator.js';
import { classify, classifyAll } from '../learn/prediction.js';
import { scoped, type SearchOptions } from './search-options.js';
import type { EvaluateOptions } from '../learn/validation/folds.js';
import type { RegressionEvaluation } from '../learn/regression/scores.js';
import type { RegressionTuneOptions, RegressionTuning } from '../learn/validation/tuning.js';

export type RegressorOptions = Omit<KnnOptions, 'classWeights'>;

export interface Estimate extends Pick<
  Classification,
  'range' | 'neighbors' | 'tied' | 'warnings'
> {
  /** `null` when no example is within `maxDistance`. */
  value: number | null;
}

function estimateOf({ label, range, neighbors, tied, warnings }: Classification): Estimate {
  return { value: label as number | null, range, neighbors, tied, warnings };
}

/** Predicts a number: the weighted mean of the k nearest examples' labels. */
export class KnnRegressor extends Estimator<number, RegressorOptions> {
  constructor(options: RegressorOptions = {}) {
    super('regression', options);
  }

  /** The value for one row, with the neighbours behind it and the range of their labels. */
  async estimate(row: Vector | TableRecord, options?: SearchOptions): Promise<Estimate> {
    return estimateOf((await this.run(...scoped(options, (run) => classify(run, row)))).result);
  }

  /** The result of `estimate` for every row. */
  async estimateAll(rows: Input, options?: SearchOptions): Promise<Estimate[]> {
    return (await this.run(...scoped(options, (run) => classifyAll(run, rows)))).map(estimateOf);
  }

  /** Cross-validates the present options on the examples. */
  async evaluate(
    options: EvaluateOptions & CallOptions = {},
    call?: CallOptions,
  ): Promise<RegressionEvaluation> {
    return this.run(readCall(call, options), async (run) =>
      (await import('../learn/validation/evaluation.js')).evaluateRegression(run, options),
    );
  }

  /** Cross-validates every combination of the listed values. It applies nothing. */
  async tune(
    options: RegressionTuneOptions & CallOptions = {},
    call?: CallOptions,
  ): Promise<RegressionTuning> {
    return this.run(readCall(call, options), async (run) =>
      (await import('../learn/validation/tuning.js')).tuneRegression(run, options),
    );
  }
}
