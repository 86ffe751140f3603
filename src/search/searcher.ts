import { knnError } from '../errors/error.js';
import type { CallOptions } from '../tasks/call.js';
import { abortable, yieldIfDue } from '../tasks/scheduling.js';
import { defaultGpu } from './backends/webgpu/adapter.js';
import type { Corpus } from './data/corpus.js';
import { sliceRows, type Matrix } from './data/matrix.js';
import { Shard } from './index/shard.js';
import { sameSpace, type Space } from './metrics/space.js';
import { Capabilities } from './planner/capabilities.js';
import { plan, type Workload, type Machine, type Plan, type Route } from './planner/plan.js';
import {
  backendErrorKind,
  type NeighborBatch,
  type GpuProvider,
  type BackendErrorKind,
  type SearchRequest,
  type Executor,
} from './types.js';

export interface Search {
  corpus: Corpus;
  queries: Matrix;
  space: Space;
  k: number;
  countTies: boolean;
  backend: Workload['backend'];
  gpu?: GpuProvider;
  /** Called once per query, in order. The query's answer is the `at`-th in `found`. */
  receive(query: number, found: NeighborBatch, at: number): void;
}

/** Queries per batch at most: enough to fill a backend, and few enough for steady progress. */
const BATCH_QUERIES = { webgpu: 2048, kdtree: 32768, scan: 512 };

/** These bound a batch's memory. */
const BATCH_NUMBERS = 1 << 21;
const BATCH_NEIGHBORS = 1 << 19;

/** A worker's batch has at least this many queries, to share the cost of a pass over the rows. */
const MIN_SHARE = 32;

/** Neighbours handed over between checks of the clock. */
const YIELD_NEIGHBORS = 4096;

interface Deployment {
  executor: Executor;
  corpus: Corpus;
  /** The routes that one executor can serve share a layout. */
  layout: string;
  gpu?: GpuProvider;
  /** The route that the executor's index was last used for. */
  route?: Route;
}

/** Frees the workers and GPU buffers of a searcher that was dropped without `release`. */
const abandoned = new FinalizationRegistry<Executor>((executor) => executor.close());

function localExecutor(corpus: Corpus, gpu?: GpuProvider): Executor {
  const shard = new Shard(corpus, gpu ?? defaultGpu());
  return {
    depth: 1,
    sync: () => shard.rest(),
    search: (request, signal) => shard.search(request, signal),
    close: () => shard.close(),
  };
}

/**
 * Runs searches, one at a time: plans each, keeps its index for the next, and feeds it batches.
 * The caller owns the rows, so a lost device or a dead worker only means planning again.
 */
export class Searcher {
  readonly #choose: (job: Workload, machine: Machine) => Plan;
  #capabilities = new Capabilities();
  #deployment?: Deployment;
  #space?: Space;
  #earlier = { calls: 0, queries: 0 };

  constructor(choose = plan) {
    this.#choose = choose;
  }

  /** Resolves to the plan that gave the answers. */
  async search(search: Search, call: CallOptions): Promise<Plan> {
    const { corpus, queries, space, k, backend } = search;
    if (this.#deployment && this.#deployment.corpus !== corpus) this.release();
    if (!this.#space || !sameSpace(this.#space, space)) {
      // An edit changes the scaling, so while edits and queries alternate, no index repays itself.
      this.#space = space;
      this.#earlier = { calls: 0, queries: 0 };
      delete this.#deployment?.route;
    }
    const shape = {
      rows: corpus.size,
      dimensions: corpus.dimensions,
      k,
      p: space.p,
      transformed: space.cosine || !!space.scaling,
    };
    const progress = { done: 0 };
    const met = new Map<BackendErrorKind, number>();
    for (;;) {
      const machine = await abortable(
        this.#capabilities.describe(backend, search.gpu),
        call.signal,
      );
      const chosen = this.#choose(
        {
          ...shape,
          backend,
          queries: queries.count - progress.done,
          earlier: this.#earlier,
          built: this.#deployment?.route,
        },
        machine,
      );
      try {
        const deployment = await this.#deploy(search, chosen);
        await feed(deployment.executor, search, chosen, progress, call);
        deployment.route = chosen;
        this.#earlier = {
          calls: this.#earlier.calls + 1,
          queries: this.#earlier.queries + queries.count,
        };
        return chosen;
      } catch (error) {
        const kind = backendErrorKind(error);
        if (!kind) throw error;
        this.#close();
        met.set(kind, (met.get(kind) ?? 0) + 1);
        const final = this.#capabilities.learn(kind, chosen, met.get(kind)!);
        if (final && kind === 'gpu' && backend === 'webgpu' && chosen.workers === 0) {
          throw knnError('webgpuFailed', { detail: (error as Error).message });
        }
      }
    }
  }

  /** Frees everything. The next search starts afresh. */
  release(): void {
    this.#close();
    this.#capabilities = new Capabilities();
    this.#earlier = { calls: 0, queries: 0 };
  }

  #close(): void {
    if (!this.#deployment) return;
    abandoned.unregister(this.#deployment);
    this.#deployment.executor.close();
    this.#deployment = undefined;
  }

  async #deploy({ corpus, gpu }: Search, { workers, backend }: Plan): Promise<Deployment> {
    const split = workers > 1 && backend === 'scan';
    const layout = [workers, split].join();
    if (this.#deployment?.layout === layout && this.#deployment.gpu === gpu) {
      return this.#deployment;
    }
    const executor =
      workers > 0
        ? (await import('./workers/executor.js')).workerExecutor(corpus, workers, split)
        : localExecutor(corpus, gpu);
    this.#close();
    this.#deployment = { executor, corpus, layout, gpu };
    abandoned.register(this, executor, this.#deployment);
    return this.#deployment;
  }
}

/** Sends the queries from `progress.done` on to an executor, and hands over the answers in order. */
async function feed(
  executor: Executor,
  search: Search,
  route: Plan,
  progress: { done: number },
  call: CallOptions,
): Promise<void> {
  const { queries, space, k, countTies } = search;
  const fitting = Math.min(
    BATCH_QUERIES[route.backend],
    BATCH_NUMBERS / space.width,
    BATCH_NEIGHBORS / k,
  );
  // Equal batches, and as many for each worker, if there are queries enough.
  const lanes = route.workers > 1 && queries.count >= MIN_SHARE * route.workers ? route.workers : 1;
  const size = Math.ceil(queries.count / (lanes * Math.ceil(queries.count / fitting / lanes)));
  const yieldEvery = Math.ceil(YIELD_NEIGHBORS / k);
  // Stops the batches in flight however this function ends.
  const ended = new AbortController();
  const ask = (start: number, end: number): Promise<NeighborBatch> => {
    const request: SearchRequest = {
      queries: sliceRows(queries, start, end),
      space,
      k,
      countTies,
      filter: route.filter,
      simd: route.simd,
    };
    const answer = executor.search(request, ended.signal, lanes > 1 && end - start > 1);
    answer.catch(() => {});
    return answer;
  };
  try {
    await abortable(executor.sync(call.signal ?? ended.signal), call.signal);
    const inFlight: Promise<NeighborBatch>[] = [];
    for (let sent = progress.done; progress.done < queries.count;) {
      for (; sent < queries.count && inFlight.length < executor.depth; sent += size) {
        inFlight.push(ask(sent, Math.min(queries.count, sent + size)));
      }
      const found = await abortable(inFlight.shift()!, call.signal);
      const tieOverflow = new Set(found.tieOverflow);
      for (let at = 0; at < found.tieStarts.length - 1; at++, progress.done++) {
        const query = progress.done;
        if (tieOverflow.has(at)) {
          search.receive(query, await abortable(ask(query, query + 1), call.signal), 0);
        } else search.receive(query, found, at);
        if ((at + 1) % yieldEvery === 0) await yieldIfDue(call.signal);
      }
      call.onProgress?.(progress.done / queries.count);
    }
  } finally {
    ended.abort();
  }
}
