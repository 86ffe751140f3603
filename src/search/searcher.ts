import { knnError } from '../errors/error.js';
import type { CallOptions } from '../tasks/call.js';
import { abortable } from '../tasks/scheduling.js';
import { defaultGpu } from './backends/webgpu/adapter.js';
import type { Corpus } from './data/corpus.js';
import { Feed } from './feed.js';
import { Shard } from './index/shard.js';
import { distortionBetween } from './metrics/distortion.js';
import { type Space } from './metrics/space.js';
import { Capabilities } from './planner/capabilities.js';
import { plan, type Workload, type Machine, type Plan, type Route } from './planner/plan.js';
import {
  backendErrorKind,
  type BackendErrorKind,
  type Executor,
  type GpuProvider,
  type Search,
} from './types.js';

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
    this.releaseUnless(corpus);
    if (this.#space?.p !== space.p || !distortionBetween(this.#space, space)) {
      // No index lasts through such a change, so one has only the queries from here on to repay it.
      this.#earlier = { calls: 0, queries: 0 };
      delete this.#deployment?.route;
    }
    this.#space = space;
    const shape = {
      rows: corpus.size,
      dimensions: corpus.dimensions,
      k,
      p: space.p,
      transformed: space.cosine || !!space.scaling,
    };
    const feed = new Feed(search, call);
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
          queries: queries.count - feed.done,
          earlier: this.#earlier,
          built: this.#deployment?.route,
        },
        machine,
      );
      try {
        const deployment = await this.#deploy(search, chosen);
        await feed.run(deployment.executor, chosen);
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

  /** Frees what was built for any other corpus. */
  releaseUnless(corpus: Corpus): void {
    if (this.#deployment && this.#deployment.corpus !== corpus) this.release();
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
