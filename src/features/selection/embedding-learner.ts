/** Learns the embedding of one version of the examples, and scores it on rows that did not train it. */
import { subProgress, type CallOptions } from '../../base/call.js';
import type { Examples } from '../../model/examples/examples.js';
import type { InForce } from '../../model/options.js';
import { extendedSampleOf } from './sample.js';
import type { Outcome, Trial } from './trial.js';
import { factorsOf } from '../../model/scaling/space.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Embedding } from '../embedding/embedding.js';
import { Trainer } from '../embedding/trainer.js';

/** A fold holds out at most this share of the trial's sample. */
const HELD_OUT = 1 / 4;

/** The last fold's map goes on to all rows, for this share of a training. */
const FINAL_EFFORT = 0.5;

export class EmbeddingLearner {
  readonly #trainer: Trainer;
  readonly #rows: Uint32Array;
  /** Per fold, the trial's queries that it holds out. */
  readonly folds: Uint32Array[];
  /** Whether the trainer has the last fold's map. */
  #ready = false;

  private constructor(trainer: Trainer, size: number, { queries, sample }: Trial) {
    const count = Math.ceil(queries.length / (HELD_OUT * sample.size) - 0.5);
    this.#trainer = trainer;
    this.#rows = new Uint32Array(size).map((_, row) => row);
    this.folds = Array.from({ length: Math.max(1, count) }, (_, fold) =>
      queries.filter((_, i) => i % count === fold),
    );
  }

  /** It trains on the trial's sample, and on more of the examples. */
  static async of(
    examples: Examples,
    trial: Trial,
    options: InForce,
    call: CallOptions,
  ): Promise<EmbeddingLearner> {
    const sample = await extendedSampleOf(examples, trial.sample, call.signal);
    const task = TASKS[options.task];
    const labels = { ...task.loss(sample, options), regression: task.numeric };
    const factors = factorsOf(sample, options.featureWeights ?? {});
    return new EmbeddingLearner(
      await Trainer.of(sample, labels, factors, call),
      sample.size,
      trial,
    );
  }

  /** Fills in `outcomes` with no leakage: a fold's rows neither train its map nor vote. */
  async crossValidate(trial: Trial, outcomes: Outcome[], call: CallOptions): Promise<void> {
    const count = this.folds.length;
    for (const [fold, heldOut] of this.folds.entries()) {
      await this.#trainWithout(heldOut, subProgress(call, fold / count, (fold + 1) / count));
      const points = await this.#trainer.points(trial.sample.size, call.signal);
      await trial.runHeldOut(points, heldOut, outcomes, call.signal);
    }
    this.#ready = true;
  }

  /** The result is the same whether or not it was scored first. */
  async learn(call: CallOptions): Promise<Embedding> {
    const share = this.#ready ? 0 : 1 / (1 + FINAL_EFFORT);
    if (!this.#ready) await this.#trainWithout(this.folds.at(-1)!, subProgress(call, 0, share));
    this.#ready = false;
    await this.#trainer.train(this.#rows, FINAL_EFFORT, subProgress(call, share, 1));
    return this.#trainer.embedding(call.signal);
  }

  async #trainWithout(heldOut: Uint32Array, call: CallOptions): Promise<void> {
    const left = new Set(heldOut);
    await this.#trainer.reset(call.signal);
    await this.#trainer.train(
      this.#rows.filter((row) => !left.has(row)),
      1,
      call,
    );
  }
}
