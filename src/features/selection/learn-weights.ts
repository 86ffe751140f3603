/** `scale: 'learned'`: a curve for each feature, then a weight for each by neighbourhood components analysis. */
import { subProgress, type CallOptions } from '../../base/call.js';
import type { Examples } from '../../model/examples/examples.js';
import type { InForce } from '../../model/options.js';
import { blendedCurves, reindexed, type Learned } from '../../model/scaling/learned.js';
import { factorsOf, scalerInput } from '../../model/scaling/space.js';
import { TASKS } from '../../model/vote/tasks.js';
import { spaceFor } from '../../search/metrics/space.js';
import { identity, type Curves } from '../../search/metrics/transform.js';
import { learnWeights, type Problem } from '../training/feature-weights.js';
import { keptByLearningOptions, sampleOf } from './sample.js';
import { pointsOf } from './scan-sample.js';
import { Trial, type Outcome } from './trial.js';

/** Up to this many rows, the mean of five folds' weights does better than weights that all rows have taught. */
export const SMALL_SAMPLE = 1000;

const FOLD_STEPS = 55;
const FINAL_STEPS = 80;

/** A feature that the folds dropped gets another chance on all rows, from this weight. */
const RESTART = 0.3;

/** What the folds of a sample have taught. */
interface Folds {
  /** By column of the sample. */
  curves: Curves;
  /** Per feature: 1, or 0 if the user has turned it off. */
  start: Float64Array;
  /** Per row of the sample, its fold. */
  foldOf: Uint32Array;
  /** Per fold, the weights that the other folds taught. */
  weights: Float64Array[];
}

async function problemOf(
  { sample, options, loss }: Trial,
  curves: Curves,
  signal?: AbortSignal,
): Promise<Problem> {
  const { corpus, featureOf } = await scalerInput({ examples: sample }, signal);
  const space = spaceFor('euclidean', 2, corpus.dimensions, {
    ...identity(corpus.dimensions),
    curves,
  });
  const { points } = await pointsOf(corpus, space, new Uint32Array(0), signal);
  return {
    data: points,
    featureOf,
    targets: loss.targets,
    rowWeights: loss.rowWeights,
    regression: TASKS[options.task].numeric,
  };
}

async function learnInFolds(trial: Trial, call: CallOptions): Promise<Folds> {
  const { sample, options } = trial;
  const curves = await blendedCurves(await scalerInput({ examples: sample }, call.signal));
  const problem = await problemOf(trial, curves, call.signal);
  const factors = options.featureWeights && factorsOf(sample, options.featureWeights);
  const start = Float64Array.from(sample.encoding.features, (_, f) => Number(factors?.[f] !== 0));
  const rows = await sample.cells.rows(call.signal);
  const count = rows.length <= SMALL_SAMPLE ? 5 : 2;
  const foldOf = rows.map((row) => row % count);
  trial.queries.forEach((row, i) => (foldOf[row] = i % count));
  const weights: Float64Array[] = [];
  for (let fold = 0; fold < count && rows.length > 1; fold++) {
    const training = rows.filter((row) => foldOf[row] !== fold);
    weights.push(
      await learnWeights(
        problem,
        training,
        start,
        FOLD_STEPS,
        subProgress(call, fold / count, (fold + 1) / count),
      ),
    );
  }
  return { curves, start, foldOf, weights };
}

/** The heaviest feature weighs 1, and the power of 3/4 keeps the others from being lost to chance. */
function learnedFrom(sample: Examples, { curves, start }: Folds, weights: Float64Array): Learned {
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

/** Learns from one version of the examples, and keeps the result. It holds for any k, metric and weighting by distance. */
class WeightLearner {
  readonly #examples: Examples;
  readonly #options: InForce;
  #folds?: Folds;
  #learned?: Learned;

  constructor(examples: Examples, options: InForce) {
    this.#examples = examples;
    this.#options = options;
  }

  /** Fills in `outcomes` with no leakage: each fold of the sample is predicted under the weights that the others taught. */
  async crossValidate(trial: Trial, outcomes: Outcome[], call: CallOptions): Promise<void> {
    const { sample, queries } = trial;
    const folds = (this.#folds ??= await learnInFolds(trial, subProgress(call, 0, 0.8)));
    const count = folds.weights.length;
    for (const [fold, weights] of folds.weights.entries()) {
      const learned = learnedFrom(sample, folds, weights);
      const part = subProgress(call, 0.8 + (0.2 * fold) / count, 0.8 + (0.2 * (fold + 1)) / count);
      await trial.run(
        'learned',
        learned,
        outcomes,
        part,
        queries.filter((row) => folds.foldOf[row] === fold),
      );
    }
  }

  /** The weights of the whole sample, which go on from the mean of the folds'. */
  async learn(call: CallOptions, given?: Examples): Promise<Learned> {
    if (this.#learned) return this.#learned;
    const sample = given ?? (await sampleOf(this.#examples, call.signal));
    const trial = new Trial(sample, this.#options);
    const share = this.#folds ? 0 : 0.6;
    const folds = (this.#folds ??= await learnInFolds(trial, subProgress(call, 0, share)));
    let weights: Float64Array = folds.start.map((_, f) =>
      folds.weights.reduce((sum, each) => sum + each[f] / folds.weights.length, 0),
    );
    if (sample.size > SMALL_SAMPLE) {
      const restart = weights.map((weight, f) => folds.start[f] && Math.max(weight, RESTART));
      const problem = await problemOf(trial, folds.curves, call.signal);
      weights = await learnWeights(
        problem,
        await sample.cells.rows(call.signal),
        restart,
        FINAL_STEPS,
        subProgress(call, share, 1),
      );
    }
    return (this.#learned = learnedFrom(sample, folds, weights));
  }
}

export const learnerFor = keptByLearningOptions(
  (examples, options) => new WeightLearner(examples, options),
);
