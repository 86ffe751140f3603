/** `scale: 'learned'`: a curve for each column, and a weight for each feature. */
import type { Learned } from './selection.js';
import { columnWeights, featuresOf } from '../../dataset/features.js';
import type { Contents } from '../model.js';
import type { InForce } from '../options.js';
import { oneHotColumns } from '../../columns/schema.js';
import { rankCurves, type Knots } from '../../transforms/rank.js';
import { followCurve } from '../../transforms/curves.js';
import { identity, spaceFor } from '../../metrics/space.js';
import { subProgress, type CallOptions } from '../../core/call.js';
import { learnWeights, type Problem } from './nca.js';
import { pointsOf } from './scan-sample.js';
import type { Outcome, Trial } from './trial.js';

const CURVE_STEPS = 32;

/** Up to this many rows, the mean of five folds' weights does better than weights that all rows have taught. */
export const SMALL_SAMPLE = 1000;

const FOLD_STEPS = 55;
const FINAL_STEPS = 80;

/** A feature that the folds dropped gets another chance on all rows, from this weight. */
const RESTART = 0.3;

/** The function that standardises what `measure` makes of the values. */
function standardised(
  values: Float64Array,
  measure: (value: number) => number,
): (value: number) => number {
  const measures = values.map(measure);
  const mean = measures.reduce((sum, each) => sum + each) / values.length;
  const squares = measures.reduce((sum, each) => sum + (each - mean) * (each - mean), 0);
  const deviation = Math.sqrt(squares / values.length);
  return (value) => (deviation > 0 ? (measure(value) - mean) / deviation : 0);
}

/**
 * Blends a value with its rank, both standardised: the rank opens up what a long tail squeezes, and the
 * value keeps gaps that mean something. The curve goes on for one range beyond each end.
 */
function blend(knots: Knots, values: Float64Array): void {
  const { from, to } = knots;
  if (to[0] === to.at(-1)) return void to.fill(0);
  const [min, range] = [from[0], from.at(-1)! - from[0]];
  const rank = standardised(values, (value) => followCurve(from, to, 0, from.length, value));
  const size = standardised(values, (value) => (value - min) / range);
  knots.from = [min - range, ...from, from.at(-1)! + range];
  knots.to = knots.from.map(standardised(values, (value) => rank(value) + size(value)));
}

/**
 * Fills in `outcomes` honestly: each fold of the sample is predicted under the weights that the others
 * taught. Gives a function that goes on from the mean of those, to the weights of the whole sample.
 */
export async function tryLearning(
  sample: Contents,
  { task, featureWeights }: InForce,
  trial: Trial,
  outcomes: Outcome[],
  call: CallOptions,
): Promise<(call: CallOptions) => Promise<Learned>> {
  const { signal } = call;
  const { corpus } = sample.examples;
  const oneHot = sample.encoder ? oneHotColumns(sample.encoder) : [];
  const curves = await rankCurves(corpus, oneHot, { signal, steps: CURVE_STEPS, reshape: blend });
  const curved = { ...identity(corpus.dimensions), curves };
  const { points } = await pointsOf(
    corpus,
    spaceFor('euclidean', 2, corpus.dimensions, curved),
    signal,
  );
  const given = featureWeights && columnWeights(sample, featureWeights);
  const features = featuresOf(sample);
  const featureOf = new Uint32Array(corpus.dimensions);
  features.forEach(({ column, width }, f) => featureOf.fill(f, column, column + width));
  const { targets, masses } = trial;
  const problem: Problem = {
    data: points,
    featureOf,
    targets,
    masses,
    regression: task === 'regression',
  };
  const start = Float64Array.from(features, ({ column }) => Number(given?.[column] !== 0));
  // The heaviest feature weighs 1, and the power of 3/4 keeps the others from being lost to chance.
  const byColumn = (weights: Float64Array): Float64Array => {
    const most = weights.reduce((a, b) => Math.max(a, b));
    const roots = weights.map((weight, f) => Math.sqrt(most > 0 ? weight / most : start[f]));
    return Float64Array.from(featureOf, (f) => roots[f] * Math.sqrt(roots[f]));
  };

  const rows = await corpus.rows(signal);
  const small = rows.length <= SMALL_SAMPLE;
  const folds = small ? 5 : 2;
  const foldOf = rows.map((row) => row % folds);
  trial.queries.forEach((row, i) => (foldOf[row] = i % folds));
  const mean = new Float64Array(features.length);
  for (let fold = 0; fold < folds && rows.length > 1; fold++) {
    const part = (from: number, to: number): CallOptions =>
      subProgress(call, (fold + from) / folds, (fold + to) / folds);
    const weights = await learnWeights(
      problem,
      rows.filter((row) => foldOf[row] !== fold),
      start,
      FOLD_STEPS,
      part(0, 0.8),
    );
    weights.forEach((weight, f) => (mean[f] += weight / folds));
    const weight = byColumn(weights).map((factor, j) => factor * (given?.[j] ?? 1));
    await trial.run(
      { ...curved, weight },
      outcomes,
      part(0.8, 1),
      trial.queries.filter((row) => foldOf[row] === fold),
    );
  }
  const restart = mean.map((weight, f) => start[f] && Math.max(weight, RESTART));
  return async (last) => ({
    curves,
    weight: byColumn(small ? mean : await learnWeights(problem, rows, restart, FINAL_STEPS, last)),
  });
}
