import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** What a panel draws of its task. */
export interface Outcome<T> {
  result?: T;
  /** Why the latest try failed. The result of an earlier one stays. */
  error?: Error;
}

/** Work that the user starts. When what it depends on changes, it is cancelled and its result dropped. */
export class PanelTask<T> implements ReactiveController, Outcome<T> {
  result?: T;
  error?: Error;
  readonly #host: ReactiveControllerHost;
  readonly #dependencies: () => unknown;
  readonly #onError: (error: Error) => void;
  #startedWith?: unknown;
  #running?: AbortController;

  constructor(
    host: ReactiveControllerHost,
    dependencies: () => unknown,
    onError: (error: Error) => void,
  ) {
    this.#host = host;
    this.#dependencies = dependencies;
    this.#onError = onError;
    host.addController(this);
  }

  start(work: (signal: AbortSignal) => Promise<T>): void {
    this.hostUpdate();
    this.#running?.abort();
    this.error = undefined;
    const { signal } = (this.#running = new AbortController());
    const succeed = (result: T): void => {
      if (!signal.aborted) this.result = result;
    };
    const fail = (error: Error): void => {
      if (!signal.aborted && error.name !== 'AbortError') this.#onError((this.error = error));
    };
    void work(signal)
      .then(succeed, fail)
      .then(() => this.#host.requestUpdate());
  }

  hostUpdate(): void {
    const dependencies = this.#dependencies();
    if (dependencies === this.#startedWith) return;
    this.#startedWith = dependencies;
    this.#running?.abort();
    this.result = this.error = undefined;
  }

  hostDisconnected(): void {
    this.#running?.abort();
  }
}
