/** `scale: 'learned'`. The learning needs labels, so it is in `learn/selection`. */
import {
  followCurve,
  identity,
  type Curves,
  type Transform,
} from '../../search/metrics/transform.js';
import { standard } from './linear.js';
import { rankCurves, type Knots } from './rank.js';
import type { Scaler, ScalerInput } from './scalers.js';

const CURVE_STEPS = 32;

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

export function blendedCurves(input: ScalerInput): Promise<Curves> {
  return rankCurves(input, CURVE_STEPS, blend);
}
