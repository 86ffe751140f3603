import { abortable } from './scheduling.js';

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
