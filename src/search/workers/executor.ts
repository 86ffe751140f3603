import { transfer } from 'comlink';
import type { Corpus } from '../../core/corpus.js';
import { copyRows, gather } from '../../core/matrix.js';
import { mergeNearest, mergeRadius } from '../results/merge.js';
import type {
  BatchFor,
  Executor,
  NearestRequest,
  NeighborBatch,
  ResultBatch,
  SearchRequest,
} from '../types.js';
import { PooledWorker } from './pool.js';
import { searchInSlabs, widestColumn } from './slabs.js';

/** Shortlists save little on narrower rows, and for a larger k they seldom settle a vote. */
const SHORTLIST_MIN_WIDTH = 32;
const SHORTLIST_MAX_K = 64;

/** This thread ranks the queries that shortlists leave undecided. Beyond this share of them, the shards do the ranking again. */
const MAX_UNDECIDED = 1 / 3;

let lastId = 0;

/** A worker's copy of every `stride`-th row of a corpus, from row `offset` on. */
class RemoteShard {
  /** Searches sent and not yet answered. */
  load = 0;
  readonly #id = ++lastId;
  readonly #worker: PooledWorker;
  readonly #corpus: Corpus;
  readonly #offset: number;
  readonly #stride: number;
  readonly #masks = new WeakMap<Uint8Array, Uint8Array>();
  #sentRows = 0;
  #sentRemovals = 0;
  #updated?: Promise<void>;

  constructor(slot: number, corpus: Corpus, stride: number) {
    this.#worker = PooledWorker.acquire(slot);
    this.#corpus = corpus;
    this.#offset = slot % stride;
    this.#stride = stride;
  }

  /** Sends what has changed since last time. It does not wait for the worker; `search` does. */
  async sync(signal: AbortSignal): Promise<void> {
    const corpus = this.#corpus;
    const stride = this.#stride;
    const first = this.#offset + this.#sentRows * stride;
    const count = Math.max(0, Math.ceil((corpus.count - first) / stride));
    if (this.#updated && count === 0 && this.#sentRemovals === corpus.removed.length) return;
    await this.#updated;
    const rows = await (stride === 1
      ? copyRows(corpus, first, signal)
      : gather(corpus, count, (i) => first + i * stride, signal));
    signal.throwIfAborted();
    const voteKeys = corpus.voteKeys.slice(first, first + count);
    for (let i = 0; stride > 1 && i < count; i++) voteKeys[i] = corpus.voteKeys[first + i * stride];
    const removed = corpus.removed
      .slice(this.#sentRemovals)
      .filter((row) => row % stride === this.#offset)
      .map((row) => Math.floor(row / stride));
    this.#sentRows += count;
    this.#sentRemovals = corpus.removed.length;
    this.#updated = this.#worker.call((api) =>
      api.update(
        this.#id,
        transfer(rows, [rows.data.buffer]),
        transfer(voteKeys, [voteKeys.buffer]),
        removed,
      ),
    );
    this.#updated.catch(() => {});
  }

  async search<Request extends SearchRequest>(
    request: Request,
    signal: AbortSignal,
  ): Promise<BatchFor<Request>> {
    const job = ++lastId;
    const cancel = (): void => this.#worker.tell((api) => api.cancel(job));
    this.load++;
    try {
      await this.#updated;
      signal.throwIfAborted();
      signal.addEventListener('abort', cancel);
      const own = { ...request, mask: request.mask && this.#maskOf(request.mask) };
      const batch = await this.#worker.call<ResultBatch>((api) => api.search(this.#id, job, own));
      return batch as BatchFor<Request>;
    } finally {
      this.load--;
      signal.removeEventListener('abort', cancel);
    }
  }

  close(): void {
    this.#worker.tell((api) => api.close(this.#id));
    this.#worker.release();
  }

  #maskOf(whole: Uint8Array): Uint8Array {
    if (this.#stride === 1) return whole;
    if (!this.#masks.has(whole)) {
      const own = new Uint8Array(this.#sentRows);
      for (let i = 0; i < own.length; i++) own[i] = whole[this.#offset + i * this.#stride];
      this.#masks.set(whole, own);
    }
    return this.#masks.get(whole)!;
  }
}

/**
 * Ordinary pages have no shared memory, so each worker holds its own rows. With `split`, they share
 * out the rows and each sees every query, which suits a scan. Otherwise each holds all rows and
 * they share out the queries by region, which suits a tree.
 */
export function workerExecutor(corpus: Corpus, workers: number, split: boolean): Executor {
  const shards = Array.from(
    { length: workers },
    (_, slot) => new RemoteShard(slot, corpus, split ? workers : 1),
  );
  let turn = 0;
  let shortlistsFail = false;
  let axis: number | undefined;

  /**
   * Much of a shard's time goes on finding a first limit. In a stream, the shards take turns to do
   * that for a batch, and the others start from the k-th distance that it found.
   */
  async function searchAll(
    request: NearestRequest,
    signal: AbortSignal,
    inStream: boolean,
  ): Promise<NeighborBatch[]> {
    if (!inStream) {
      return Promise.all(shards.map((shard) => shard.search(request, signal)));
    }
    const leader = shards[turn++ % workers];
    const first = await leader.search(request, signal);
    const { k, queries } = request;
    const bounds = Float64Array.from({ length: queries.count }, (_, q) =>
      Math.min(first.distances[q * k + k - 1], first.shortlists?.radii[q] ?? Infinity),
    );
    return Promise.all(
      shards.map((shard) =>
        shard === leader ? first : shard.search({ ...request, bounds }, signal),
      ),
    );
  }

  return {
    // Enough batches that no worker waits for this thread, or for a slower worker.
    depth: 2 * workers + 1,
    async sync(signal) {
      shortlistsFail = false;
      for (const shard of shards) await shard.sync(signal);
    },
    async search(request, signal, inStream) {
      const room = request.room / workers;
      if (split && request.kind === 'radius') {
        const parts = shards.map((shard) => shard.search({ ...request, room }, signal));
        return mergeRadius(await Promise.all(parts), request, signal);
      }
      if (split && request.kind === 'nearest') {
        const winners =
          request.winners &&
          !shortlistsFail &&
          request.space.width >= SHORTLIST_MIN_WIDTH &&
          request.k <= SHORTLIST_MAX_K;
        const parts = await searchAll(
          { ...request, room, winners, partial: true },
          signal,
          inStream,
        );
        const batch = await mergeNearest(parts, corpus, request, signal);
        const undecided = batch.winners?.filter((voteKey) => voteKey < 0).length ?? 0;
        if (inStream && undecided > MAX_UNDECIDED * request.queries.count) shortlistsFail = true;
        return batch;
      }
      if (!inStream || workers === 1 || request.queries.count < workers) {
        return shards.reduce((a, b) => (b.load < a.load ? b : a)).search(request, signal);
      }
      return searchInSlabs(
        request.queries,
        (axis ??= widestColumn(request.queries)),
        shards.map((shard) => (queries) => shard.search({ ...request, room, queries }, signal)),
      );
    },
    close: () => shards.forEach((shard) => shard.close()),
  };
}
