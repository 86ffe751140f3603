/** `scale: 'learned'`. The learning needs labels, so it is in `features/selection`. */
import { identity, type Curves, type Transform } from '../../search/metrics/transform.js';
import { standard } from './linear.js';
import type { Scaler } from './scalers.js';

/** A curve and a weight per feature. It holds however many columns a category feature comes to have. */
export interface Learned extends Curves {
  weight: Float64Array;
}

/** The same for fewer or more columns: the j-th gets what `positions[j]` had. Those that repeat must have no curve. */
export function reindexed(
  { starts, from, to, weight }: Learned,
  positions: ArrayLike<number>,
): Learned {
  const moved = new Uint32Array(positions.length + 1).fill(from.length);
  const weights = new Float64Array(positions.length);
  for (let j = 0; j < positions.length; j++) {
    moved[j] = starts[positions[j]];
    weights[j] = weight[positions[j]];
  }
  return { starts: moved, from, to, weight: weights };
}

export function learnedTransform(byFeature: Learned, featureOf: Uint32Array): Transform {
  const { weight, ...curves } = reindexed(byFeature, featureOf);
  return { ...identity(weight.length), curves, weight };
}

/** Where learning was cancelled, all features weigh the same. */
export const learned: Scaler = async (input) =>
  input.learned ? learnedTransform(input.learned, input.featureOf) : standard(input);
