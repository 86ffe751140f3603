import { knnError } from '../errors/error.js';
import { checkTargets } from '../model/input.js';
import { scalingOf } from '../model/model-scaling.js';
import { dimensionsOf, type Model } from '../model/model.js';
import type { InForce, Requested } from '../model/options.js';
import { checkScaled } from '../preprocess/scaling.js';
import { spaceFor } from '../search/metrics/space.js';
import type { Plan } from '../search/planner/plan.js';
import type { Searcher } from '../search/searcher.js';
import type { Search } from '../search/types.js';
import type { CallOptions } from '../tasks/call.js';

/** All that an operation reads. It has no state or queue of its own: the model's owner keeps those. */
export interface Run {
  model: Model;
  options: InForce;
  /** The options before any choice, for what must choose again or keep the right to. */
  requested: Requested;
  /** Keeps an index from one run to the next. */
  searcher: Searcher;
  /** Hears which backend answered. */
  onPlan?(plan: Plan): void;
  call: CallOptions;
}

/** Throws unless there are k examples fit for the task, besides the `heldOut` that an evaluation sets aside. */
export function requireExamples(
  { examples }: Model,
  { k, task }: Pick<InForce, 'k' | 'task'>,
  heldOut = 0,
): void {
  if (examples.size === 0) throw knnError('noExamples');
  checkTargets([examples.nonTarget], task);
  const available = examples.size - heldOut;
  if (k > available) throw knnError('kTooLarge', { k, available, heldOut });
}

/** Searches the model's examples, in the space that the options define. */
export async function search(
  { model, options, searcher, onPlan, call }: Run,
  request: Pick<Search, 'queries' | 'tieSummary' | 'receiveWinner' | 'receive' | 'receiveCost'>,
): Promise<void> {
  const { k, metric, p, backend, gpu } = options;
  const scaling = await scalingOf(model, options, call.signal);
  if (scaling) await checkScaled(request.queries, scaling, call.signal);
  const space = spaceFor(metric, p, dimensionsOf(model), scaling);
  const { corpus } = model.examples;
  const plan = await searcher.search({ ...request, corpus, space, k, backend, gpu }, call);
  onPlan?.(plan);
}
