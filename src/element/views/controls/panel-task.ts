import { initialState, Task, TaskStatus } from '@lit/task';
import { html, type ReactiveController, type TemplateResult } from 'lit';
import { ignoreFailure } from '../../host.js';
import { View, type ViewContext } from '../view.js';

type Work<T> = (signal: AbortSignal) => Promise<T>;

/** A task that the user starts. When what it depends on changes, it is cancelled and its result dropped. */
export class PanelTask<T> extends View implements ReactiveController {
  result?: T;
  /** Why the latest try failed. The result of an earlier one stays. */
  error?: Error;
  readonly #dependencies: () => unknown;
  readonly #task: Task<[dependencies: unknown, work?: Work<T>], T>;

  constructor(context: ViewContext, dependencies: () => unknown) {
    super(context);
    const { host, session } = this;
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

  /** Waits for any work that is ahead of it, such as a refit, whose end would otherwise cancel it. */
  startInTurn(work: Work<T>): void {
    ignoreFailure(this.session.peek(async () => {}).finally(() => this.start(work)));
  }

  hostDisconnected(): void {
    this.#task.abort();
  }
}

/** A panel's title and hint, beside what starts its task. */
export function panelHead(title: string, hint: string, actions: TemplateResult): TemplateResult {
  return html`<div class="panel-head">
    <div>
      <p class="title">${title}</p>
      <p class="hint">${hint}</p>
    </div>
    ${actions}
  </div>`;
}
