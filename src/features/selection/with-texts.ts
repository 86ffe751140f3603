/** The choice for a table with texts, where `k` and `scale` are open. */
import { subProgress, type CallOptions } from '../../base/call.js';
import type { Examples } from '../../model/examples/examples.js';
import type { SelectedParameters } from '../../model/in-force.js';
import type { InForce } from '../../model/options.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { leastLoss, mayEmbed, type Candidate, type GridSearch } from './grid-search.js';
import { withoutTexts } from './held-out.js';
import { SMALL_SAMPLE } from './sample.js';
import { Trial } from './trial.js';

const FEW_QUERIES = 250;

/** By how many standard errors the other features alone must lead, for the texts to get the weight 0. No handful of rows can. */
const mutingLead = (units: number): number => 20 / units;

/** Many texts are slow to compare as they are, and an embedding is nearly always better. This gives it if the first few rows show that. */
async function clearEmbedding(
  search: GridSearch,
  call: CallOptions,
): Promise<Candidate | undefined> {
  const [{ sample }, { options }] = [search, search.trial];
  if (sample.examples.size <= SMALL_SAMPLE || !mayEmbed(sample.examples, options)) return undefined;
  const embedding = await search.under('embedding', call);
  const few = new Trial({ ...sample, queries: sample.queries.subarray(0, FEW_QUERIES) }, options);
  const plain = await few.run('none', search.ks, { signal: call.signal }, sample);
  return few.lead(embedding.losses, leastLoss(few, plain).losses) > 1 ? embedding : undefined;
}

/** `searchUnder` gives the same search under other options. */
export async function selectWithTexts(
  examples: Examples,
  search: GridSearch,
  searchUnder: (options: InForce) => GridSearch,
  scales: Scale[],
  call: CallOptions,
): Promise<SelectedParameters> {
  const { raw, features } = examples.encoding;
  const { trial } = search;
  const mixed = raw.length < features.length;
  const clear = !mixed && (await clearEmbedding(search, subProgress(call, 0, 0.4)));
  if (clear) return search.conclude(clear, subProgress(call, 0.4, 1));
  const best = await search.challenge(
    await search.best(scales, subProgress(call, 0, 0.1)),
    subProgress(call, 0.1, mixed ? 0.5 : 0.7),
  );
  const muted = withoutTexts(examples, trial.options, () => true)!;
  if (Object.values(muted.featureWeights!).some(Boolean)) {
    // A text that says nothing of the label is noise that an embedding would learn by heart.
    const other = searchUnder(muted);
    const rival = await other.challenge(
      await other.best(['learned'], subProgress(call, 0.5, 0.6)),
      subProgress(call, 0.6, 0.7),
    );
    if (trial.lead(rival.losses, best.losses) > mutingLead(trial.units)) {
      return other.conclude(rival, subProgress(call, 0.7, 1));
    }
  }
  return search.conclude(best, subProgress(call, 0.7, 1));
}
