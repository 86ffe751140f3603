import type { Input } from '../model/encode.js';
import type { Vector } from '../model/input.js';
import type { KnnOptions } from '../model/options.js';
import type { TableRecord } from '../table/table.js';
import { readCall, type CallOptions } from '../tasks/call.js';
import type { Classification } from './answers.js';
import { Estimator } from './estimator.js';
import { classify, classifyAll } from './prediction.js';
import { scoped, type SearchOptions } from './scope.js';
import type { EvaluateOptions } from './validation/folds.js';
import type { RegressionEvaluation } from './validation/regression-scores.js';
import type { RegressionTuneOptions, RegressionTuning } from './validation/tuning.js';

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
      (await import('./validation/evaluation.js')).evaluateRegression(run, options),
    );
  }

  /** Cross-validates every combination of the listed values. It applies nothing. */
  async tune(
    options: RegressionTuneOptions & CallOptions = {},
    call?: CallOptions,
  ): Promise<RegressionTuning> {
    return this.run(readCall(call, options), async (run) =>
      (await import('./validation/tuning.js')).tuneRegression(run, options),
    );
  }
}
