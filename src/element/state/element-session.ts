import { ApiSession } from '../../api/api-session.js';
import { withProgress, type CallOptions } from '../../base/call.js';
import { hasCode, rethrowWorded, worded } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import type { Choice } from '../../features/storage/choice.js';
import { Editor } from '../../features/storage/editor.js';
import type { Direction } from '../../features/storage/history.js';
import {
  blankState,
  isBlank,
  isPristine,
  samePage,
  stateOf,
  type State,
} from '../../features/storage/provenance.js';
import type { Store } from '../../features/storage/store.js';
import type { TableFit } from '../../features/table/fit.js';
import { descriptorOf } from '../../model/examples/column-types.js';
import { isLearned, taskOf } from '../../model/in-force.js';
import { carryOptions, type Model } from '../../model/model.js';
import { OptionLog } from '../../model/option-log.js';
import type { OptionName, Requested } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import type { FittedStep, Fitter } from '../../model/seams.js';
import type { ActivityName, EditReader, Effect } from '../../model/session.js';
import { ActivityTracker, type Activity } from './activity.js';
import { DataSource, type DataAttributes, type Page } from './data-source.js';
import type { Emit } from './events.js';
import { parseOption } from './option-text.js';
import { inheriting, PageLoader, type Reason } from './page-loader.js';

/** All that the session needs of a page, so that it runs without one too. */
export interface Host extends Page {
  openStore(key: string): Promise<Store>;
  emit: Emit;
  redraw(): void;
}

/** An amount is shown with an interval, and a type of column may ask for more. */
function shownDefaults(options: Requested, model: Model): Partial<Requested> {
  const { features = [] } = model.examples.schema ?? {};
  const own =
    features.every(({ type }) => type === features[0].type) &&
    features[0] &&
    descriptorOf(features[0]).shownDefaults;
  return { ...(taskOf(options, model) === 'regression' && { coverage: 0.9 }), ...own };
}

/** A load that is queued or running. */
interface Load {
  attributes: DataAttributes;
  reason: Reason;
  /** Aborted to make it start over. */
  attempt: AbortController;
  /** What the calls that wait behind it do. */
  awaitedBy?: 'reads' | 'writes';
  /** The options as of the first of those calls. */
  log?: OptionLog;
}

/** With `keepsEdits`, a fit is of the table in force, and the user's edits move to it. */
export type Refit = TableFit & { keepsEdits?: boolean };

/**
 * An element's session. It commits through an editor, which has the history and the store, and puts loads
 * and other tabs' news in one order with the calls. It fires the events, and holds what the views show of work and errors.
 */
export class ElementSession extends ApiSession {
  /** Settles when the latest load does. */
  ready: Promise<void> = Promise.resolve();
  /** As they are now, whereas a queued call sees them as they were when it was made. */
  attributes: DataAttributes = { read: {}, fit: {} };
  /** These rise with every change, so that views can tell a stale result. */
  examplesVersion = 0;
  optionsVersion = 0;
  /** Of the latest call that failed. It is for the caller to repeat, and not for `retry`. */
  refusal?: Error;

  readonly #host: Host;

  readonly #editor: Editor;
  readonly #loader: PageLoader;
  readonly #tracker: ActivityTracker;

  #load?: Load;
  #comparing?: AbortController;
  #connected = false;
  #loadError?: Error;
  #callError?: Error;

  constructor(host: Host) {
    super('auto');
    this.log = new OptionLog(shownDefaults);
    this.#host = host;
    this.#editor = new Editor({
      openStore: (key) => host.openStore(key),
      optionsOf: (model) => this.log.requested(model),
      changed: (before) => this.#changed(before),
      loadPage: () =>
        this.#loader.show({}, { fresh: true }).then(
          () => {},
          (error: Error) => this.#failLoad(error),
        ),
    });
    this.#loader = new PageLoader(this.#editor, new DataSource(host, () => this.ownMetric));
    this.#tracker = new ActivityTracker(
      () => host.redraw(),
      (task, fraction) => host.emit('knn-progress', { task, fraction }),
    );
  }

  get state(): State {
    return this.#editor.state;
  }

  override get model(): Model {
    return this.state.model;
  }

  /** Whether the page's data has changed under the user's edits. */
  get outdated(): boolean {
    return !!this.state.provenance.update;
  }

  get version(): number {
    return this.examplesVersion + this.optionsVersion;
  }

  get loading(): boolean {
    return !!this.#load;
  }

  get activity(): Activity | undefined {
    return this.#tracker.current;
  }

  get hasPageData(): boolean {
    return this.#loader.source.exists(this.attributes);
  }

  /** While there is one, calls reject. */
  get blockingError(): Error | undefined {
    return this.log.error ?? this.#loadError;
  }

  get error(): Error | undefined {
    return this.log.error ?? this.#callError ?? this.#loadError;
  }

  can(direction: Direction): boolean {
    return !!this.#editor.history.next(direction);
  }

  /** As it was set, even if it is not valid, or else as it is in force. */
  option(name: OptionName): unknown {
    return this.log.given(name, this.model) ?? this.options[name];
  }

  /** Attributes are text, and frameworks set properties to text too. `null` unsets the option. */
  override setOption(name: OptionName, value: unknown): void {
    const before = this.log.given(name, this.model);
    const given = typeof value === 'string' ? parseOption(name, value) : (value ?? undefined);
    // Even the same value is logged anew, as it must outrank a `load` that is still waiting.
    const log = (this.log = this.log.with(name, given));
    const asksAgain =
      (name === 'k' || name === 'scale') &&
      (this.requested[name] === 'auto' || isLearned(this.requested[name]));
    if (Object.is(before, given) && !(asksAgain && given !== undefined)) return;
    this.#callError = undefined;
    this.optionsVersion++;
    this.#host.redraw();
    if (name === 'task') this.#followTask();
    // Deferred, so that a listener added on the next line hears it.
    const error = log.errorOf(name);
    queueMicrotask(() => {
      if (!error) this.#host.emit('knn-change', { changed: 'options' });
      else if (this.log.errorOf(name)) this.#host.emit('knn-error', { error });
    });
  }

  setAttributes(given: DataAttributes): void {
    const attributes = { ...given, task: this.attributes.task };
    if (JSON.stringify(attributes) === JSON.stringify(this.attributes)) return;
    this.attributes = attributes;
    this.#requestLoad('attributes');
  }

  childrenChanged(): void {
    const hadTable = this.state.provenance.origin === 'page' || this.#load || this.#loadError;
    if (!this.attributes.src && (hadTable || this.#host.mayHaveChildTable())) {
      this.#requestLoad('children');
    }
  }

  /** An element hears of other tabs only while it is on a page. Its edits take theirs in regardless. */
  setConnected(connected: boolean): void {
    this.#connected = connected;
    this.#watch();
    if (connected && this.#editor.store) this.#catchUp();
  }

  /** Work for the views: in its turn, but with no events. `notes` says to keep the search's plan. */
  peek<T>(work: (run: Run) => Promise<T>, signal?: AbortSignal, notes = false): Promise<T> {
    const log = this.log;
    const inTurn = async (): Promise<T> => {
      await this.updateSteps(log, { signal });
      const run = this.runOf(log, { signal });
      return work(notes ? run : { ...run, onPlan: undefined });
    };
    return this.queue.run(() => inTurn().catch(rethrowWorded), signal);
  }

  /** Reads a file that may then replace the examples. */
  prepare<T>(given: CallOptions, work: (call: CallOptions) => Promise<T>): Promise<T> {
    return this.schedule('load', 'prepares', given, work);
  }

  /** Reads the page's data in another way than the attributes say. The result is the page's data too. */
  async choosePage(choice: Choice, keepsEdits: boolean, given: CallOptions): Promise<void> {
    await this.#replaceWithPage('fit', given, { choice }, async (next, present) => {
      const state = inheriting(present, next ?? blankState());
      return keepsEdits ? (await loadRebase()).rebase(present, state, true) : state;
    });
  }

  /** Gives up all that is the user's for the page's data, once that has loaded. */
  async reset(given: CallOptions): Promise<void> {
    await this.#replaceWithPage('load', given, { fresh: true }, (next) => next ?? blankState());
  }

  /** Moves on to the page's latest data, with the examples that the user added and the labels that they corrected. */
  refresh(given: CallOptions): Promise<void> {
    const { log } = this;
    return this.schedule('load', 'replaces', given, async (call) => {
      const { source, attributes } = this.#loader;
      const { origin, page } = this.state.provenance;
      const latest = await withProgress(call, (step) =>
        origin === 'call' ? undefined : source.loadLatest(attributes, page, step),
      );
      const { confirm, isSameData, moveOn } = await loadNewerData(call.signal);
      if (!latest || (page && (await isSameData(this.state, latest, call.signal)))) {
        return confirm(this.#editor, latest);
      }
      await this.#commit(log, call.signal, (present) => moveOn(present, latest, call.signal));
      this.#announceReady();
    });
  }

  travel(direction: Direction, given: CallOptions): Promise<boolean> {
    return this.schedule('add', 'replaces', given, async (call) =>
      (await loadCommits(call.signal)).travel(this.#editor, direction, call),
    );
  }

  /** Shows an error and fires `knn-error`. A cancellation is no error. */
  report(error: Error): void {
    if (error.name === 'AbortError') return;
    this.#callError = error;
    this.#host.redraw();
    this.#host.emit('knn-error', { error });
  }

  /** For a view that shows the error beside its own button. */
  dismiss(error: unknown): void {
    if (error === this.#callError) this.#callError = undefined;
    this.#host.redraw();
  }

  /** Asks again for all that the element needs and that failed to load. */
  retry(): void {
    this.optionsVersion++;
    this.dismiss(this.#callError);
    if (!isPristine(this.state) || this.state.provenance.restored) this.#compare();
    this.#resumeLoad();
  }

  /** Loads the page's data again, if that was sound but the code to read it did not come. */
  #resumeLoad(): void {
    if (!this.#load && hasCode(this.#loadError, 'codeNotLoaded')) this.#requestLoad('attributes');
  }

  /** The task decides how the page's labels are read. Examples that the user has made, changed or read otherwise stay. */
  #followTask(): void {
    const { task } = this.requested;
    if (task === (this.attributes.task ?? 'auto')) return;
    this.attributes = { ...this.attributes, task };
    const untouched = isPristine(this.state) && !this.state.provenance.page?.choice;
    if (this.#load || (untouched && this.hasPageData)) this.#requestLoad('attributes');
    else this.queue.inTurn(() => (this.#loader.attributes = { ...this.#loader.attributes, task }));
  }

  /** Where the user cancels it, fallback values stand in, and the call that needed it goes on. */
  protected override fitStep(
    { activity }: FittedStep,
    { fit, fallback }: Fitter,
    run: Run,
  ): Promise<Partial<Model>> {
    return this.#tracker.track(activity, run.call, (call) =>
      fit({ ...run, call }).catch((error: unknown) => {
        if (!fallback || run.call.signal?.aborted || !call.signal!.aborted) throw error;
        return fallback(run);
      }),
    );
  }

  protected override commitSteps(model: Model, log: OptionLog): void {
    const before = log.resolve(this.model);
    this.#editor.amend(model);
    const { k, scale } = log.resolve(this.model);
    if (k !== before.k || scale !== before.scale) {
      this.#host.emit('knn-change', { changed: 'options' });
    }
  }

  /** An edit by id is refused if another tab replaces the examples before its turn. */
  protected override editCommitter(
    byId: boolean,
  ): (read: EditReader, call: CallOptions) => Promise<void> {
    let { epoch } = this.#editor;
    // A load that is still to come decides which examples the caller means.
    if (this.#load) this.queue.inTurn(() => (epoch = this.#editor.epoch));
    return async (read, call) =>
      (await loadCommits(call.signal)).edit(this.#editor, read, call, byId ? epoch : undefined);
  }

  protected override async commitReplacement(
    { model, fitted, keepsEdits }: Refit,
    signal?: AbortSignal,
  ): Promise<void> {
    await (
      await loadCommits(signal)
    ).replace(
      this.#editor,
      async (present) => {
        const state = stateOf(carryOptions(present.model, model), { origin: 'call', fitted });
        return keepsEdits ? (await loadRebase(signal)).rebase(present, state, true, signal) : state;
      },
      signal,
    );
    this.#loadError = undefined;
  }

  /** New examples bring their own selection, or none. A failure to select is left for the next call to report. */
  async #selectAfresh(log: OptionLog, signal?: AbortSignal): Promise<void> {
    this.fittedAt = Math.max(this.fittedAt, log.time);
    await this.updateSteps(log, { signal }).catch(() => {});
  }

  /** With no `task` it shows no progress. Only a call that prepares or replaces the examples may follow a failed load. */
  protected override schedule<T>(
    task: ActivityName | undefined,
    effect: Effect,
    given: CallOptions,
    work: (call: CallOptions) => Promise<T>,
  ): Promise<T> {
    const log = this.log;
    if (effect !== 'replaces') this.#resumeLoad();
    const writes = effect === 'edits' || effect === 'replaces';
    if (this.#load && this.#load.awaitedBy !== 'writes') {
      this.#load.awaitedBy = writes ? 'writes' : 'reads';
      this.#load.log ??= log;
    }
    const usesExamples = effect === 'reads' || effect === 'edits';
    const tracked = (run: typeof work, call: CallOptions): Promise<T> =>
      task ? this.#tracker.track(task, call, run) : run(call);
    const inTurn = (call: CallOptions): Promise<T> =>
      this.queue.run(async () => {
        const blocked = log.error ?? (usesExamples ? this.#loadError : undefined);
        if (blocked) throw blocked;
        try {
          const result = await (usesExamples ? tracked(work, call) : work(call));
          if (task) this.dismiss(this.#callError);
          return result;
        } catch (error) {
          await worded(error);
          if (!call.signal?.aborted && error !== this.#loadError) {
            this.report((this.refusal = error as Error));
          }
          throw error;
        }
      }, call.signal);
    // New examples show, and can be cancelled, while they wait for their turn too.
    return usesExamples ? inTurn(given) : tracked(inTurn, given);
  }

  /** `next` fits the page's data, once it has loaded, to the state as it then is. */
  #replaceWithPage(
    task: ActivityName,
    given: CallOptions,
    how: Parameters<DataSource['load']>[1],
    next: (page: State | undefined, present: State) => State | Promise<State>,
  ): Promise<void> {
    const { log } = this;
    return this.schedule(task, 'replaces', given, async (call) => {
      const page = await withProgress(call, (step) =>
        this.#loader.source.load(this.#loader.attributes, how, step),
      );
      await this.#commit(log, call.signal, (present) => next(page, present));
      if (how.fresh) this.#announceReady();
    });
  }

  async #commit(
    log: OptionLog,
    signal: AbortSignal | undefined,
    next: (present: State) => State | Promise<State>,
  ): Promise<void> {
    await (await loadCommits(signal)).replace(this.#editor, next, signal);
    this.#loadError = undefined;
    await this.#selectAfresh(log);
  }

  /**
   * A load that has not ended starts over, so that the latest attributes win. But a call that waits
   * behind it was made under one storage key, and must neither read nor write what belongs to another.
   */
  #requestLoad(reason: Reason): void {
    const { attributes } = this;
    const pending = this.#load;
    this.#comparing?.abort();
    const sameKey = pending?.attributes.storageKey === attributes.storageKey;
    const stores = pending?.awaitedBy === 'writes' && attributes.storageKey !== undefined;
    if (pending && (!pending.awaitedBy || (sameKey && !stores))) {
      pending.attempt.abort();
      Object.assign(
        pending,
        { attributes, attempt: new AbortController() },
        reason === 'attributes' && { reason },
      );
      return;
    }
    const load = (this.#load = { attributes, reason, attempt: new AbortController() });
    this.ready = this.queue.run(() => this.#open(load));
    this.ready.catch(() => {});
    this.#host.redraw();
  }

  async #open(load: Load): Promise<void> {
    for (;;) {
      const { attributes, reason, attempt } = load;
      if (attributes.src && !/\.knn$/.test(attributes.src)) this.prefetchForTable();
      let warning: Error | undefined;
      const [outcome] = await Promise.allSettled([
        this.#tracker.track('load', { signal: attempt.signal }, (call) =>
          this.#loader.open(attributes, reason, call, (error) => (warning = error)),
        ),
      ]);
      if (outcome.status === 'fulfilled' && outcome.value) {
        await this.#selectAfresh(load.log ?? this.log, attempt.signal);
      }
      if (attempt.signal.aborted) continue;
      if (this.#load === load) this.#load = undefined;
      this.#callError = this.#loadError = undefined;
      this.#watch();
      this.#host.redraw();
      if (outcome.status === 'rejected') return this.#failLoad(outcome.reason as Error);
      if (warning) this.report(warning);
      if (!isPristine(this.state) || this.state.provenance.restored) this.#compare();
      if (outcome.value) this.#announceReady();
      return;
    }
  }

  #failLoad(error: Error): never {
    if (error.name !== 'AbortError') {
      this.#loadError = error;
      this.#host.emit('knn-error', { error });
    }
    throw error;
  }

  #announceReady(): void {
    const { size, dimensions, classes } = this;
    this.#host.emit('knn-ready', {
      size,
      dimensions,
      classes,
      report: this.state.provenance.fitted?.report,
    });
  }

  #watch(): void {
    this.#editor.store?.watch(this.#connected ? () => this.#catchUp() : undefined);
  }

  #catchUp(): void {
    this.queue
      .run(() => this.#editor.catchUp())
      .catch((error: Error) => error === this.#loadError || this.report(error));
  }

  /** In the background, as the examples in force answer whether or not the page's data can be had. */
  #compare(): void {
    this.#comparing?.abort();
    if (!this.state.provenance.page || !this.#loader.source.exists(this.#loader.attributes)) return;
    const { signal } = (this.#comparing = new AbortController());
    void loadNewerData(signal)
      .then(({ compare }) => compare(this.#editor, this.#loader, signal))
      .then((note) => this.queue.run(note))
      .catch((error: Error) => this.report(error));
  }

  #changed(before: State): void {
    const { model, provenance } = this.state;
    this.#host.redraw();
    if (provenance.update && !before.provenance.update) {
      this.#host.emit('knn-change', { changed: 'source' });
    }
    if (model === before.model) return;
    if (model.examples !== before.model.examples) this.searcher.release();
    if (!isBlank(this.state)) this.#loadError = undefined;
    // Another tab's page, or this one at an earlier time, may have had other data.
    if (provenance.restored && !samePage(before, this.state) && !this.#load) this.#compare();
    this.examplesVersion++;
    this.#host.emit('knn-change', { changed: 'examples' });
  }
}

/** Only edits need these. */
const loadRebase = lazy(() => import('./rebase.js'));
const loadNewerData = lazy(() => import('./newer-data.js'));
const loadCommits = lazy(() => import('../../features/storage/commits.js'));
