/**
 * A projection is a transform that is too costly to repeat in a search: it mixes features, or encodes raw values.
 * So each example is projected once, and the search runs on those points.
 */
import type { CallOptions } from '../../base/call.js';
import type { Warning } from '../../base/error.js';
import type { Matrix } from '../../base/matrix.js';
import { Corpus } from '../../search/corpus.js';
import { METRICS } from '../../search/metrics/metrics.js';
import type { Transform } from '../../search/metrics/transform.js';
import type { FeatureRows } from '../examples/encoding.js';
import type { Examples } from '../examples/examples.js';
import { featureRowsOf, trainingSetOf } from '../examples/training-set.js';
import type { SpaceBasis, SpaceOptions } from '../scaling/space.js';
import { SEAMS } from '../seams.js';
import { encodingProjection } from './encoded.js';
import { whiten } from './whitened.js';

export interface Projection {
  width: number;
  /** What is doubtful about a query's raw values, where it reads those. */
  warningsOf(values: string[]): Warning[];
  /** The points of the rows. A row's point does not depend on the other rows. */
  project(rows: FeatureRows, asQueries: boolean, call: CallOptions): Promise<Matrix>;
}

const kept = new WeakMap<Projection, WeakMap<Corpus, Corpus>>();

/** The examples' points, under their own row numbers. It catches up with additions and removals. */
export async function projectedCorpus(
  projection: Projection,
  examples: Examples,
  signal?: AbortSignal,
): Promise<Corpus> {
  const { corpus: source } = await trainingSetOf(examples, signal);
  const bySource = kept.get(projection) ?? kept.set(projection, new WeakMap()).get(projection)!;
  let corpus = bySource.get(source);
  const first = corpus?.count ?? 0;
  if (!corpus || first < source.count) {
    const points = await projection.project(await featureRowsOf(examples, signal, first), false, {
      signal,
    });
    const keys = source.voteKeys.slice(first, source.count);
    if (corpus) (await corpus.prepareAppend(points, keys, signal))();
    else bySource.set(source, (corpus = new Corpus(points, keys)));
  }
  corpus.remove(source.removed.slice(corpus.removed.length));
  return corpus;
}

export { projectedShares } from './shares.js';

/** `transform` is the scaling, which a learned map takes the place of. */
export async function projectionOf(
  model: SpaceBasis,
  options: SpaceOptions,
  transform: Transform | undefined,
  signal?: AbortSignal,
): Promise<Projection> {
  const { examples } = model;
  const inner = SEAMS.learnedMap?.factorsOf(model, options)
    ? await (await SEAMS.learnedMap.load(signal)).projectionOf(model, signal)
    : await encodingProjection(examples, transform, signal);
  return METRICS[options.metric].whitens ? whiten(inner, examples, signal) : inner;
}
