/** Chooses and learns all that the options leave open. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { basisOf } from '../../model/basis.js';
import type { Examples } from '../../model/examples/examples.js';
import {
  inForce,
  isLearned,
  keepsUnits,
  needsSelection,
  taskOf,
  type SelectedParameters,
} from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import { savedOptions, type InForce, type Requested } from '../../model/options.js';
import { checkExamples, type Run } from '../../model/run.js';
import { checkDomain } from '../../model/scaling/domain.js';
import { factorsOf } from '../../model/scaling/space.js';
import { GridSearch, scalesToTry } from './grid-search.js';
import { learnerFor } from './learner.js';
import { sampleOf } from './sample.js';

/** By how many standard errors the other features alone must lead, for the texts to get the weight 0. No handful of rows can. */
const mutingLead = (rows: number): number => 20 / rows;

/** Nothing if the user has turned all else off. */
function withoutTexts(examples: Examples, options: InForce): InForce | undefined {
  const factors = factorsOf(examples, options.featureWeights ?? {});
  const featureWeights = examples.encoding.features.map(({ raw }, f) =>
    raw === undefined ? factors[f] : 0,
  );
  return featureWeights.some(Boolean) ? { ...options, featureWeights } : undefined;
}

async function selectParameters(
  { examples, task }: Model,
  requested: Requested,
  call: CallOptions,
): Promise<SelectedParameters> {
  const model = { examples, task };
  // A threshold changes no probability, so it must not change k.
  const options = { ...inForce(requested, model), threshold: undefined };
  checkExamples(model, { ...options, k: 1 });
  await checkDomain(examples, options, call.signal);
  if (requested.k !== 'auto' && isLearned(requested.scale)) {
    return (await learnerFor(examples, options, call.signal))!.learn(call);
  }

  const sample = await sampleOf(examples, options.task, call.signal);
  const scales =
    requested.scale === 'auto' ? scalesToTry(sample.examples, options) : [options.scale];
  const search = new GridSearch(examples, sample, requested, options);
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
  const { raw, features } = examples.encoding;
  if (requested.scale !== 'auto' || keepsUnits(requested)) {
    return search.conclude(
      await search.best(scales, subProgress(call, 0, 0.7)),
      subProgress(call, 0.7, 1),
    );
  }
  const clear =
    raw.length === features.length && (await search.clearEmbedding(subProgress(call, 0, 0.4)));
  if (clear) return search.conclude(clear, subProgress(call, 0.4, 1));
  const plain = await search.best(scales, subProgress(call, 0, raw.length > 0 ? 0.1 : 0.35));
  const mixed = raw.length > 0 && raw.length < features.length;
  const best = await search.challenge(
    plain,
    subProgress(call, raw.length > 0 ? 0.1 : 0.35, mixed ? 0.5 : 0.7),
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

async function selectionWith(
  parameters: SelectedParameters,
  model: Model,
  requested: Requested,
  signal?: AbortSignal,
): Promise<Pick<Model, 'selection'>> {
  const task = taskOf(requested, model);
  const basis = await basisOf(model, task, signal);
  return { selection: { ...parameters, options: savedOptions(requested), task, basis } };
}

/** Chooses and learns afresh. The result follows from the examples and the options alone. */
export async function fit({
  model,
  requested,
  call,
}: Pick<Run, 'model' | 'requested' | 'call'>): Promise<Partial<Model>> {
  return selectionWith(
    await selectParameters(model, requested, call),
    model,
    requested,
    call.signal,
  );
}

/** A usual k, and a scaling that needs no trial. */
export function fallback({ model, requested }: Run): Promise<Partial<Model>> {
  const scale = keepsUnits(requested) ? 'none' : 'standard';
  return selectionWith({ k: 5, scale, cancelled: true }, model, requested);
}

/** For a model of a fold, which has no selection yet. It is the same object if the options leave nothing open. */
export async function selectModel(
  model: Model,
  requested: Requested,
  call: CallOptions,
): Promise<Model> {
  const open = model.examples.size > 0 && needsSelection(requested);
  return open ? { ...model, ...(await fit({ model, requested, call })) } : model;
}
