/** The projection that the options call for. It loads on demand. */
import { METRICS } from '../../search/metrics/metrics.js';
import type { Transform } from '../../search/metrics/transform.js';
import type { SpaceBasis, SpaceOptions } from '../scaling/space.js';
import { SEAMS } from '../seams.js';
import { expanded } from './expanded.js';
import type { Projection } from './projection.js';
import { whitened } from './whitened.js';

export { projectedCorpus } from './projection.js';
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
    ? await (await SEAMS.learnedMap.load()).projectionOf(model, signal)
    : await expanded(examples, transform, signal);
  return METRICS[options.metric].whitens ? whitened(inner, examples, signal) : inner;
}
