import { classRemoval } from '../dataset/edits.js';
import type { Input } from '../dataset/read-input.js';
import type { Vector } from '../dataset/read-rows.js';
import type { KnnOptions } from '../learn/options.js';
import type { Label } from '../core/label.js';
import type { TableRecord } from '../table/table.js';
import { readCall, type CallOptions } from '../core/call.js';
import type { Classification } from '../learn/answers.js';
import { Estimator } from './estimator.js';
import { classify, classifyAll, predictProbabilities } from '../learn/prediction.js';
import { scoped, type SearchOptions } from './search-options.js';
import type { Evaluation } from '../learn/classification/scores.js';
import type { EvaluateOptions } from '../learn/validation/folds.js';
import type { TuneOptions, Tuning } from '../learn/validation/tuning.js';

/** An exact k-nearest-neighbour classifier. */
export class KnnClassifier extends Estimator<Label, KnnOptions> {
  constructor(options: KnnOptions = {}) {
    super('classification', options);
  }

  /** Numbers ascending, then strings by code unit. */
  get classes(): Label[] {
    return [...this.model.examples.classes.labels];
  }

  /** Removes every example of a class. */
  async removeClass(label: Label, call?: CallOptions): Promise<void> {
    await this.edit(call, (model, step) => classRemoval(model, label, step));
  }

  /** One array of probabilities per row, in the order of `classes`. */
  async predictProba(rows: Input, options?: SearchOptions): Promise<number[][]> {
    return this.run(...scoped(options, (run) => predictProbabilities(run, rows)));
  }

  /** The label of one row, with the probabilities and neighbours behind it. */
  async classify(row: Vector | TableRecord, options?: SearchOptions): Promise<Classification> {
    return (await this.run(...scoped(options, (run) => classify(run, row)))).result;
  }

  /** The result of `classify` for every row. */
  async classifyAll(rows: Input, options?: SearchOptions): Promise<Classification[]> {
    return this.run(...scoped(options, (run) => classifyAll(run, rows)));
  }

  /** Cross-validates the present options on the examples. */
  async evaluate(
    options: EvaluateOptions & CallOptions = {},
    call?: CallOptions,
  ): Promise<Evaluation> {
    return this.run(readCall(call, options), async (run) =>
      (await import('../learn/validation/evaluation.js')).evaluateClasses(run, options),
    );
  }

  /** Cross-validates every combination of the listed values. It applies nothing. */
  async tune(options: TuneOptions & CallOptions = {}, call?: CallOptions): Promise<Tuning> {
    return this.run(readCall(call, options), async (run) =>
      (await import('../learn/validation/tuning.js')).tuneClasses(run, options),
    );
  }
}
