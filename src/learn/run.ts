import { knnError } from '../core/error.js';
import { checkTargets } from '../dataset/read-rows.js';
import { scalingOf } from './space.js';
import { dimensionsOf, type Model } from './model.js';
import type { InForce, Requested } from './options.js';
import { checkScaled } from '../transforms/linear.js';
import { summarizeColumns } from '../transforms/statistics.js';
import type { Matrix } from '../core/matrix.js';
import { spaceFor } from '../metrics/space.js';
import type { Plan } from '../search/planner/plan.js';
import type { Searcher } from '../search/searcher.js';
import type { RadiusSearch, Search } from '../search/types.js';
import type { CallOptions } from '../core/call.js';
import { inBlocks } from '../core/scheduling.js';

/** All that an operation reads. It has no state or queue of its own: the model's owner keeps those. */
export interface Run {
  model: Model;
  options: InForce;
  /** The options before any choice, for what must choose again or keep the right to. */
  requested: Requested;
  /** The examples that pass the call's filter, if it has one. */
  passing?: Search['passing'];
  /** Whether a query's cell that cannot be read is a gap. */
  lenient?: boolean;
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

/** Under the haversine metric, throws unless the examples and any queries are places. */
export async function requirePlaces(
  model: Model,
  options: InForce,
  signal?: AbortSignal,
  queries?: Matrix,
): Promise<void> {
  if (options.metric !== 'haversine') return;
  const dimensions = dimensionsOf(model);
  const text = model.encoder?.features.some(({ type }) => type === 'category');
  if (dimensions !== 2 || text || options.scale !== 'none' || options.featureWeights) {
    throw knnError('notPlaces', { dimensions });
  }
  const check = (value: number): void => {
    if (Math.abs(value) > 90) throw knnError('notPlaces', { dimensions, value });
  };
  const [{ min, max }] = await summarizeColumns(model.examples.corpus, signal);
  [min, max].forEach(check);
  await inBlocks(queries?.count ?? 0, 2, { signal }, (start, end) => {
    for (let row = start; row < end; row++) check(queries!.data[2 * row]);
  });
}

type RadiusQuery = Pick<RadiusSearch, 'queries' | 'radius' | 'receive'>;

/** Searches the model's examples, in the space that the options define. */
export async function search(
  { model, options, passing, searcher, onPlan, call }: Run,
  request:
    | Pick<Search, 'queries' | 'radius' | 'countTies' | 'receiveWinner' | 'receive' | 'receiveCost'>
    | { within: RadiusQuery; queries: Matrix },
): Promise<void> {
  const { k, metric, p, backend, gpu } = options;
  await requirePlaces(model, options, call.signal, request.queries);
  const scaling = await scalingOf(model, options, call.signal);
  if (scaling) await checkScaled(request.queries, scaling, call.signal);
  const space = spaceFor(metric, p, dimensionsOf(model), scaling);
  const { corpus } = model.examples;
  const input = { corpus, passing, space, backend, gpu };
  const plan = await ('within' in request
    ? searcher.searchRadius({ ...request.within, ...input }, call)
    : searcher.search({ ...request, ...input, k }, call));
  onPlan?.(plan);
}
