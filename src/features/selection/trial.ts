/** Finds how wrong held-out predictions are, for every k in one pass, and whether some are clearly better than others. */
import type { CallOptions } from '../../base/call.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import type { Model } from '../../model/model.js';
import type { InForce } from '../../model/options.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { TASKS } from '../../model/vote/tasks.js';
import { forEachHeldOut, searchHeldOut, type HeldOut, type Holding } from './held-out.js';
import { lossOf, type Loss } from './loss.js';
import type { Split } from './split.js';

/** A model, with the rows that are to be predicted. */
export interface Tried extends Pick<Model, 'examples' | 'selection'> {
  split: Split;
  queries: Uint32Array;
}

/** How one k did. The arrays are by row, and only those of the queries count. */
export interface Outcome {
  k: number;
  errors: Float64Array;
  /** The error with the task's tie-break. */
  losses: Float64Array;
}

export class Trial {
  readonly options: InForce;
  readonly loss: Loss;
  readonly #tried: Tried;

  constructor(tried: Tried, options: InForce) {
    this.options = options;
    this.loss = lossOf(tried.examples, options);
    this.#tried = tried;
  }

  /** The values of k must ascend. Without `holding`, the rows are held out as the model's own are. */
  async run(scale: Scale, ks: number[], call: CallOptions, holding?: Holding): Promise<Outcome[]> {
    const [{ loss }, { examples, selection, queries }] = [this, this.#tried];
    const outcomes = ks.map((k) => ({
      k,
      errors: new Float64Array(examples.cells.count),
      losses: new Float64Array(examples.cells.count),
    }));
    // A threshold changes no probability, so it must not decide a trial.
    const options = { ...this.options, scale, threshold: undefined, backend: 'auto' as const };
    const voters = TASKS[options.task].voters(await trainingSetOf(examples, call.signal), options);
    const score = (part: HeldOut): Promise<void> =>
      searchHeldOut(part, ks.at(-1)!, (row, ...found) => {
        voters.open(...found);
        for (const { k, errors, losses } of outcomes) {
          errors[row] = loss.error(row, voters.predict(Math.min(k, part.available)));
          losses[row] = errors[row] + (loss.tieBreak?.(row, voters) ?? 0);
        }
      });
    const run = { model: { examples, selection }, options, requested: options, call };
    await forEachHeldOut(run, queries, score, holding);
    return outcomes;
  }

  /** How many independent cases the queries are. */
  get units(): number {
    const { queries, split } = this.#tried;
    return new Set(queries.map((row) => split.unitOf[row])).size;
  }

  /** Over the queries, with each weighed by its class. */
  mean(values: Float64Array): number {
    let [sum, total] = [0, 0];
    for (const row of this.#tried.queries) {
      sum += this.loss.rowWeights[row] * values[row];
      total += this.loss.rowWeights[row];
    }
    return sum / total || 0;
  }

  /** By how many standard errors the values in `ours` are below `theirs` for the same queries: a paired test. A unit's rows err together. */
  lead(ours: Float64Array, theirs: Float64Array): number {
    const { queries, split } = this.#tried;
    const gains = new Map<number, number>();
    for (const row of queries) {
      const gain = this.loss.rowWeights[row] * (theirs[row] - ours[row]);
      gains.set(split.unitOf[row], (gains.get(split.unitOf[row]) ?? 0) + gain);
    }
    let [sum, squares] = [0, 0];
    for (const gain of gains.values()) {
      sum += gain;
      squares += gain * gain;
    }
    return sum / Math.sqrt(squares) || 0;
  }
}
