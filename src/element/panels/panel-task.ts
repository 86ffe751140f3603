import type { ReactiveController } from 'lit';
import { ignoreFailure, type Context } from '../context.js';

/** Work that the user starts. When what it depends on changes, it is cancelled and its result dropped. */
export class PanelTask<T> implements ReactiveController {
  result?: T;
  readonly #context: Context;
  readonly #dependencies: () => unknown;
  #startedWith?: unknown;
  #controller?: AbortController;

  constructor(context: Context, dependencies: () => unknown) {
    this.#context = context;
    this.#dependencies = dependencies;
    context.host.addController(this);
  }

  start(work: (signal: AbortSignal) => Promise<T>): void {
    this.#drop();
    this.#startedWith = this.#dependencies();
    const { signal } = (this.#controller = new AbortController());
    ignoreFailure(
      work(signal).then((result) => {
        if (!signal.aborted) this.result = result;
        this.#context.host.requestUpdate();
      }),
    );
  }

  hostUpdate(): void {
    if (this.#dependencies() !== this.#startedWith) this.#drop();
  }

  hostDisconnected(): void {
    this.#controller?.abort();
  }

  #drop(): void {
    this.#controller?.abort();
    this.result = undefined;
  }
}
