import { transfer } from 'comlink';
import type { Corpus } from '../../core/corpus.js';
import { copyRows, gather } from '../../core/matrix.js';
import type { BatchFor, ResultBatch, SearchRequest } from '../types.js';
import { PooledWorker } from './pool.js';

let lastId = 0;

/** A worker's copy of every `stride`-th row of a corpus, from row `offset` on. */
export class RemoteShard {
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
