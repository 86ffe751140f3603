import { Queue } from '../tasks/queue.js';
import type {
  Filter,
  FilterKind,
  FilterSource,
  Found,
  GpuProvider,
  SearchRequest,
} from './contract.js';
import type { Corpus } from './corpus.js';
import {
  distortionBetween,
  filterOrder,
  sameScaling,
  shortestRow,
  type Distortion,
} from './distortion.js';
import { Ranking } from './exact/ranking.js';
import { buildKdTree } from './kdtree/filter.js';
import { Roster } from './roster.js';
import { buildDirect } from './scan/direct.js';
import type { Space } from './space.js';

/** The larger filters load on first use. */
const BUILDERS: Record<FilterKind, (source: FilterSource) => Filter | Promise<Filter>> = {
  direct: buildDirect,
  kdtree: buildKdTree,
  codes: async (source) => (await import('./scan/quantised.js')).buildQuantised(source, false),
  sketch: async (source) => (await import('./scan/quantised.js')).buildQuantised(source, true),
  webgpu: async (source) => (await import('./webgpu/filter.js')).buildGpuFilter(source),
};

/** A rebuild costs about as much as ranking each row this many times, plus a fixed amount. */
const REBUILD_RANKS_PER_ROW = 4;
const REBUILD_RANKS_FIXED = 4096;

/** Bounds that a changed scaling has loosened by more than this let too many rows through. */
const MAX_DRIFT = 0.25;

/** An index takes in added rows in one step, which this keeps short. */
const MAX_ADDED_NUMBERS = 1 << 22;

interface Index {
  /** Everything about a request that an index cannot adapt to. */
  key: string;
  space: Space;
  roster: Roster;
  filter: Filter;
  shortestRow?: number;
  /** Exact distances that a fresh index would have saved. */
  wasted: number;
}

/** Searches a corpus on this thread. It keeps one index, and rebuilds it only when that pays. */
export class Shard {
  readonly #corpus: Corpus;
  readonly #gpu?: GpuProvider;
  readonly #queue = new Queue();
  #index?: Index;
  /** Room for a batch of placed queries. A new one each time would pile up faster than it is freed. */
  #points = new Float64Array(0);

  constructor(corpus: Corpus, gpu?: GpuProvider) {
    this.#corpus = corpus;
    this.#gpu = gpu;
  }

  search(request: SearchRequest, signal: AbortSignal): Promise<Found> {
    return this.#queue.run(async () => {
      const { filter: kind, simd, space } = request;
      const target = { ...space, p: filterOrder(kind, space.p) };
      const key = [kind, simd, target.p, target.cosine, !target.scaling].join();
      let index = this.#index;
      let distortion = index?.key === key ? await this.#reuse(index, request, signal) : undefined;
      if (!index || !distortion) {
        const roster = new Roster(this.#corpus);
        const rows = await roster.enrol(signal);
        const source = { matrix: this.#corpus, rows, space: target, simd, gpu: this.#gpu, signal };
        // The old filter goes last, so that it keeps a shared GPU device alive for the new one.
        const filter = await BUILDERS[kind](source);
        this.#drop();
        this.#index = index = { key, space: target, roster, filter, wasted: 0 };
        distortion = distortionBetween(target, space, 0);
      }
      const length = request.queries.count * space.width;
      if (this.#points.length < length) this.#points = new Float64Array(length);
      const ranking = new Ranking(
        this.#corpus,
        index.roster,
        request,
        distortion,
        this.#points.subarray(0, length),
        signal,
      );
      await index.filter.search(ranking);
      return ranking.finish();
    }, signal);
  }

  /** Settles once the searches asked for so far have ended. */
  rest(): Promise<void> {
    return this.#queue.run(() => {});
  }

  close(): void {
    this.#queue.inTurn(() => this.#drop());
  }

  /** How to search with the present index, or nothing once it has wasted the cost of a new one. */
  async #reuse(
    index: Index,
    { space, queries }: SearchRequest,
    signal: AbortSignal,
  ): Promise<Distortion | undefined> {
    index.roster.catchUp();
    if (space.cosine && !sameScaling(index.space.scaling, space.scaling)) {
      index.shortestRow ??= await shortestRow(index.space, this.#corpus, signal);
    }
    const distortion = distortionBetween(index.space, space, index.shortestRow ?? 0);
    const fresh = distortionBetween({ ...space, p: index.space.p }, space, 0);
    const drift =
      distortion.high / distortion.low / (fresh.high / fresh.low) - 1 + distortion.slack;
    const { filter, roster } = index;
    const added = roster.recent.length;
    // Slack is worked out from the rows that were indexed, so it must be 0 for more to join them.
    if (
      added > 0 &&
      added <= (filter.room ?? 0) &&
      added * space.width <= MAX_ADDED_NUMBERS &&
      distortion.slack === 0
    ) {
      filter.add?.(roster.takeRecent());
      index.shortestRow = undefined;
    }
    const { size } = this.#corpus;
    index.wasted += queries.count * (roster.recent.length + size * drift * drift);
    const worthKeeping = index.wasted <= size * REBUILD_RANKS_PER_ROW + REBUILD_RANKS_FIXED;
    return drift <= MAX_DRIFT && worthKeeping ? distortion : undefined;
  }

  #drop(): void {
    this.#index?.filter.dispose?.();
    this.#index = undefined;
  }
}
