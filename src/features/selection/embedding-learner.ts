/** `scale: 'embedding'`: trains a map without each fold, and goes on from the last of them to all rows. */
import { subProgress, type CallOptions } from '../../base/call.js';
import type { SelectedParameters } from '../../model/in-force.js';
import { factorsOf } from '../../model/scaling/space.js';
import { TASKS } from '../../model/vote/tasks.js';
import { Trainer } from '../embedding/trainer.js';
import type { LearnerMaker } from './learner.js';
import { lossOf } from './loss.js';
import { sampleOf, usualSize, type Sizing } from './sample.js';
import { trains, type Split } from './split.js';

/** An embedding trains on up to this many rows, numbers and characters. */
const MAX_TRAINED = { rows: 30_000, numbers: 1 << 22, characters: 1 << 23 };

/** It is never fewer than a trial has. */
export const trainedSize: Sizing = (numbers, vector, characters) =>
  Math.max(
    usualSize(numbers, vector, characters),
    Math.min(
      MAX_TRAINED.rows,
      MAX_TRAINED.numbers / (numbers + vector / 4),
      MAX_TRAINED.characters / characters,
    ),
  );

export const embeddingLearner: LearnerMaker = (examples, sample, options) => {
  let opened: [Trainer, Split] | undefined;
  /** The fold that the trainer's map is without. */
  let present: number | undefined;

  async function open(call: CallOptions): Promise<[Trainer, Split]> {
    const { examples: own, split } = await sampleOf(
      examples,
      options.task,
      call.signal,
      trainedSize,
    );
    const labels = { ...lossOf(own, options), regression: TASKS[options.task].numeric };
    const factors = factorsOf(own, options.featureWeights ?? {});
    return [await Trainer.of(own, labels, factors, call), split];
  }

  async function without(fold: number, call: CallOptions): Promise<SelectedParameters> {
    const [trainer, split] = (opened ??= await open(subProgress(call, 0, 0.2)));
    const rows = split.order.filter((row) => trains(split, row, fold));
    present = undefined;
    await trainer.reset(call.signal);
    await trainer.train(rows.length > 0 ? rows : split.order, false, subProgress(call, 0.2, 1));
    present = fold;
    return { embedding: await trainer.embedding(call.signal) };
  }

  return {
    without,
    async learn(call) {
      const last = sample.triedFolds.at(-1)!;
      const share = present === last ? 0 : 0.5;
      if (share > 0) await without(last, subProgress(call, 0, share));
      const [trainer, { order }] = opened!;
      present = undefined;
      await trainer.train(order, true, subProgress(call, share, 1));
      return { embedding: await trainer.embedding(call.signal) };
    },
  };
};
