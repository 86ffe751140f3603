import { settle } from '../learn/selection/select-model.js';
import type { Run } from '../learn/run.js';
import { openQuestions, standIns } from '../learn/selection/selection.js';
import { addition, removal, type Edit } from '../dataset/edits.js';
import type { Input } from '../dataset/read-input.js';
import { type FittedTable } from '../learn/fit.js';
import type { Labels } from '../dataset/read-rows.js';
import { listExamples } from '../learn/inspection.js';
import {
  classesOf,
  dimensionsOf,
  withContents,
  type Contents,
  type Model,
} from '../learn/model.js';
import { OptionLog } from '../api/option-log.js';
import { OPTIONS, type InForce, type OptionName, type Requested } from '../learn/options.js';
import type { ModelSource } from '../format/persistence.js';
import type { Plan } from '../search/planner/plan.js';
import { Searcher } from '../search/searcher.js';
import type { Label } from '../core/label.js';
import { subProgress, withProgress, type CallOptions } from '../core/call.js';
import { Queue } from '../core/queue.js';
import { ActivityTracker, type Activity } from './activity.js';
import type { Choice } from './choice.js';
import { type DataAttributes, type Page } from './data-source.js';
import { Editor } from './editor.js';
import type { Emit, Task } from './events.js';
import type { Direction } from './history.js';
import { inheriting, PageLoader, type Reason } from './page-loader.js';
import { blankState, isBlank, isPristine, samePage, stateOf, type State } from './provenance.js';
import type { Store } from './store.js';

/** All that the controller needs of a page, so that it runs without one too. */
export interface Host extends Page {
  openStore(key: string): Promise<Store>;
  emit: Emit;
  redraw(): void;
}

/** What a call does to the examples. One that `prepares` or `replaces` them may follow a failed load. */
type Effect = 'reads' | 'edits' | 'prepares' | 'replaces';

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

/**
 * Puts all that an element does in one order: loads, calls, and news from other tabs. It fires the
 * events, and holds what the views show of work and errors. The examples are its editor's.
 */
export class ModelController {
  /** Settles when the latest load does. */
  ready: Promise<void> = Promise.resolve();
  /** As they are now, whereas a queued call sees them as they were when it was made. */
  attributes: DataAttributes = { read: {}, fit: {} };
  /** These rise with every change, so that views can tell a stale result. */
  examplesVersion = 0;
  optionsVersion = 0;
  /** Of the latest search that the page or the user asked for. */
  plan?: Plan;
  readonly #host: Host;
  readonly #queue = new Queue();
  readonly #searcher = new Searcher();
  readonly #editor: Editor;
  readonly #loader: PageLoader;
  readonly #tracker: ActivityTracker;
  #log = new OptionLog();
  /** The log's time when the model last had all that the options leave to it. */
  #settledAt = 0;
  #load?: Load;
  #comparing?: AbortController;
  #connected = false;
  #loadError?: Error;
  #callError?: Error;

  constructor(host: Host) {
    this.#host = host;
    this.#editor = new Editor({
      openStore: (key) => host.openStore(key),
      changed: (before) => this.#changed(before),
      loadPage: () =>
        this.#loader.show({}, { fresh: true }).then(
          () => {},
          (error: Error) => this.#failLoad(error),
        ),
    });
    this.#loader = new PageLoader(this.#editor, host);
    this.#tracker = new ActivityTracker(
      () => host.redraw(),
      (task, fraction) => host.emit('knn-progress', { task, fraction }),
    );
  }

  get state(): State {
    return this.#editor.state;
  }

  get model(): Model {
    return this.state.model;
  }

  get options(): InForce {
    return this.#log.resolve(this.model);
  }

  get requested(): Requested {
    return this.#log.requested(this.model);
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
    return this.#log.error ?? this.#loadError;
  }

  get error(): Error | undefined {
    return this.#log.error ?? this.#callError ?? this.#loadError;
  }

  can(direction: Direction): boolean {
    return !!this.#editor.history.next(direction);
  }

  /** As it was set, even if it is not valid, or else as it is in force. */
  option(name: OptionName): unknown {
    return this.#log.given(name, this.model) ?? this.options[name];
  }

  /** Attributes are text, and frameworks set properties to text too. `null` unsets the option. */
  setOption(name: OptionName, value: unknown): void {
    const before = this.#log.given(name, this.model);
    const given =
      typeof value === 'string' ? (OPTIONS[name].parse?.(value) ?? value) : (value ?? undefined);
    // Even the same value is logged anew, as it must outrank a `load` that is still waiting.
    const log = (this.#log = this.#log.with(name, given));
    const asksAgain =
      ['auto', 'learned'].includes(this.requested[name] as string) &&
      (name === 'k' || name === 'scale');
    if (Object.is(before, given) && !(asksAgain && given !== undefined)) return;
    this.#callError = undefined;
    this.optionsVersion++;
    this.#host.redraw();
    if (name === 'task') this.#followTask();
    // Deferred, so that a listener added on the next line hears it.
    const error = log.errorOf(name);
    queueMicrotask(() => {
      if (!error) this.#host.emit('knn-change', { changed: 'options' });
      else if (this.#log.errorOf(name)) this.#host.emit('knn-error', { error });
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

  dispose(): void {
    this.#queue.inTurn(() => this.#searcher.release());
  }

  /** A call that changes nothing. With no `task` it shows no progress. */
  read<T>(
    task: Task | undefined,
    given: CallOptions,
    work: (run: Run) => T | Promise<T>,
  ): Promise<T> {
    const log = this.#log;
    return this.#call(task, 'reads', given, (call) =>
      withProgress(call, (step) => work(this.#runOf(log, step, true))),
    );
  }

  /** Work for the views: in its turn, but with no events. `notes` says to keep the search's plan. */
  peek<T>(work: (run: Run) => Promise<T>, signal?: AbortSignal, notes = false): Promise<T> {
    const log = this.#log;
    return this.#queue.run(async () => {
      await this.#settle(log);
      return work(this.#runOf(log, { signal }, notes));
    }, signal);
  }

  /** Reads a file that may then replace the examples. */
  prepare<T>(given: CallOptions, work: (call: CallOptions) => Promise<T>): Promise<T> {
    return this.#call('load', 'prepares', given, work);
  }

  add(
    rows: Input,
    labels: Labels,
    given: CallOptions,
    payloads?: readonly unknown[],
  ): Promise<number[]> {
    const log = this.#log;
    return this.#call('add', 'edits', given, (call) =>
      this.#editor.edit(
        (model, step) => addition(model, rows, labels, step, log.resolve(model).task, payloads),
        call,
      ),
    );
  }

  /** With `byId`, it is refused if another tab replaces the examples before its turn. */
  async remove(
    read: (model: Model, call: CallOptions) => Promise<Edit>,
    byId: boolean,
    given: CallOptions,
  ): Promise<void> {
    // A load that is still to come decides which examples the caller means.
    let epoch = this.#editor.epoch;
    if (this.#load) this.#queue.inTurn(() => (epoch = this.#editor.epoch));
    await this.#call('add', 'edits', given, (call) =>
      this.#editor.edit(read, call, byId ? epoch : undefined),
    );
  }

  /** Replaces an example by one with another label, in one step of the history. */
  async relabel(id: number, label: Label): Promise<void> {
    const editor = this.#editor;
    const { epoch } = editor;
    const copy = async (model: Model, call: CallOptions): Promise<Edit> => {
      const { data, payloads } = await listExamples(model, { ids: id }, call);
      return addition(model, data, [label], call, undefined, payloads);
    };
    // The new one comes first, so that a failure loses no example.
    await this.#call('add', 'edits', {}, async (call) => {
      await editor.edit(copy, subProgress(call, 0, 0.5), epoch);
      await editor.edit((model) => removal(model, id, call), subProgress(call, 0.5, 1), epoch);
      editor.history.joinLatest();
    });
  }

  fit<T extends Contents & { fitted?: FittedTable }>(
    given: CallOptions,
    make: (task: Requested['task'], call: CallOptions) => T | Promise<T>,
  ): Promise<T> {
    const log = this.#log;
    const settled = async (call: CallOptions): Promise<T> => {
      const made = await make(log.requested(this.model).task, subProgress(call, 0, 0.5));
      return settle(made, log.requested(withContents(this.model, made)), subProgress(call, 0.5, 1));
    };
    return this.#replace('fit', given, settled, (contents, { model }) =>
      stateOf(withContents(model, contents), { origin: 'call', fitted: contents.fitted }),
    );
  }

  async load(source: ModelSource, given: CallOptions): Promise<void> {
    const loadedAt = this.#log.time;
    await this.#replace(
      'load',
      given,
      async (call) => (await import('../format/persistence.js')).loadModel(source, call),
      (model) => stateOf({ ...model, loadedAt }, { origin: 'call' }),
    );
  }

  /** Reads the page's data in another way than the attributes say. The result is the page's data too. */
  async choosePage(choice: Choice, given: CallOptions): Promise<void> {
    await this.#replace(
      'fit',
      given,
      (call) => this.#loader.source.load(this.#loader.attributes, { choice }, call),
      (next, present) => inheriting(present, next ?? blankState()),
    );
  }

  /** Gives up all that is the user's for the page's data, once that has loaded. */
  async reset(given: CallOptions): Promise<void> {
    await this.#replace(
      'load',
      given,
      (call) => this.#loader.source.load(this.#loader.attributes, { fresh: true }, call),
      (next) => next ?? blankState(),
      true,
    );
  }

  /** Moves on to the page's latest data, with the examples that the user added where they fit it. */
  async update(given: CallOptions): Promise<void> {
    const load = async (call: CallOptions): Promise<State | undefined> => {
      const { source, attributes } = this.#loader;
      return source.loadLatest(attributes, this.state.provenance.page?.choice, call);
    };
    await this.#replace(
      'load',
      given,
      load,
      async (next, present) =>
        (await import('./rebase.js')).rebase(present, inheriting(present, next ?? blankState())),
      true,
    );
  }

  travel(direction: Direction, given: CallOptions): Promise<boolean> {
    return this.#call('add', 'replaces', given, (call) => this.#editor.travel(direction, call));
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

  /** The task decides how the page's labels are read. Examples that the user has made, changed or read otherwise stay. */
  #followTask(): void {
    const { task } = this.requested;
    if (task === (this.attributes.task ?? 'auto')) return;
    this.attributes = { ...this.attributes, task };
    const untouched = isPristine(this.state) && !this.state.provenance.page?.choice;
    if (this.#load || (untouched && this.hasPageData)) this.#requestLoad('attributes');
    else this.#queue.inTurn(() => (this.#loader.attributes = { ...this.#loader.attributes, task }));
  }

  #runOf(log: OptionLog, call: CallOptions, notes: boolean): Run {
    const { model } = this;
    const onPlan = notes ? (plan: Plan): void => void (this.plan = plan) : undefined;
    const [requested, options] = [log.requested(model), log.resolve(model)];
    return { model, requested, options, searcher: this.#searcher, onPlan, call };
  }

  /** Chooses what the options leave open. Where the user cancels that, plain values stand in. */
  async #settle(log: OptionLog, signal?: AbortSignal): Promise<void> {
    const { model } = this;
    const [requested, setAgain] = [log.requested(model), log.setSince(this.#settledAt)];
    const questions = openQuestions(requested, model, setAgain);
    if (questions) {
      const before = log.resolve(model);
      const chosen = await this.#tracker.track('choose', { signal }, (call) =>
        settle(model, requested, call, setAgain).then(
          (settled) => settled.chosen,
          (error: unknown) => {
            if (signal?.aborted || !call.signal!.aborted) throw error;
            return standIns(requested, model, questions);
          },
        ),
      );
      this.#editor.choose(chosen);
      const { k, scale } = log.resolve(this.model);
      if (k !== before.k || scale !== before.scale) {
        this.#host.emit('knn-change', { changed: 'options' });
      }
    }
    this.#settledAt = Math.max(this.#settledAt, log.time);
  }

  /** New examples bring their own choices, or none. A failure to choose is left for the next call to report. */
  async #settleAfresh(log: OptionLog, signal?: AbortSignal): Promise<void> {
    this.#settledAt = Math.max(this.#settledAt, log.time);
    await this.#settle(log, signal).catch(() => {});
  }

  #call<T>(
    task: Task | undefined,
    effect: Effect,
    given: CallOptions,
    work: (call: CallOptions) => Promise<T>,
  ): Promise<T> {
    const log = this.#log;
    const writes = effect === 'edits' || effect === 'replaces';
    if (this.#load && this.#load.awaitedBy !== 'writes') {
      this.#load.awaitedBy = writes ? 'writes' : 'reads';
      this.#load.log ??= log;
    }
    return this.#queue.run(async () => {
      const usesExamples = effect === 'reads' || effect === 'edits';
      const blocked = log.error ?? (usesExamples ? this.#loadError : undefined);
      if (blocked) throw blocked;
      try {
        if (usesExamples) await this.#settle(log, given.signal);
        const result = await (task ? this.#tracker.track(task, given, work) : work(given));
        if (task) this.dismiss(this.#callError);
        return result;
      } catch (error) {
        if (!given.signal?.aborted && error !== this.#loadError) this.report(error as Error);
        throw error;
      }
    }, given.signal);
  }

  /** `make` does the long work aside, and `next` fits its result to the state as it then is. */
  #replace<T>(
    task: Task,
    given: CallOptions,
    make: (call: CallOptions) => T | Promise<T>,
    next: (made: T, present: State) => State | Promise<State>,
    fromPage = false,
  ): Promise<T> {
    const log = this.#log;
    return this.#call(task, 'replaces', given, async (call) => {
      const made = await withProgress(call, make);
      await this.#editor.replace((present) => next(made, present), call.signal);
      this.#loadError = undefined;
      await this.#settleAfresh(log);
      if (fromPage) this.#announceReady();
      return made;
    });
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
    this.ready = this.#queue.run(() => this.#open(load));
    this.ready.catch(() => {});
    this.#host.redraw();
  }

  async #open(load: Load): Promise<void> {
    for (;;) {
      const { attributes, reason, attempt } = load;
      let warning: Error | undefined;
      const [outcome] = await Promise.allSettled([
        this.#tracker.track('load', { signal: attempt.signal }, (call) =>
          this.#loader.open(attributes, reason, call, (error) => (warning = error)),
        ),
      ]);
      if (outcome.status === 'fulfilled' && outcome.value) {
        await this.#settleAfresh(load.log ?? this.#log, attempt.signal);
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
    const { model, provenance } = this.state;
    const report = provenance.fitted?.report;
    this.#host.emit('knn-ready', {
      size: model.examples.size,
      dimensions: dimensionsOf(model),
      classes: [...classesOf(model, this.options.task)],
      report,
    });
  }

  #watch(): void {
    this.#editor.store?.watch(this.#connected ? () => this.#catchUp() : undefined);
  }

  #catchUp(): void {
    this.#queue
      .run(() => this.#editor.catchUp())
      .catch((error: Error) => error === this.#loadError || this.report(error));
  }

  /** In the background, as the examples in force answer whether or not the page's data can be had. */
  #compare(): void {
    this.#comparing?.abort();
    if (!this.state.provenance.page || !this.#loader.source.exists(this.#loader.attributes)) return;
    const { signal } = (this.#comparing = new AbortController());
    this.#loader.compare(signal).then(
      (note) => this.#queue.inTurn(note),
      () => {},
    );
  }

  #changed(before: State): void {
    const { model, provenance } = this.state;
    this.#host.redraw();
    if (model === before.model) return;
    this.#searcher.releaseUnless(model.examples.corpus);
    if (!isBlank(this.state)) this.#loadError = undefined;
    // Another tab's page, or this one at an earlier time, may have had other data.
    if (provenance.restored && !samePage(before, this.state) && !this.#load) this.#compare();
    this.examplesVersion++;
    this.#host.emit('knn-change', { changed: 'examples' });
  }
}
