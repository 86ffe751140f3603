import type { CallOptions } from '../base/call.js';
import type { Plan } from '../search/planner/plan.js';
import type { Searcher } from '../search/searcher.js';
import type { Search } from '../search/types.js';
import type { FeatureRows } from './examples/encoding.js';
import { modelError } from './messages.js';
import type { Model } from './model.js';
import type { InForce, Requested } from './options.js';
import { checkValues } from './scaling/domain.js';
import { projectQueries, searchSpaceOf } from './scaling/search-space.js';
import { checkQueries } from './scaling/space.js';
import { checkTargets, TASKS } from './vote/tasks.js';

/** All that an operation reads. It has no state or queue of its own: the session keeps those. */
export interface Run {
  model: Model;
  options: InForce;
  /** The options before any selection, for what must select again or keep the right to. */
  requested: Requested;
  /** The examples that pass the call's filter, if it has one. */
  passing?: Search['passing'];
  /** Whether the queries are examples that stand for new rows. */
  heldOut?: boolean;
  /** Their fold, where the scaling is that fold's own or is not learned. */
  fold?: number;
  /** Whether a query's cell that cannot be read counts as missing. */
  lenient?: boolean;
  /** Keeps an index from one run to the next. */
  searcher: Searcher;
  /** Hears which backend answered. */
  onPlan?(plan: Plan): void;
  call: CallOptions;
}

/** Throws unless there are k examples fit for the task, besides the `heldOut` that an evaluation sets aside. */
export function checkExamples({ examples }: Model, options: InForce, heldOut = 0): void {
  const { k, task } = options;
  if (examples.size === 0) throw modelError('noExamples');
  checkTargets([examples.labelCounts.nonTarget], task);
  const available = examples.size - heldOut;
  if (k > available) throw modelError('kTooLarge', { k, available, heldOut });
  TASKS[task].checkOptions?.(examples, options);
}

/** What every kind of search needs: the model's examples, in the space that the options define. */
export type SearchBasis = Pick<
  Search,
  'corpus' | 'queries' | 'space' | 'passing' | 'backend' | 'gpu'
>;

export async function searchBasis(run: Run, rows: FeatureRows): Promise<SearchBasis> {
  const { model, options, passing } = run;
  const { signal } = run.call;
  const where = await searchSpaceOf(model, options, signal);
  const { corpus, space, featureSpace } = where;
  if (space.geometry) await checkValues(options.metric, rows, model.examples, 0, signal);
  if (featureSpace.transform) await checkQueries(rows, featureSpace, signal);
  const queries = where.projection ? await projectQueries(where, rows, run) : rows;
  return { corpus, queries, space, passing, backend: options.backend, gpu: options.gpu };
}

export async function search(
  run: Run,
  request: Pick<
    Search,
    'queries' | 'radius' | 'countTies' | 'receiveWinner' | 'receive' | 'receiveCost'
  >,
  adapt?: (basis: SearchBasis, run: Run) => Promise<SearchBasis>,
): Promise<void> {
  let basis = await searchBasis(run, request.queries);
  if (adapt) basis = await adapt(basis, run);
  const plan = await run.searcher.search(
    Object.assign(request, basis, { k: run.options.k }),
    run.call,
  );
  run.onPlan?.(plan);
}
