/** A model's features as a user names them, and the columns of a row that each fills. */
import { knnError } from '../core/error.js';
import { widthOf, type EncodedFeature } from '../columns/schema.js';
import { dimensionsOf, type Contents } from '../learn/model.js';
import type { Requested } from '../learn/options.js';

/** A list of numbers is a feature for each of them, and text is one feature with a column for each category. */
export interface FeatureColumns {
  name: string;
  column: number;
  width: number;
  /** The table's column that it comes from, if there was a table. */
  source?: EncodedFeature;
}

export function featuresOf(model: Contents): FeatureColumns[] {
  let next = 0;
  const feature = (name: string, width: number, source?: EncodedFeature): FeatureColumns => ({
    name,
    column: (next += width) - width,
    width,
    source,
  });
  return (
    model.encoder?.features.flatMap((source) =>
      source.type === 'vector'
        ? source.means.map((_, j) => feature(`${source.name}[${j}]`, 1, source))
        : feature(source.name, widthOf(source), source),
    ) ?? Array.from({ length: dimensionsOf(model) }, (_, j) => feature(`x${j + 1}`, 1))
  );
}

/** The option `featureWeights` as a factor per column. A list of numbers may have one for all of them. */
export function columnWeights(
  model: Contents,
  given: NonNullable<Requested['featureWeights']>,
): Float64Array {
  const features = featuresOf(model);
  const names = features.map(({ name }) => name);
  const sources = model.encoder?.features.map(({ name }) => name) ?? names;
  let factors = new Map(Object.entries(given));
  if (Array.isArray(given)) {
    const keys = [sources, names].find(({ length }) => length === given.length);
    if (!keys) {
      throw knnError('wrongWeightCount', { weights: given.length, features: sources.length });
    }
    factors = new Map(keys.map((name, i) => [name, given[i]]));
  }
  const known = new Set([...sources, ...names]);
  const key = [...factors.keys()].find((name) => !known.has(name));
  if (key !== undefined) {
    throw knnError('unknownWeight', { name: 'featureWeights', key, known: sources });
  }
  const weights = new Float64Array(dimensionsOf(model));
  for (const { name, column, width, source } of features) {
    weights.fill(
      factors.get(name) ?? factors.get(source?.name ?? name) ?? 1,
      column,
      column + width,
    );
  }
  if (weights.some(Boolean)) return weights;
  throw knnError('invalidOption', {
    name: 'featureWeights',
    value: given,
    expected: 'featureWeights',
  });
}
