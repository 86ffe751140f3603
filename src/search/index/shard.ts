import { Queue } from '../../core/queue.js';
import { buildDirect } from '../backends/brute/filter.js';
import { buildKdTree } from '../backends/kdtree/filter.js';
import type { Corpus } from '../../core/corpus.js';
import { distortionBetween, filterOrder, type Distortion } from './distortion.js';
import { type Space } from '../../metrics/space.js';
import { Reranker, type Scratch } from '../results/reranker.js';
import {
  backendError,
  type BackendErrorKind,
  type Filter,
  type FilterKind,
  type FilterSource,
  type ResultBatch,
  type GpuProvider,
  type SearchRequest,
  type Simd,
} from '../types.js';
import { IndexDelta } from './index-delta.js';

function notLoaded(kind: BackendErrorKind, what: string): () => never {
  return () => {
    throw backendError(kind, `${what} did not load`);
  };
}

const loadScan = (): Promise<typeof import('../backends/simd/filter.js')> =>
  import('../backends/simd/filter.js').catch(notLoaded('wasm', 'the WebAssembly code'));

/** The larger filters load on first use. */
const BUILDERS: Record<FilterKind, (source: FilterSource) => Filter | Promise<Filter>> = {
  direct: buildDirect,
  kdtree: buildKdTree,
  codes: async (source) => (await loadScan()).buildQuantised(source, false),
  sketch: async (source) => (await loadScan()).buildQuantised(source, true),
  webgpu: async (source) =>
    (
      await import('../backends/webgpu/filter.js').catch(notLoaded('gpu', 'its code'))
    ).buildGpuFilter(source),
};

/** A rebuild costs about as much as ranking each row this many times, plus a fixed amount. */
const REBUILD_RANKS_PER_ROW = 4;
const REBUILD_RANKS_FIXED = 4096;

/** An index takes in added rows in one step, which this keeps short. */
const MAX_ADDED_NUMBERS = 1 << 22;

/** Rows that an index lacks are ranked in one step for each query, which this keeps short. */
const MAX_RECENT_NUMBERS = 1 << 18;

interface Index {
  kind: FilterKind;
  simd: Simd;
  space: Space;
  delta: IndexDelta;
  filter: Filter;
  /** Exact distances that a fresh index would have saved. */
  wasted: number;
}

/** Searches a corpus on this thread. It keeps one index, and rebuilds it only when that pays. */
export class Shard {
  readonly #corpus: Corpus;
  readonly #gpu?: GpuProvider;
  readonly #queue = new Queue();
  #index?: Index;
  readonly #scratch: Scratch = { points: new Float64Array(0), lists: [] };

  constructor(corpus: Corpus, gpu?: GpuProvider) {
    this.#corpus = corpus;
    this.#gpu = gpu;
  }

  search(request: SearchRequest, signal: AbortSignal): Promise<ResultBatch> {
    return this.#queue.run(async () => {
      const { filter: kind, simd, space } = request;
      const target = { ...space, p: filterOrder(kind, space.p) };
      let index = this.#index;
      const fits = index?.kind === kind && index.simd === simd && index.space.p === target.p;
      let distortion = fits ? distortionBetween(index!.space, space) : undefined;
      if (!index || !distortion || !this.#catchUp(index, request.queries.count, distortion)) {
        const delta = new IndexDelta(this.#corpus);
        const rows = await delta.rowsToIndex(space, signal);
        const source = { matrix: this.#corpus, rows, space: target, simd, gpu: this.#gpu, signal };
        // The old filter goes last, so that it keeps a shared GPU device alive for the new one.
        const filter = await BUILDERS[kind](source);
        this.#drop();
        this.#index = index = { kind, simd, space: target, delta, filter, wasted: 0 };
        distortion = distortionBetween(target, space)!;
      }
      const start = performance.now();
      const reranker = new Reranker(
        this.#corpus,
        index.delta,
        request,
        distortion,
        this.#scratch,
        signal,
      );
      await index.filter.search(reranker);
      return { ...reranker.finish(), time: performance.now() - start };
    }, signal);
  }

  /** Settles once the searches asked for so far have ended. */
  rest(): Promise<void> {
    return this.#queue.run(() => {});
  }

  close(): void {
    this.#queue.inTurn(() => this.#drop());
  }

  /** Brings the index up to date with the edits. False once it has wasted the cost of a new one. */
  #catchUp(index: Index, queries: number, { drift }: Distortion): boolean {
    const { filter, delta, space } = index;
    const numbers = delta.missing * space.width;
    const takesThem = delta.missing <= (filter.room ?? 0) && numbers <= MAX_ADDED_NUMBERS;
    if (!takesThem && numbers > MAX_RECENT_NUMBERS) return false;
    delta.catchUp();
    if (takesThem && delta.recent.length > 0) filter.add?.(delta.takeRecent());
    // A rough guess at the rows that looser bounds let through.
    index.wasted += queries * (delta.recent.length + this.#corpus.size * drift * drift);
    return index.wasted <= this.#corpus.size * REBUILD_RANKS_PER_ROW + REBUILD_RANKS_FIXED;
  }

  #drop(): void {
    this.#index?.filter.dispose?.();
    this.#index = undefined;
  }
}
