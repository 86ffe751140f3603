/** Chooses and learns all that the options leave open. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { checkDomain } from '../../model/scaling/domain.js';
import type { Model } from '../../model/model.js';
import type { InForce, Requested } from '../../model/options.js';
import { checkExamples } from '../../model/run.js';
import { GridSearch, scalesToTry } from './grid-search.js';
import { learnerFor } from './learn-weights.js';
import { sampleOf } from './sample.js';
import { inForce, keepsUnits, type SelectedParameters } from './selection.js';
import type { Examples } from '../../model/examples/examples.js';
import { factorsOf } from '../../model/scaling/space.js';

/** By how many standard errors the other features alone must lead, for the texts to get the weight 0. No handful of rows can. */
const mutingLead = (rows: number): number => 20 / rows;

/** Nothing if the user has turned all else off. */
function withoutTexts(examples: Examples, options: InForce): InForce | undefined {
  const factors = factorsOf(examples, options.featureWeights ?? {});
  const featureWeights = examples.encoding.features.map(({ text }, f) =>
    text === undefined ? factors[f] : 0,
  );
  return featureWeights.some(Boolean) ? { ...options, featureWeights } : undefined;
}

export async function selectParameters(
  { examples, task }: Model,
  requested: Requested,
  call: CallOptions,
): Promise<SelectedParameters> {
  const model = { examples, task };
  // A threshold changes no probability, so it must not change k.
  const options = { ...inForce(requested, model), threshold: undefined };
  checkExamples(model, { ...options, k: 1 });
  await checkDomain(examples, options, call.signal);
  if (requested.k !== 'auto' && requested.scale === 'learned') {
    return { learned: await learnerFor(examples, options).learn(call) };
  }

  const sample = await sampleOf(examples, call.signal);
  const scales = requested.scale === 'auto' ? scalesToTry(sample, options) : [options.scale];
  const search = new GridSearch(examples, sample, requested, options);
  if (requested.k !== 'auto' && requested.scale === 'embedding') {
    return search.learn('embedding', call);
  }
  if (options.maxDistance !== null && scales.length > 1) {
    // That distance is in the features' own units, so the scalings are compared without it, and only for a warning.
    const unlimited = new GridSearch(examples, sample, requested, {
      ...options,
      maxDistance: null,
    });
    const { scale } = await unlimited.best(scales, subProgress(call, 0, 0.9));
    const { k } = await search.best(['none'], subProgress(call, 0.9, 1));
    return { k, scale: 'none', ...(scale !== 'none' && { scalingWouldHelp: true }) };
  }
  const { texts, features } = examples.encoding;
  if (requested.scale !== 'auto' || keepsUnits(requested)) {
    return search.conclude(
      await search.best(scales, subProgress(call, 0, 0.7)),
      subProgress(call, 0.7, 1),
    );
  }
  const plain = await search.best(scales, subProgress(call, 0, texts.length > 0 ? 0.1 : 0.35));
  const mixed = texts.length > 0 && texts.length < features.length;
  const best = await search.challenge(
    plain,
    subProgress(call, texts.length > 0 ? 0.1 : 0.35, mixed ? 0.5 : 0.7),
  );
  const muted = mixed && withoutTexts(examples, options);
  if (muted) {
    // A text that says nothing of the label is noise that an embedding would learn by heart.
    const other = new GridSearch(examples, sample, requested, muted);
    const rival = await other.challenge(
      await other.best(['learned'], subProgress(call, 0.5, 0.6)),
      subProgress(call, 0.6, 0.7),
    );
    if (search.trial.lead(rival.losses, best.losses) > mutingLead(search.trial.queries.length)) {
      return other.conclude(rival, subProgress(call, 0.7, 1));
    }
  }
  return search.conclude(best, subProgress(call, 0.7, 1));
}
