/** A quick look at the model as it stands, for an interface that warns of what makes its answers doubtful. */
import type { Evidence } from '../selection/selection.js';
import { featuresOf } from '../../dataset/features.js';
import { scalingOf } from '../space.js';
import { classesOf, dimensionsOf } from '../model.js';
import { spread } from '../../core/sampling.js';
import { spaceFor } from '../../metrics/space.js';
import type { Run } from '../run.js';
import { sampleAt } from '../selection/sample.js';
import { pointsOf } from '../selection/scan-sample.js';
import { Trial } from '../selection/trial.js';

const MAX_ROWS = 2000;
const MAX_NUMBERS = 1 << 18;

/** Fewer rows than this show nothing, and a sample must have this many for each class. */
const MIN_ROWS = 20;

const DOMINANT_SHARE = 0.9;

export interface Review {
  /** A feature that decides nearly all of the distance. */
  dominant?: { name: string; share: number };
  /** Set if the model does no better than the baseline. */
  poor?: Evidence;
}

/** Copies a sample, and gives the function that looks at it. That needs nothing more of the model. */
export async function prepareReview({
  model,
  options,
  call: { signal },
}: Run): Promise<() => Promise<Review>> {
  const { examples, chosen } = model;
  const dimensions = dimensionsOf(model);
  const size = Math.min(examples.size, MAX_ROWS, Math.floor(MAX_NUMBERS / dimensions));
  if (size < Math.min(examples.size, MIN_ROWS) || examples.size < 3) return async () => ({});
  const sample = await sampleAt(model, spread(await examples.corpus.rows(signal), size), signal);
  const scaling = await scalingOf(model, options, signal);
  const classes = classesOf(model, options.task).length;
  const telling =
    size >= MIN_ROWS &&
    options.k < size &&
    classes !== 1 &&
    (size === examples.size || size >= MIN_ROWS * classes);

  const dominant = async (): Promise<Review['dominant']> => {
    const weighed = featuresOf(model).filter(({ column }) => scaling?.weight?.[column] !== 0);
    const { points, width } = await pointsOf(
      sample.examples.corpus,
      spaceFor('euclidean', 2, dimensions, scaling),
      signal,
    );
    // A feature's part of the squared distance between two rows is on average twice its variance.
    let j = 0;
    const parts = weighed.map((feature) => {
      let squares = 0;
      for (const end = j + feature.width; j < end; j++) {
        let mean = 0;
        for (let row = 0; row < size; row++) mean += points[row * width + j] / size;
        for (let row = 0; row < size; row++) squares += (points[row * width + j] - mean) ** 2;
      }
      return squares;
    });
    const most = Math.max(...parts);
    const share = most / parts.reduce((sum, part) => sum + part);
    const rivals = parts.filter(Boolean).length > 1;
    return rivals && share > DOMINANT_SHARE
      ? { name: weighed[parts.indexOf(most)].name, share }
      : undefined;
  };

  const evidence = async (): Promise<Evidence | undefined> => {
    // The examples would flatter the weights that they taught, so only the trial before the learning counts.
    if (options.scale === 'learned') {
      return chosen?.evidence?.scale === 'learned' ? chosen.evidence : undefined;
    }
    const trial = new Trial(sample.examples, options);
    const outcomes = trial.outcomes([options.k]);
    await trial.run(scaling, outcomes, { signal });
    return trial.evidence(outcomes[0], options.scale);
  };

  return async () => {
    const found = telling ? await evidence() : undefined;
    return { dominant: await dominant(), poor: found?.beatsBaseline === false ? found : undefined };
  };
}
