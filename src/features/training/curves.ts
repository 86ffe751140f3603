/** The curve that each feature follows before anything is learned from it. */
import { momentsOf } from '../../base/moments.js';
import { rankCurves, type Knots } from '../../model/scaling/rank.js';
import type { ScalerInput } from '../../model/scaling/scalers.js';
import { followCurve, type Curves } from '../../search/metrics/transform.js';

const CURVE_STEPS = 32;

/** The function that standardises what `measure` makes of the values. */
function standardised(
  values: Float64Array,
  measure: (value: number) => number,
): (value: number) => number {
  const { mean, deviation } = momentsOf(values.map(measure));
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
