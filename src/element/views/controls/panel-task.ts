import { initialState, Task, TaskStatus } from '@lit/task';
import type { ReactiveController } from 'lit';
import type { ViewContext } from '../view.js';

/** What a panel draws of its task. */
export interface PanelOutcome<T> {
  result?: T;
  /** Why the latest try failed. The result of an earlier one stays. */
  error?: Error;
}

type Work<T> = (signal: AbortSignal) => Promise<T>;

/** A task that the user starts. When what it depends on changes, it is cancelled and its result dropped. */
export class PanelTask<T> implements ReactiveController, PanelOutcome<T> {
  result?: T;
  error?: Error;
  readonly #dependencies: () => unknown;
  readonly #task: Task<[dependencies: unknown, work?: Work<T>], T>;

  constructor({ host, session }: ViewContext, dependencies: () => unknown) {
    this.#dependencies = dependencies;
    this.#task = new Task<[unknown, Work<T>?], T>(host, {
      args: () => [dependencies()],
      argsEqual: ([before], [now]) => before === now,
      task: ([, work], { signal }) => {
        this.error = undefined;
        if (!work) this.result = undefined;
        return work?.(signal) ?? initialState;
      },
      onComplete: (result) => (this.result = result),
      onError: (error) =>
        (error as Error).name === 'AbortError' || session.dismiss((this.error = error as Error)),
    });
    host.addController(this);
  }

  get running(): boolean {
    return this.#task.status === TaskStatus.PENDING;
  }

  start(work: Work<T>): void {
    this.#task.hostUpdate();
    void this.#task.run([this.#dependencies(), work]);
  }

  hostDisconnected(): void {
    this.#task.abort();
  }
}
