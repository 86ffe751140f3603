import { knnError } from '../core/error.js';
import { MAX_MAGNITUDE } from '../core/limits.js';
import { oneHotColumns } from '../columns/schema.js';
import { currentRanks } from '../transforms/rank.js';
import { scalingFor } from '../transforms/linear.js';
import { summarizeColumns } from '../transforms/statistics.js';
import { identity, type Scaling } from '../metrics/space.js';
import { columnWeights } from '../dataset/features.js';
import { dimensionsOf, type Contents } from './model.js';
import type { InForce, Scale } from './options.js';

async function unweighted(
  model: Contents,
  scale: Scale,
  signal?: AbortSignal,
): Promise<Scaling | undefined> {
  if (scale === 'none') return undefined;
  const { corpus } = model.examples;
  const oneHot = model.encoder ? oneHotColumns(model.encoder) : [];
  if (scale === 'rank') {
    return { ...identity(corpus.dimensions), curves: await currentRanks(corpus, oneHot, signal) };
  }
  const learned = scale === 'learned' && model.chosen?.learned;
  if (learned) return { ...identity(corpus.dimensions), ...learned };
  // Where learning was cancelled, all features weigh the same.
  return scalingFor(
    scale === 'minmax' ? scale : 'standard',
    await summarizeColumns(corpus, signal),
    oneHot,
  );
}

/** The scaling that the options call for. The model must have examples. */
export async function scalingOf(
  model: Contents,
  { scale, featureWeights }: Pick<InForce, 'scale' | 'featureWeights'>,
  signal?: AbortSignal,
): Promise<Scaling | undefined> {
  const scaling = await unweighted(model, scale, signal);
  if (!featureWeights) return scaling;
  const weight = columnWeights(model, featureWeights).map(
    (factor, j) => factor * (scaling?.weight?.[j] ?? 1),
  );
  // Only unscaled values can be so large that a factor takes them past the limit.
  const columns = scaling ? [] : await summarizeColumns(model.examples.corpus, signal);
  if (columns.some(({ min, max }, j) => Math.max(-min, max) * weight[j] > MAX_MAGNITUDE)) {
    throw knnError('weightTooLarge', { limit: MAX_MAGNITUDE });
  }
  return { ...(scaling ?? identity(dimensionsOf(model))), weight };
}
