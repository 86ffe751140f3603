import { transfer } from 'comlink';
import { gather } from '../../base/matrix.js';
import type { Corpus } from '../corpus.js';
import { Partition } from '../index/index-delta.js';
import {
  backendError,
  backendFailure,
  type BatchFor,
  type ResultBatch,
  type SearchRequest,
} from '../types.js';
import { WorkerPool, type PooledWorker } from './pool.js';
import type { ShardApi } from './worker.js';
import scriptUrl from './worker.js?worker&url';

const pool = new WorkerPool<ShardApi>(scriptUrl);

let lastId = 0;

/** A worker's copy of some or all rows of a corpus, as ordinary pages have no shared memory. */
export class RemoteShard {
  /** Searches sent and not yet answered. */
  load = 0;
  readonly #id = ++lastId;
  readonly #worker: PooledWorker<ShardApi>;
  readonly #corpus: Corpus;
  readonly #partition: Partition;
  readonly #masks = new WeakMap<Uint8Array, Uint8Array>();
  #sentRows = 0;
  #sentRemovals = 0;
  #updated?: Promise<void>;

  constructor(slot: number, corpus: Corpus, partition = new Partition()) {
    this.#worker = pool.acquire(slot);
    this.#corpus = corpus;
    this.#partition = partition;
  }

  /** Sends what has changed since last time. It does not wait for the worker; `search` does. */
  async sync(signal: AbortSignal): Promise<void> {
    const corpus = this.#corpus;
    const partition = this.#partition;
    const count = partition.before(corpus.count) - this.#sentRows;
    const sourceRow = (i: number): number => partition.toCorpus(this.#sentRows + i);
    if (this.#updated && count === 0 && this.#sentRemovals === corpus.removed.length) return;
    await this.#updated;
    const rows = await gather(corpus, count, sourceRow, signal);
    signal.throwIfAborted();
    const voteKeys = new Uint32Array(count);
    for (let i = 0; i < count; i++) voteKeys[i] = corpus.voteKeys[sourceRow(i)];
    const removed = corpus.removed
      .slice(this.#sentRemovals)
      .filter((row) => partition.owns(row))
      .map((row) => partition.before(row));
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
    this.load++;
    try {
      await this.#updated;
      const own = { ...request, mask: request.mask && this.#maskOf(request.mask) };
      const batch = await this.#worker.run<ResultBatch>(signal, (api, job) =>
        api.search(this.#id, job, own),
      );
      if (!this.#partition.isWhole) this.#renumber(batch);
      return batch as BatchFor<Request>;
    } catch (error) {
      // This thread may have WebAssembly where the worker has none, or the other way round.
      throw backendFailure(error)?.kind === 'wasm' ? backendError('worker-wasm', error) : error;
    } finally {
      this.load--;
    }
  }

  close(): void {
    this.#worker.tell((api) => api.close(this.#id));
    this.#worker.release();
  }

  /** Turns the numbers of this shard's rows into the corpus's. */
  #renumber(batch: ResultBatch): void {
    const partition = this.#partition;
    const { rows } = batch;
    for (let i = 0; i < rows.length; i++) rows[i] = partition.toCorpus(rows[i]);
    const entries = batch.kind === 'nearest' ? batch.shortlists?.entries : undefined;
    for (let i = 0; entries && i < entries.length; i += 3) {
      entries[i] = partition.toCorpus(entries[i]);
    }
  }

  #maskOf(whole: Uint8Array): Uint8Array {
    if (this.#partition.isWhole) return whole;
    if (!this.#masks.has(whole)) {
      const own = new Uint8Array(this.#sentRows);
      for (let i = 0; i < own.length; i++) own[i] = whole[this.#partition.toCorpus(i)];
      this.#masks.set(whole, own);
    }
    return this.#masks.get(whole)!;
  }
}
