import type { CallOptions } from './call.js';

/** How long work may hold a thread before other tasks get a turn. A worker that is starting needs several. */
const SLICE_MS = 4;

/** How many numbers a simple loop handles between calls to `yieldIfDue`: well under a millisecond. */
const BLOCK_NUMBERS = 1 << 16;

let sliceEnd = 0;

/** Timers are throttled in background tabs, and an open port would keep Node alive. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { setImmediate } = globalThis as { setImmediate?: (run: () => void) => void };
    if (setImmediate) return setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Awaited between pieces of work: yields the thread when its slice is spent, and throws on abort. */
export async function yieldIfDue(signal?: AbortSignal): Promise<void> {
  if (performance.now() > sliceEnd) {
    await nextTask();
    sliceEnd = performance.now() + SLICE_MS;
  }
  signal?.throwIfAborted();
}

/** Runs `work` over `count` items of `width` numbers each, in blocks that yield between them. */
export async function inBlocks(
  count: number,
  width: number,
  { signal, onProgress }: CallOptions,
  work: (start: number, end: number) => void,
): Promise<void> {
  const step = Math.ceil(BLOCK_NUMBERS / Math.max(1, width));
  for (let start = 0; start < count; start += step) {
    await yieldIfDue(signal);
    const end = Math.min(count, start + step);
    work(start, end);
    onProgress?.(end / count);
  }
}

/** The same with a call for each item, which a loop over millions of short rows would feel. */
export function forEachInBlocks(
  count: number,
  width: number,
  call: CallOptions,
  work: (item: number) => void,
): Promise<void> {
  return inBlocks(count, width, call, (start, end) => {
    for (let item = start; item < end; item++) work(item);
  });
}

/** Rejects as soon as `signal` aborts, without waiting for `work` to notice. */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Runs tasks one at a time, in the order in which they were given. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();
  #pending = 0;

  get idle(): boolean {
    return this.#pending === 0;
  }

  /**
   * A task that is aborted while it waits rejects at once and never runs. Once it runs, only the
   * task knows whether stopping is still safe, so the signal is its own to watch.
   */
  run<T>(task: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    const before = this.#tail;
    const result = abortable(before, signal).then(task);
    this.#pending++;
    // Only a task that was aborted can end before those ahead of it.
    const done = (): unknown => (this.#pending--, signal && before);
    this.#tail = result.then(done, done);
    return result;
  }

  /** Runs a synchronous step now if nothing is ahead of it, and otherwise in its turn. */
  inTurn(step: () => void): void {
    if (this.idle) step();
    else void this.run(step);
  }
}
