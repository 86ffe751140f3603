/** The projection that the options call for. It loads on demand. */
import { METRICS } from '../../search/metrics/metrics.js';
import type { Transform } from '../../search/metrics/transform.js';
import type { SpaceBasis, SpaceOptions } from '../scaling/space.js';
import { embedded } from '../../features/embedding/embedded.js';
import { expanded } from './expanded.js';
import type { Projection } from './projection.js';
import { whitened } from './whitened.js';

export { hasNewTerms } from '../../features/embedding/new-terms.js';
export { projectedCorpus } from './projection.js';
export { projectedShares } from './shares.js';

/** `transform` is the scaling, which an embedding takes the place of. */
export async function projectionOf(
  { examples, selection }: SpaceBasis,
  { metric, scale }: SpaceOptions,
  transform: Transform | undefined,
  signal?: AbortSignal,
): Promise<Projection> {
  const embedding = scale === 'embedding' && selection?.embedding;
  const inner = await (embedding
    ? embedded(embedding, examples.encoding, signal)
    : expanded(examples, transform, signal));
  return METRICS[metric].whitens ? whitened(inner, examples, signal) : inner;
}
