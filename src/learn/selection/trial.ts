/** Leave-one-out on a sample, for every k in one pass. */
import type { CallOptions } from '../../core/call.js';
import { spread } from '../../core/sampling.js';
import type { Examples } from '../../dataset/examples.js';
import { trainingSetOf } from '../../dataset/training-set.js';
import { spaceFor } from '../../metrics/space.js';
import type { Transform } from '../../transforms/transform.js';
import type { InForce } from '../options.js';
import type { Loss } from '../task.js';
import { TASKS } from '../tasks.js';
import { scanSample } from './scan-sample.js';

const MAX_QUERIES = 1000;

/** How one k did. The arrays are by row, and only those of the queries count. */
export interface Outcome {
  k: number;
  errors: Float64Array;
  /** The error with the task's tie-break. */
  losses: Float64Array;
}

export class Trial {
  readonly sample: Examples;
  readonly options: InForce;
  readonly loss: Loss;
  /** The rows that are predicted. */
  readonly queries: Uint32Array;

  constructor(sample: Examples, options: InForce, maxQueries = MAX_QUERIES) {
    this.sample = sample;
    this.options = options;
    this.loss = TASKS[options.task].loss(sample, options);
    this.queries = spread(
      Uint32Array.from(this.loss.targets.keys()),
      Math.min(sample.size, maxQueries),
    );
  }

  outcomes(ks: number[]): Outcome[] {
    const { size } = this.sample;
    return ks.map((k) => ({ k, errors: new Float64Array(size), losses: new Float64Array(size) }));
  }

  /** Fills in the outcomes, whose k must ascend, for some queries. */
  async run(
    transform: Transform | undefined,
    outcomes: Outcome[],
    call: CallOptions,
    rows = this.queries,
  ): Promise<void> {
    const { sample, options, loss } = this;
    const training = await trainingSetOf(sample, call.signal);
    const voters = TASKS[options.task].voters(training, options);
    const space = spaceFor(options.metric, options.p, sample.dimensions, transform);
    const request = { space, k: outcomes.at(-1)!.k + 1, countTies: options.ties === 'include' };
    await scanSample(training.corpus, rows, request, call, (batch, leftOut) => {
      const { row } = leftOut;
      voters.open(batch, 0, leftOut);
      for (const { k, errors, losses } of outcomes) {
        errors[row] = loss.error(row, voters.predict(k));
        losses[row] = errors[row] + (loss.tieBreak?.(row, voters) ?? 0);
      }
    });
  }

  /** Over the queries, with each weighed by its class. */
  mean(values: Float64Array): number {
    let [sum, total] = [0, 0];
    for (const row of this.queries) {
      sum += this.loss.rowWeights[row] * values[row];
      total += this.loss.rowWeights[row];
    }
    return sum / total || 0;
  }

  /** By how many standard errors the values in `ours` are below `theirs` for the same queries: a paired test. */
  lead(ours: Float64Array, theirs: Float64Array): number {
    let [sum, squares] = [0, 0];
    for (const row of this.queries) {
      const gain = this.loss.rowWeights[row] * (theirs[row] - ours[row]);
      sum += gain;
      squares += gain * gain;
    }
    return sum / Math.sqrt(squares) || 0;
  }

  score(errors: Float64Array): number {
    return this.loss.score(this.mean(errors), this.mean(this.loss.baseline));
  }
}
