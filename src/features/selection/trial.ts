/** Predicts a sample's held-out rows, for every k in one pass. */
import type { CallOptions } from '../../base/call.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import type { InForce } from '../../model/options.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { TASKS } from '../../model/vote/tasks.js';
import { Searcher } from '../../search/searcher.js';
import { forEachHeldOut, searchHeldOut, type HeldOut, type Holding } from './held-out.js';
import { Comparison, lossOf } from './loss.js';
import type { Sample } from './sample.js';

/** How one k did. The arrays are by row, and only those of the queries count. */
export interface Outcome {
  k: number;
  errors: Float64Array;
  /** The error with the task's tie-break. */
  losses: Float64Array;
}

export class Trial extends Comparison {
  readonly sample: Sample;
  readonly options: InForce;

  constructor(sample: Sample, options: InForce) {
    super(lossOf(sample.examples, options), sample.queries, sample.split.unitOf);
    this.sample = sample;
    this.options = options;
  }

  /** The values of k must ascend. */
  async run(
    scale: Scale,
    ks: number[],
    call: CallOptions,
    holding?: Omit<Holding, 'split'>,
  ): Promise<Outcome[]> {
    const { loss, queries } = this;
    const { examples, split } = this.sample;
    const outcomes = ks.map((k) => ({
      k,
      errors: new Float64Array(examples.size),
      losses: new Float64Array(examples.size),
    }));
    const options = { ...this.options, scale, backend: 'auto' as const };
    const voters = TASKS[options.task].voters(await trainingSetOf(examples, call.signal), options);
    const score = (part: HeldOut): Promise<void> =>
      searchHeldOut(part, ks.at(-1)!, (row, ...found) => {
        voters.open(...found);
        for (const { k, errors, losses } of outcomes) {
          errors[row] = loss.error(row, voters.predict(Math.min(k, part.available)));
          losses[row] = errors[row] + (loss.tieBreak?.(row, voters) ?? 0);
        }
      });
    const searcher = Searcher.onThisThread();
    const run = { model: { examples }, options, requested: options, searcher, call };
    await forEachHeldOut(run, queries, score, { ...holding, split }).finally(() =>
      searcher.release(),
    );
    return outcomes;
  }
}
