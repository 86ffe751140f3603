import { initialState, Task, TaskStatus, type TaskConfig } from '@lit/task';
import { hasCode } from '../../base/error.js';
import type { Run } from '../../model/run.js';
import type { Consent } from '../consent.js';
import type { FeatureHost } from '../host.js';
import type { LiveQuery, Scene } from '../live-query.js';
import type { OptionOwners } from '../option-owners.js';
import type { ElementSession } from '../state/element-session.js';

/** What the views of one element share. */
export type ViewContext = Pick<View, 'host' | 'session' | 'query' | 'consent' | 'owners'>;

/** A part of the element that has state of its own. It serves as the context of the views that it makes. */
export class View {
  readonly host: FeatureHost;
  readonly session: ElementSession;
  readonly query: LiveQuery;
  readonly consent: Consent;
  readonly owners: OptionOwners;
  readonly redraw = (): void => this.host.requestUpdate();

  constructor(context: ViewContext) {
    this.host = context.host;
    this.session = context.session;
    this.query = context.query;
    this.consent = context.consent;
    this.owners = context.owners;
  }

  /** The scene on show, unless the model has changed since. */
  protected get currentScene(): Scene | undefined {
    const { scene } = this.query;
    return scene?.version === this.session.version ? scene : undefined;
  }

  /**
   * If its code does not come, the element says so, and it runs again once that error has gone.
   * Any other failure is ignored, as the element shows the same one for the query.
   */
  protected task<const Args extends readonly unknown[], T>(
    config: TaskConfig<Args, T>,
  ): Task<Args, T> {
    const { host, session } = this;
    const lacksCode = (error: unknown): boolean => hasCode(error, 'codeNotLoaded');
    const onError = (error: unknown): unknown => lacksCode(error) && session.report(error as Error);
    const task = new Task(host, { ...config, onError });
    host.addController({
      hostUpdated: () =>
        task.status === TaskStatus.ERROR && lacksCode(task.error) && !session.error && task.run(),
    });
    return task;
  }

  /** Runs a task's work on the examples of `scene`. If they have changed by its turn, the task keeps its value. */
  protected peekAt<T>(
    scene: Scene,
    signal: AbortSignal,
    work: (run: Run) => Promise<T>,
  ): Promise<T | typeof initialState> {
    return this.session.peek(
      async (run) =>
        this.session.examplesVersion === scene.examplesVersion ? work(run) : initialState,
      signal,
    );
  }
}
