import type { CallOptions } from '../base/call.js';
import { knnError } from '../base/error.js';
import { lazy } from '../base/lazy.js';
import { holdsOnlyBits } from '../base/matrix.js';
import { abortable } from '../base/scheduling.js';
import { wasm } from './backends/wasm/detect.js';
import { defaultGpu, gpuFailuresOf, recordGpuFailure } from './backends/webgpu/provider.js';
import type { Corpus } from './corpus.js';
import { Deployment } from './deployment.js';
import { NearestFeed, RadiusFeed, type Feed } from './feed.js';
import { distortionBetween } from './index/distortion.js';
import { geometryOf, type Space } from './metrics/space.js';
import { Capabilities } from './planner/capabilities.js';
import type { Trial } from './planner/costs.js';
import type { GpuScheduler } from './planner/gpu-scheduler.js';
import { plan, type Plan } from './planner/plan.js';
import type { Machine, Workload } from './planner/routes.js';
import {
  ASSUMED_RADIUS_RESULTS,
  backendFailure,
  type BackendErrorKind,
  type RadiusSearch,
  type Search,
  type SearchInput,
  type Simd,
} from './types.js';

/** Up to this many queries make a small call. Those are planned again each time that their number has grown by this factor. */
const FEW_QUERIES = 8;
const REPLAN_GROWTH = 1.25;

/** Frees the workers and GPU buffers of a searcher that was dropped without `release`. */
const abandoned = new FinalizationRegistry<{ close(): void }>((held) => held.close());

/** A GPU job of this many terms repays timing the shader's two ways to multiply. */
const TIMED_TERMS = 2 ** 33;

async function tunedForGpu(
  plan: Plan,
  { corpus, queries, space, gpu = defaultGpu() }: SearchInput,
): Promise<Plan> {
  const timed = gpu && space.p === 2 && corpus.size * space.width * queries.count >= TIMED_TERMS;
  const loaded = timed && (await import('./backends/webgpu/benchmark.js').catch(() => undefined));
  const speed = loaded ? await loaded.benchmarkGpu(gpu, 2) : undefined;
  return { ...plan, maxTerms: gpuFailuresOf(gpu).maxTerms, floatProducts: speed?.floatProducts };
}

/** Where a trial's code does not load, the tree is taken to do as on evenly spread rows. */
async function trialOf(
  search: SearchInput,
  k: number,
  simd: Simd,
  signal?: AbortSignal,
): Promise<Trial> {
  const loaded = await import('./planner/trial.js').catch(() => undefined);
  const visited = Math.min(1, (k * 2 ** search.space.width) / search.corpus.size);
  return loaded?.tryTree(search, k, simd, signal) ?? { visited, blurred: 0 };
}

const loadSubset = lazy(() => import('./subset.js'));

/** An index that hides most rows visits many in vain. The more queries there are, the sooner a new one repays itself. */
function favoursSubset(
  { corpus, passing, queries }: SearchInput,
  resultsPerQuery: number,
): boolean {
  if (!passing || passing.size === 0) return false;
  const share = passing.size / corpus.size;
  return share < 1 / 16 || (share < 1 / 3 && 4 * queries.count * resultsPerQuery > passing.size);
}

/**
 * Runs searches, one at a time: plans each, keeps its index for the next, and feeds it batches.
 * The caller owns the rows, so a lost device or a dead worker only means planning again.
 */
export class Searcher {
  readonly #choose: (job: Workload, machine: Machine) => Plan;
  #capabilities = new Capabilities();
  #deployment?: Deployment;
  #scheduler?: GpuScheduler;
  #space?: Space;
  /** What the latest trial found, and the size of the corpus and the k that it was made for. */
  #tried?: { trial: Trial; rows: number; k: number };
  #earlier = { calls: 0, queries: 0 };
  /** The plan of the latest small call, which serves others like it `until` that many calls have been made. */
  #latest?: Pick<SearchInput, 'space' | 'backend'> & { k: number; plan: Plan; until: number };

  constructor(choose = plan) {
    this.#choose = choose;
  }

  /** One for the many small searches of a fit. It uses neither workers nor a GPU. */
  static onThisThread(): Searcher {
    return new Searcher((job, machine) =>
      plan({ ...job, warm: wasm.started }, { ...machine, workers: 0, gpu: false }),
    );
  }

  /** Finds each query's k nearest rows. Resolves to the plan that gave the answers. */
  search(search: Search, call: CallOptions): Promise<Plan> {
    if (!favoursSubset(search, search.k)) return this.#run(new NearestFeed(search, call), call);
    return loadSubset(call.signal)
      .then(({ nearestInSubset }) => nearestInSubset(search, call.signal))
      .then((own) => this.#runOnce(new NearestFeed(own, call), call));
  }

  /** Finds all rows within a radius of each query. Resolves to the plan that gave the answers. */
  async searchRadius(search: RadiusSearch, call: CallOptions): Promise<Plan> {
    if (!favoursSubset(search, ASSUMED_RADIUS_RESULTS)) {
      return this.#run(new RadiusFeed(search, call), call);
    }
    const { radiusInSubset } = await loadSubset(call.signal);
    return this.#runOnce(new RadiusFeed(await radiusInSubset(search, call.signal), call), call);
  }

  /** For a temporary corpus, which must not displace the index that is kept here. */
  async #runOnce(feed: Feed, call: CallOptions): Promise<Plan> {
    const searcher = new Searcher(this.#choose);
    try {
      return await searcher.#run(feed, call);
    } finally {
      searcher.release();
    }
  }

  /** The short path: a small call like the last one goes straight to the index on this thread. */
  async #run(feed: Feed, call: CallOptions): Promise<Plan> {
    const { corpus, queries, space, backend, gpu } = feed.search;
    const latest = this.#latest;
    const deployment = this.#deployment;
    if (
      latest?.space === space &&
      latest.backend === backend &&
      latest.k === feed.resultsPerQuery &&
      latest.until > this.#earlier.calls &&
      queries.count <= FEW_QUERIES &&
      deployment?.corpus === corpus &&
      deployment.gpu === gpu
    ) {
      try {
        await feed.runAtOnce(deployment.local!, latest.plan);
        this.#count(queries.count);
        return latest.plan;
      } catch (error) {
        if (!backendFailure(error)) throw error;
      }
    }
    this.#latest = undefined;
    return this.#planAndRun(feed, call);
  }

  #count(queries: number): void {
    this.#earlier.calls++;
    this.#earlier.queries += queries;
  }

  async #planAndRun(feed: Feed, call: CallOptions): Promise<Plan> {
    const { search } = feed;
    const { corpus, queries, space, backend } = search;
    this.releaseUnless(corpus);
    if (this.#space?.p !== space.p || !distortionBetween(this.#space, space)) {
      // No index survives this change of space, so earlier queries no longer count towards repaying one.
      this.#earlier = { calls: 0, queries: 0 };
      this.#tried = undefined;
      delete this.#deployment?.route;
      this.#closeScheduler();
    }
    this.#space = space;
    const shape = {
      rows: corpus.size,
      dimensions: corpus.dimensions,
      k: feed.resultsPerQuery,
      p: space.p,
      transformed: !!(space.geometry ?? space.transform),
      bits: space.geometry
        ? !!geometryOf(space)!.bitNorm
        : !space.transform && corpus.holdsOnlyBits && holdsOnlyBits(queries),
    };
    const met = new Map<BackendErrorKind, number>();
    for (;;) {
      const workload = {
        ...shape,
        tried: this.#trialFor(shape),
        backend,
        queries: queries.count - feed.done,
        earlier: this.#earlier,
        built: this.#deployment?.route,
      };
      const chosen = this.#choose(workload, this.#capabilities.describe(search.gpu));
      const { signal } = call;
      try {
        if (chosen.trial) {
          const trial = await abortable(trialOf(search, shape.k, chosen.trial, signal), signal);
          this.#tried = { ...shape, trial };
          continue;
        }
        const deployment = this.#deploymentFor(search);
        const executor = await deployment.executorFor(chosen, signal);
        const scheduler = chosen.gpuCandidate && (await this.#schedulerFor(search, signal));
        const onGpu = chosen.index === 'webgpu';
        let used = chosen;
        if (scheduler) used = await scheduler.run(feed, executor, chosen, call.signal);
        else await feed.run(executor, onGpu ? await tunedForGpu(chosen, search) : chosen);
        deployment.route = chosen;
        this.#count(queries.count);
        if (deployment.local && !scheduler && !onGpu && queries.count <= FEW_QUERIES) {
          const until = REPLAN_GROWTH * this.#earlier.calls;
          this.#latest = { space, backend, k: shape.k, plan: chosen, until };
        }
        return used;
      } catch (error) {
        const failure = backendFailure(error);
        if (!failure) throw error;
        this.#close();
        // A worker may lack WebGPU where this thread has it.
        if (failure.terms > 0 || chosen.workers === 0) recordGpuFailure(failure, search.gpu);
        met.set(failure.kind, (met.get(failure.kind) ?? 0) + 1);
        if (!this.#capabilities.recordFailure(failure, chosen, met.get(failure.kind)!)) {
          throw knnError('webgpuFailed', { detail: failure.message });
        }
      }
    }
  }

  /** Frees everything. The next search starts afresh. */
  release(): void {
    this.#close();
    this.#closeScheduler();
    this.#capabilities = new Capabilities();
    this.#tried = undefined;
    this.#earlier = { calls: 0, queries: 0 };
  }

  /** Frees what was built for any other corpus. */
  releaseUnless(corpus: Corpus): void {
    if (this.#deployment && this.#deployment.corpus !== corpus) this.release();
  }

  #close(): void {
    this.#latest = undefined;
    if (!this.#deployment) return;
    abandoned.unregister(this.#deployment);
    this.#deployment.close();
    this.#deployment = undefined;
  }

  #closeScheduler(): void {
    if (!this.#scheduler) return;
    abandoned.unregister(this.#scheduler);
    this.#scheduler.close();
    this.#scheduler = undefined;
  }

  /** Undefined if its code does not load. */
  async #schedulerFor(
    { corpus, gpu }: SearchInput,
    signal?: AbortSignal,
  ): Promise<GpuScheduler | undefined> {
    const provider = gpu ?? defaultGpu()!;
    if (this.#scheduler?.gpu === provider) return this.#scheduler;
    this.#closeScheduler();
    const loading = import('./planner/gpu-scheduler.js').catch(() => undefined);
    const loaded = await abortable(loading, signal);
    this.#scheduler = loaded && new loaded.GpuScheduler(corpus, provider);
    if (this.#scheduler) abandoned.register(this, this.#scheduler, this.#scheduler);
    return this.#scheduler;
  }

  /** A trial holds until the rows or k have doubled or halved. */
  #trialFor({ rows, k }: Pick<Workload, 'rows' | 'k'>): Trial | undefined {
    const tried = this.#tried;
    const holds =
      tried && Math.max(rows / tried.rows, tried.rows / rows, k / tried.k, tried.k / k) <= 2;
    return holds ? tried.trial : undefined;
  }

  #deploymentFor({ corpus, gpu }: SearchInput): Deployment {
    if (this.#deployment?.gpu !== gpu) this.#close();
    if (!this.#deployment) {
      this.#deployment = new Deployment(corpus, gpu);
      abandoned.register(this, this.#deployment, this.#deployment);
    }
    return this.#deployment;
  }
}
