import { wrap, type Remote } from 'comlink';
import { abortable } from '../../base/scheduling.js';
import { backendError } from '../types.js';
import type { PooledApi } from './serve.js';
import { FORBIDDEN, spawn, type Thread } from './spawn.js';

/**
 * A worker that is killed sends no event, so a busy one is pinged. It yields several times a
 * second, and counts as dead after this many beats without an answer.
 */
const HEARTBEAT_MS = 500;
const MISSED_BEATS = 8;

/** Starting includes fetching the script, which a slow network may drag out. */
const MISSED_BEATS_AT_START = 30;

let lastJob = 0;

/** The workers that run one script. All models share them. */
export class WorkerPool<Api> {
  readonly #scriptUrl: string;
  readonly #workers: (PooledWorker<Api> | undefined)[] = [];
  /**
   * Why the page refused a worker: asking again would only repeat the violation report. It is kept as
   * text, as an error's stack would keep its caller alive.
   */
  #refusal?: string;

  constructor(scriptUrl: string) {
    this.#scriptUrl = scriptUrl;
  }

  acquire(slot: number): PooledWorker<Api> {
    if (this.#refusal !== undefined) throw backendError('worker-start', this.#refusal);
    try {
      const worker = (this.#workers[slot] ??= new PooledWorker(this.#scriptUrl, {
        refused: (cause) => (this.#refusal = cause),
        ended: () => (this.#workers[slot] = undefined),
      }));
      worker.users++;
      return worker;
    } catch (error) {
      const forbidden = /Trusted|Security/.test(String(error));
      const failure = backendError('worker-start', forbidden ? FORBIDDEN : error);
      this.#refusal = failure.message;
      throw failure;
    }
  }
}

/** A worker starts on first use and ends when its last user leaves. */
export class PooledWorker<Api> {
  users = 0;
  readonly #thread: Thread;
  readonly #api: Remote<Api> & Remote<PooledApi>;
  readonly #dead = new AbortController();
  #started = false;
  #calls = 0;
  #missed = 0;
  #heartbeat?: ReturnType<typeof setInterval>;

  constructor(scriptUrl: string, pool: { refused(cause: string): void; ended(): void }) {
    this.#thread = spawn(scriptUrl, (cause) => {
      this.#fail(cause);
      if (!this.#started) pool.refused(cause);
    });
    this.#api = wrap(this.#thread.endpoint) as Remote<Api> & Remote<PooledApi>;
    this.#dead.signal.addEventListener('abort', pool.ended);
    this.#ping();
  }

  release(): void {
    if (--this.users === 0) this.#fail('the worker was released');
  }

  /** Rejects with a failure if the worker dies first. */
  async call<T>(use: (api: Remote<Api> & Remote<PooledApi>) => Promise<T>): Promise<T> {
    this.#dead.signal.throwIfAborted();
    if (this.#calls++ === 0) {
      this.#missed = 0;
      this.#heartbeat = setInterval(() => this.#ping(), HEARTBEAT_MS);
    }
    try {
      return await abortable(use(this.#api), this.#dead.signal);
    } finally {
      if (--this.#calls === 0) clearInterval(this.#heartbeat);
    }
  }

  /** As `call`, for work that `signal` stops. `use` is given the number that the worker knows it by.  */
  async run<T>(
    signal: AbortSignal,
    use: (api: Remote<Api> & Remote<PooledApi>, job: number) => Promise<T>,
  ): Promise<T> {
    const job = ++lastJob;
    const cancel = (): void => this.tell((api) => api.cancel(job));
    signal.throwIfAborted();
    signal.addEventListener('abort', cancel);
    try {
      return await this.call((api) => use(api, job));
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  /** Fire and forget: it does not matter if the worker is dead. */
  tell(use: (api: Remote<Api> & Remote<PooledApi>) => Promise<void>): void {
    this.call(use).catch(() => {});
  }

  #ping(): void {
    if (this.#missed++ > (this.#started ? MISSED_BEATS : MISSED_BEATS_AT_START)) {
      this.#fail('the worker stopped answering');
    }
    void this.#api.ping().then(() => {
      this.#started = true;
      this.#missed = 0;
    });
  }

  #fail(cause: string): void {
    const error = backendError(this.#started ? 'worker' : 'worker-start', cause);
    this.#thread.terminate();
    this.#dead.abort(error);
  }
}
