/** Chooses and learns all that the options leave open. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { lazy } from '../../base/lazy.js';
import { basisOf } from '../../model/basis.js';
import { hasRawColumns } from '../../model/examples/examples.js';
import {
  inForce,
  isLearned,
  keepsUnits,
  taskOf,
  type SelectedParameters,
} from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import { savedOptions, type InForce, type Requested } from '../../model/options.js';
import { checkExamples, type Run } from '../../model/run.js';
import { checkDomain } from '../../model/scaling/domain.js';
import { GridSearch, scalesToTry } from './grid-search.js';
import { loadLearner } from './held-out.js';
import { sampleOf } from './sample.js';

const loadWithTexts = lazy(() => import('./with-texts.js'));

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
    const { learnerFor } = await loadLearner(call.signal);
    return (await learnerFor(examples, options, call.signal)).learn(call);
  }

  const sample = await sampleOf(examples, options.task, call.signal);
  const scales =
    requested.scale === 'auto' ? scalesToTry(sample.examples, options) : [options.scale];
  const searchUnder = (own: InForce): GridSearch =>
    new GridSearch(examples, sample, requested, own);
  const search = searchUnder(options);
  if (options.maxDistance !== null && scales.length > 1) {
    // That distance is in the features' own units, so the scalings are compared without it, and only for a warning.
    const unlimited = searchUnder({ ...options, maxDistance: null });
    const { scale } = await unlimited.best(scales, subProgress(call, 0, 0.9));
    const { k } = await search.best(['none'], subProgress(call, 0.9, 1));
    return { k, scale: 'none', ...(scale !== 'none' && { scalingWouldHelp: true }) };
  }
  const mayChange = requested.scale === 'auto' && !keepsUnits(requested);
  if (mayChange && hasRawColumns(examples)) {
    const { selectWithTexts } = await loadWithTexts(call.signal);
    return selectWithTexts(examples, search, searchUnder, scales, call);
  }
  const plain = await search.best(scales, subProgress(call, 0, mayChange ? 0.35 : 0.7));
  const best = mayChange ? await search.challenge(plain, subProgress(call, 0.35, 0.7)) : plain;
  return search.conclude(best, subProgress(call, 0.7, 1));
}

type Asked = Pick<Run, 'model' | 'requested' | 'call'>;

async function selectionWith(run: Asked, parameters: SelectedParameters): Promise<Partial<Model>> {
  const task = taskOf(run.requested, run.model);
  const basis = await basisOf(run.model, task, run.call.signal);
  return { selection: { ...parameters, options: savedOptions(run.requested), task, basis } };
}

/** Chooses and learns afresh. The result follows from the examples and the options alone. */
export async function fit(run: Asked): Promise<Partial<Model>> {
  return selectionWith(run, await selectParameters(run.model, run.requested, run.call));
}

/** A usual k, and a scaling that needs no trial. The call has been cancelled, so its signal is not heeded. */
export function fallback(run: Run): Promise<Partial<Model>> {
  const scale = keepsUnits(run.requested) ? 'none' : 'standard';
  return selectionWith({ ...run, call: {} }, { k: 5, scale, cancelled: true });
}
