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
    this.#pending++;
    const result = abortable(before, signal)
      .then(task)
      .finally(() => this.#pending--);
    const settled = result.then(ignore, ignore);
    this.#tail = before.then(() => settled);
    return result;
  }

  /** Runs a synchronous step now if nothing is ahead of it, and otherwise in its turn. */
  inTurn(step: () => void): void {
    if (this.idle) step();
    else void this.run(step);
  }
}

function ignore(): void {}
