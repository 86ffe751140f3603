import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { BackendName, CallOptions, KnnClassifier, Settings } from '../core.js';
import { emit, type Task } from '../element/events.js';
import { answerOptions, DEFAULTS } from '../model/options.js';
import { Queue } from '../tasks/queue.js';
import { DataSource, type DataAttributes } from './data-source.js';
import { GivenOptions, type OptionName } from './given-options.js';

/** Progress appears only after this long, so that quick work does not flicker. */
const PROGRESS_DELAY_MS = 150;

/** What a call does to the examples. One that prepares or replaces them may follow a failed load. */
type Effect = 'reads' | 'edits' | 'prepares' | 'replaces';

export interface Activity {
  task: Task;
  fraction: number;
  cancel(): void;
}

/**
 * Puts everything that an element does to its classifier in one order: loads, changes of options
 * and calls. It fires the events, and keeps the state that the views show.
 */
export class ModelController implements ReactiveController {
  readonly source = new DataSource();
  readonly options = new GivenOptions();
  ready: Promise<void> = Promise.resolve();
  /** Long work in progress. */
  activity?: Activity;
  /** These rise with every change, so that views can tell a stale result. */
  examplesVersion = 0;
  version = 0;
  /** Of the latest search that the page or the user asked for. */
  backend?: { used?: BackendName; reason?: string };
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly attributes: () => DataAttributes;
  readonly #queue = new Queue();
  /** The given options as of the present place in the queue. They outrank those of loaded data. */
  readonly #inForce: Partial<Settings> = {};
  #loading?: AbortController;
  #loadError?: Error;
  #callError?: Error;
  #children?: MutationObserver;
  #everConnected = false;

  constructor(host: ReactiveControllerHost & HTMLElement, attributes: () => DataAttributes) {
    this.#host = host;
    this.attributes = attributes;
    host.addController(this);
  }

  get classifier(): KnnClassifier {
    return this.source.classifier;
  }

  get loading(): boolean {
    return !!this.#loading;
  }

  /** While there is one, calls reject. */
  get blockingError(): Error | undefined {
    return this.options.error ?? this.#loadError;
  }

  get error(): Error | undefined {
    return this.options.error ?? this.#callError ?? this.#loadError;
  }

  hostConnected(): void {
    const readChildren = (): void => {
      if (
        !this.attributes().src &&
        this.source.followsChildTable &&
        (this.#host.querySelector('table') || document.readyState === 'loading')
      ) {
        this.reload();
      }
    };
    this.#children = new MutationObserver(readChildren);
    this.#children.observe(this.#host, { childList: true, characterData: true, subtree: true });
    if (!this.#everConnected) readChildren();
    this.#everConnected = true;
    this.source.store?.listen(true);
    if (this.source.store) this.#catchUp();
  }

  hostDisconnected(): void {
    this.#children?.disconnect();
    this.source.store?.listen(false);
    // An element that is only being moved keeps its index.
    setTimeout(() => this.#host.isConnected || this.dispose());
  }

  dispose(): void {
    this.#queue.inTurn(() => this.classifier.dispose());
  }

  setOption(name: OptionName, value: unknown): void {
    const before = this.options.get(name);
    const change = this.options.set(name, value);
    if (Object.is(before, this.options.get(name))) return;
    this.#callError = undefined;
    this.version++;
    this.#host.requestUpdate();
    if (change instanceof Error) {
      // Deferred, so that a listener added on the next line hears it.
      queueMicrotask(() => this.options.error && emit(this.#host, 'knn-error', { error: change }));
      return;
    }
    const isSet = this.options.get(name) !== undefined;
    this.#queue.inTurn(() => {
      if (isSet) Object.assign(this.#inForce, change);
      else delete this.#inForce[name];
      this.classifier.configure(change);
    });
    queueMicrotask(() => emit(this.#host, 'knn-change', { changed: 'options' }));
  }

  /** Loads afresh from the attributes. A load in progress starts over, so the latest values win. */
  reload(): void {
    const pending = this.#loading;
    this.#loading = new AbortController();
    pending?.abort();
    if (pending) return;
    this.ready = this.#queue.run(() => this.#load());
    this.ready.catch(() => {});
    this.#host.requestUpdate();
  }

  /** A call by the page or the user, with its events. */
  call<T>(
    task: Task,
    effect: Effect,
    given: CallOptions | undefined,
    work: (call: CallOptions) => Promise<T>,
  ): Promise<T> {
    const invalid = this.options.error;
    return this.#queue.run(async () => {
      const blocked =
        invalid ?? (effect === 'prepares' || effect === 'replaces' ? undefined : this.#loadError);
      if (blocked) throw blocked;
      try {
        const result = await this.#track(task, given, work);
        this.#callError = undefined;
        if (effect === 'replaces') this.#loadError = undefined;
        if (effect === 'edits' || effect === 'replaces') this.#examplesChanged();
        else if (effect === 'reads' && task !== 'save') this.noteBackend();
        this.#host.requestUpdate();
        return result;
      } catch (error) {
        // A stored edit first takes in those of other tabs, and they stand even if it fails.
        if (effect === 'edits' && this.source.store) this.#examplesChanged();
        if (!given?.signal?.aborted) this.report(error as Error);
        throw error;
      }
    }, given?.signal);
  }

  /** Work for the views: in its turn, but with no events. */
  peek<T>(work: (classifier: KnnClassifier) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.#queue.run(() => work(this.classifier), signal);
  }

  /** Shows an error and fires `knn-error`. A cancellation is no error. */
  report(error: Error): void {
    if (error.name === 'AbortError') return;
    this.#callError = error;
    this.#host.requestUpdate();
    emit(this.#host, 'knn-error', { error });
  }

  noteBackend(): void {
    this.backend = { used: this.classifier.backendUsed, reason: this.classifier.backendReason };
  }

  /** After `load`, the model's own options stand, in place of those that were set before the call. */
  yieldOptions(before: Record<string, unknown>): void {
    for (const name of Object.keys(answerOptions(DEFAULTS)) as OptionName[]) {
      delete this.#inForce[name];
      if (Object.is(this.options.valid()[name], before[name])) this.options.set(name, null);
    }
  }

  async #track<T>(
    task: Task,
    given: CallOptions | undefined,
    work: (call: CallOptions) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController();
    const activity = { task, fraction: 0, cancel: (): void => controller.abort() };
    const timer = setTimeout(() => {
      this.activity = activity;
      this.#host.requestUpdate();
    }, PROGRESS_DELAY_MS);
    const onProgress = (fraction: number): void => {
      given?.onProgress?.(fraction);
      if (fraction < activity.fraction + 0.01 && (fraction < 1 || activity.fraction === 1)) return;
      activity.fraction = fraction;
      if (this.activity) this.#host.requestUpdate();
      emit(this.#host, 'knn-progress', { task, fraction });
    };
    try {
      return await work({
        signal: given?.signal
          ? AbortSignal.any([given.signal, controller.signal])
          : controller.signal,
        onProgress,
      });
    } finally {
      clearTimeout(timer);
      this.activity = undefined;
      this.#host.requestUpdate();
    }
  }

  async #load(): Promise<void> {
    for (;;) {
      const { signal } = this.#loading!;
      let loaded = false;
      let failure: Error | undefined;
      try {
        loaded = await this.#track('load', { signal }, (call) =>
          this.source.open(this.#host, this.attributes(), () => this.#catchUp(), call),
        );
      } catch (error) {
        failure = error as Error;
      }
      // An attempt that is overtaken or fails may still have loaded options.
      this.classifier.configure(this.#inForce);
      if (signal.aborted) continue;
      this.#loading = this.#callError = undefined;
      this.#loadError = failure?.name === 'AbortError' ? undefined : failure;
      this.#host.requestUpdate();
      if (this.#loadError) emit(this.#host, 'knn-error', { error: this.#loadError });
      if (failure) throw failure;
      if (!loaded) return;
      this.#examplesChanged();
      const { size, dimensions, classes } = this.classifier;
      return emit(this.#host, 'knn-ready', {
        size,
        dimensions,
        classes,
        report: this.source.report,
      });
    }
  }

  #catchUp(): void {
    this.peek(async () => {
      if (await this.source.catchUp()) this.#examplesChanged();
    }).catch((error: Error) => this.report(error));
  }

  #examplesChanged(): void {
    // Any change may have taken in another tab's model, and with it that model's options.
    this.classifier.configure(this.#inForce);
    this.examplesVersion++;
    this.version++;
    this.#host.requestUpdate();
    emit(this.#host, 'knn-change', { changed: 'examples' });
  }
}
