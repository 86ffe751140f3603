/** Where a model's search runs: on its features, or on their projection. */
import { lazy } from '../../base/lazy.js';
import type { Matrix } from '../../base/matrix.js';
import type { Corpus } from '../../search/corpus.js';
import { METRICS } from '../../search/metrics/metrics.js';
import { spaceFor, type Space } from '../../search/metrics/space.js';
import type { FeatureRows } from '../examples/encoding.js';
import { hasRawColumns } from '../examples/examples.js';
import { trainingSetOf } from '../examples/training-set.js';
import type { Projection } from '../projections/projection.js';
import type { Run } from '../run.js';
import { SEAMS } from '../seams.js';
import { spaceOf, type SpaceBasis, type SpaceOptions } from './space.js';

export const loadProjections = lazy(() => import('../projections/projection.js'));

export interface SearchSpace {
  corpus: Corpus;
  space: Space;
  /** That of the features. It is `space` too, unless there is a projection. */
  featureSpace: Space;
  projection?: Projection;
}

export function isProjected(model: SpaceBasis, options: SpaceOptions): boolean {
  return (
    hasRawColumns(model.examples) ||
    !!METRICS[options.metric].whitens ||
    !!SEAMS.learnedMap?.factorsOf(model, options)
  );
}

/** By the features' space, which lasts as long as the model and the options. */
const kept = new WeakMap<Space, SearchSpace>();

/** The model must have examples. */
export async function searchSpaceOf(
  model: SpaceBasis,
  options: SpaceOptions,
  signal?: AbortSignal,
): Promise<SearchSpace> {
  const featureSpace = await spaceOf(model, options, signal);
  if (!kept.has(featureSpace)) {
    let { corpus } = await trainingSetOf(model.examples, signal);
    let [space, projection]: [Space, Projection?] = [featureSpace];
    if (isProjected(model, options)) {
      const { projectionOf, projectedCorpus } = await loadProjections(signal);
      projection = await projectionOf(model, options, featureSpace.transform, signal);
      corpus = await projectedCorpus(projection, model.examples, signal);
      space = spaceFor(options.metric, options.p, projection.width);
    }
    kept.set(featureSpace, { corpus, space, featureSpace, projection });
  }
  return kept.get(featureSpace)!;
}

/** Queries as the search takes them. */
export function projectQueries(
  { projection }: SearchSpace,
  queries: FeatureRows,
  { heldOut, call: { signal } }: Pick<Run, 'heldOut' | 'call'>,
): Matrix | Promise<Matrix> {
  return projection?.project({ ...queries, heldOut }, true, { signal }) ?? queries;
}
