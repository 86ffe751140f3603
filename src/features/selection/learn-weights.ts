/** `scale: 'learned'`: a curve for each feature, then a weight for each by neighbourhood components analysis. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import type { SelectedParameters } from '../../model/in-force.js';
import { reindexed, type Learned } from '../../model/scaling/learned.js';
import { blendedCurves } from '../training/curves.js';
import { factorsOf, scalerInput } from '../../model/scaling/space.js';
import { TASKS } from '../../model/vote/tasks.js';
import { spaceFor, transformRow } from '../../search/metrics/space.js';
import { identity, type Curves } from '../../search/metrics/transform.js';
import { learnWeights, type Problem } from '../training/feature-weights.js';
import type { LearnerMaker } from './learner.js';
import { lossOf } from './loss.js';
import { SMALL_SAMPLE } from './sample.js';
import { trains } from './split.js';

const FOLD_STEPS = 55;
const FINAL_STEPS = 80;

/** A feature that the folds dropped gets another chance on all rows, from this weight. */
const RESTART = 0.3;

/** The heaviest feature weighs 1, and the power of 3/4 keeps the others from being lost to chance. */
function learnedFrom(
  sample: Examples,
  curves: Curves,
  start: Float64Array,
  weights: Float64Array,
): Learned {
  const most = weights.reduce((a, b) => Math.max(a, b));
  const roots = weights.map((weight, f) => Math.sqrt(most > 0 ? weight / most : start[f]));
  const byFeature = reindexed(
    { ...curves, weight: weights },
    sample.encoding.features.map(({ column }) => column),
  );
  const weight = roots.map((root) => root * Math.sqrt(root));
  // The weights see only numbers, so a text keeps the one that it began with.
  sample.encoding.features.forEach(({ raw }, f) => raw === undefined || (weight[f] = start[f]));
  return { ...byFeature, weight };
}

/** Its results hold for any k, metric and weighting by distance. */
export const weightLearner: LearnerMaker = (_, { examples, split, triedFolds }, options) => {
  const factors = options.featureWeights && factorsOf(examples, options.featureWeights);
  // Per feature: 1, or 0 if the user has turned it off.
  const start = Float64Array.from(examples.encoding.features, (_, f) => Number(factors?.[f] !== 0));
  let opened: Problem & { curves: Curves };

  async function open(signal?: AbortSignal): Promise<typeof opened> {
    const input = await scalerInput({ examples }, signal);
    const [{ corpus, featureOf }, curves] = [input, await blendedCurves(input)];
    const transform = { ...identity(corpus.dimensions), curves };
    const space = spaceFor('euclidean', 2, corpus.dimensions, transform);
    const data = new Float64Array(corpus.count * space.width);
    await forEachInBlocks(corpus.count, 8 * space.width, { signal }, (row) =>
      transformRow(space, corpus, row, data, row * space.width),
    );
    const regression = TASKS[options.task].numeric;
    return { ...lossOf(examples, options), data, featureOf, regression, curves };
  }

  async function train(
    rows: Uint32Array,
    from: Float64Array,
    steps: number,
    call: CallOptions,
  ): Promise<Float64Array> {
    opened ??= await open(call.signal);
    return rows.length > 1 ? learnWeights(opened, rows, from, steps, call) : from;
  }

  const byFold: Float64Array[] = [];
  async function weightsWithout(fold: number, call: CallOptions): Promise<Float64Array> {
    const rows = split.order.filter((row) => trains(split, row, fold));
    return (byFold[fold] ??= await train(rows, start, FOLD_STEPS, call));
  }

  const resultOf = (weights: Float64Array): SelectedParameters => ({
    learned: learnedFrom(examples, opened.curves, start, weights),
  });

  return {
    without: async (fold, call) => resultOf(await weightsWithout(fold, call)),
    async learn(call) {
      const { length } = triedFolds;
      const mean = new Float64Array(start.length);
      for (const [i, fold] of triedFolds.entries()) {
        const step = subProgress(call, (0.5 * i) / length, (0.5 * (i + 1)) / length);
        (await weightsWithout(fold, step)).forEach((weight, f) => (mean[f] += weight / length));
      }
      if (examples.size <= SMALL_SAMPLE) return resultOf(mean);
      const restart = mean.map((weight, f) => start[f] && Math.max(weight, RESTART));
      return resultOf(await train(split.order, restart, FINAL_STEPS, subProgress(call, 0.5, 1)));
    },
  };
};
