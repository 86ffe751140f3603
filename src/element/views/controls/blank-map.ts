import type { NumberFeature } from '../../../model/inspection.js';
import type { Model } from '../../../model/model.js';

const SPAN = { min: 0, max: 10, mean: 5, deviation: 3, offset: 0, divisor: 1, weight: 1 };

/** The axes of a map to draw the first examples on. There is none for a model whose rows are not two numbers. */
export function blankFeatures({ examples }: Model): NumberFeature[] | undefined {
  const names =
    examples.dimensions === 0 ? ['x1', 'x2'] : examples.encoding.features.map(({ name }) => name);
  if (names.length !== 2 || examples.dimensions > 2) return undefined;
  return names.map((name, column) => ({ kind: 'number', name, column, ...SPAN }));
}
