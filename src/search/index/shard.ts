import { Queue } from '../../base/scheduling.js';
import { buildDirect } from '../backends/direct-scan.js';
import { buildPlainTree } from '../backends/kdtree/kd-tree.js';
import type { Corpus } from '../corpus.js';
import { geometryOf, type Space } from '../metrics/space.js';
import { PointCache } from '../results/point-cache.js';
import { Reranker, type Scratch } from '../results/reranker.js';
import {
  backendError,
  type BackendErrorKind,
  type BatchFor,
  type Executor,
  type GpuProvider,
  type IndexKind,
  type IndexSource,
  type SearchIndex,
  type SearchRequest,
  type Simd,
} from '../types.js';
import { distortionBetween, indexOrder, type Distortion } from './distortion.js';
import { IndexDelta, Partition } from './index-delta.js';

function notLoaded(kind: BackendErrorKind, what: string): () => never {
  return () => {
    throw backendError(kind, `${what} did not load`);
  };
}

const noWasm = notLoaded('wasm', 'the WebAssembly code');

const loadScan = (): Promise<typeof import('../backends/simd/simd-scan.js')> =>
  import('../backends/simd/simd-scan.js').catch(noWasm);

export const loadTree = (): Promise<typeof import('../backends/kdtree/simd-tree.js')> =>
  import('../backends/kdtree/simd-tree.js').catch(noWasm);

/** The larger indexes load on first use. */
const BUILDERS: Record<IndexKind, (source: IndexSource) => SearchIndex | Promise<SearchIndex>> = {
  direct: buildDirect,
  kdtree: async (source) =>
    source.simd === 'none' ? buildPlainTree(source) : (await loadTree()).buildSimdTree(source),
  codes: async (source) => (await loadScan()).buildQuantised(source, false),
  sketch: async (source) => (await loadScan()).buildQuantised(source, true),
  bits: async (source) =>
    (await import('../backends/bits/bit-scan.js').catch(noWasm)).buildBitScan(source),
  webgpu: async (source) =>
    (
      await import('../backends/webgpu/gpu-scan.js').catch(notLoaded('gpu', 'its code'))
    ).buildGpuScan(source),
};

/** A rebuild costs about as much as ranking each row this many times, plus a fixed amount. */
const REBUILD_RANKS_PER_ROW = 4;
const REBUILD_RANKS_FIXED = 4096;

/** An index takes in added rows in one step, which this keeps short. */
const MAX_ADDED_NUMBERS = 1 << 22;

/** Rows that an index lacks are ranked in one step for each query, which this keeps short. */
const MAX_RECENT_NUMBERS = 1 << 18;

interface BuiltIndex {
  kind: IndexKind;
  simd: Simd;
  space: Space;
  delta: IndexDelta;
  index: SearchIndex;
  /** Exact distances that a fresh index would have saved. */
  wasted: number;
}

/** Searches a corpus on this thread. It keeps one index, and rebuilds it only when that pays. */
export class Shard implements Executor {
  readonly depth = 1;
  readonly #corpus: Corpus;
  readonly #gpu?: GpuProvider;
  readonly #partition: Partition;
  readonly #queue = new Queue();
  #built?: BuiltIndex;
  readonly #scratch: Scratch;

  constructor(corpus: Corpus, gpu?: GpuProvider, partition = new Partition()) {
    this.#partition = partition;
    this.#corpus = corpus;
    this.#gpu = gpu;
    this.#scratch = {
      points: new Float64Array(0),
      query: new Float64Array(0),
      rows: new PointCache(corpus),
      lists: [],
    };
  }

  search<Request extends SearchRequest>(
    request: Request,
    signal?: AbortSignal,
  ): Promise<BatchFor<Request>> {
    return this.#queue.run(async () => {
      const { index: kind, simd, space, floatProducts } = request;
      const p = indexOrder(kind, space.p);
      let built = this.#built;
      const fits = built?.kind === kind && built.simd === simd && built.space.p === p;
      let distortion = fits ? distortionBetween(built!.space, space) : undefined;
      if (!built || !distortion || !this.#catchUp(built, request.queries.count, distortion)) {
        const target = { ...space, p };
        const delta = new IndexDelta(this.#corpus, this.#partition);
        const rows = await delta.rowsToIndex(space, signal);
        const [matrix, gpu] = [this.#corpus, this.#gpu];
        const source = { matrix, rows, space: target, simd, gpu, floatProducts, signal };
        // The old index goes last, so that it keeps a shared GPU device alive for the new one.
        const index = await BUILDERS[kind](source);
        this.#drop();
        this.#built = built = { kind, simd, space: target, delta, index, wasted: 0 };
        distortion = distortionBetween(target, space)!;
      }
      if (!built.index.onBits) distortion.high *= geometryOf(space)?.stretch ?? 1;
      const start = performance.now();
      const reranker = new Reranker(
        this.#corpus,
        built.delta,
        request,
        distortion,
        this.#scratch,
        signal,
      );
      await built.index.search(reranker);
      return reranker.finish(performance.now() - start) as BatchFor<Request>;
    }, signal);
  }

  /** Resolves once the searches asked for so far have ended. */
  sync(): Promise<void> {
    return this.#queue.run(() => {});
  }

  close(): void {
    this.#queue.inTurn(() => this.#drop());
  }

  /** Brings the index up to date with the edits. False once it has wasted the cost of a new one. */
  #catchUp(built: BuiltIndex, queries: number, { drift }: Distortion): boolean {
    const { index, delta, space } = built;
    const numbers = delta.missing * space.width;
    const takesThem = delta.missing <= (index.room ?? 0) && numbers <= MAX_ADDED_NUMBERS;
    if (!takesThem && numbers > MAX_RECENT_NUMBERS) return false;
    delta.catchUp();
    if (takesThem && delta.recent.length > 0) index.add?.(delta.takeRecent());
    // A rough guess at the rows that looser bounds let through.
    built.wasted += queries * (delta.recent.length + this.#corpus.size * drift * drift);
    return built.wasted <= this.#corpus.size * REBUILD_RANKS_PER_ROW + REBUILD_RANKS_FIXED;
  }

  #drop(): void {
    this.#built?.index.dispose?.();
    this.#built = undefined;
  }
}
