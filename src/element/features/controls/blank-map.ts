import { featuresOf } from '../../../dataset/features.js';
import type { NumberFeature } from '../../../learn/inspection.js';
import { dimensionsOf, type Model } from '../../../learn/model.js';

const SPAN = { min: 0, max: 10, mean: 5, deviation: 3, offset: 0, divisor: 1, weight: 1 };

/** The axes of a map to draw the first examples on. There is none for a model whose rows are not two numbers. */
export function blankFeatures(model: Model): NumberFeature[] | undefined {
  const names =
    dimensionsOf(model) === 0 ? ['x1', 'x2'] : featuresOf(model).map(({ name }) => name);
  if (names.length !== 2 || dimensionsOf(model) > 2) return undefined;
  return names.map((name, column) => ({ kind: 'number', name, column, ...SPAN }));
}
