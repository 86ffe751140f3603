import { readCall, subProgress, withProgress, type CallOptions } from '../base/call.js';
import { lazy } from '../base/lazy.js';
import { Queue } from '../base/scheduling.js';
import type { Plan } from '../search/planner/plan.js';
import { Searcher } from '../search/searcher.js';
import type { BackendName } from '../search/types.js';
import { asNeighbors, type Classification, type Neighbors } from './answers.js';
import type { ModelEdit } from './edits.js';
import type { Examples, Ids } from './examples/examples.js';
import type { Edit } from './examples/prepare-edit.js';
import type { ModelSource } from './file/persistence.js';
import { fitRows, type Fit } from './fit.js';
import {
  asGiven,
  readQueries,
  type EncodedRows,
  type ExampleOptions,
  type ReadOptions,
} from './input/read-input.js';
import { UNLABELLED, type Labels } from './input/read-labels.js';
import { describe, type Description } from './inspection.js';
import type { Label } from './label.js';
import type { ExampleFilter, ExampleList } from './list-examples.js';
import { classesOf, emptyModel, carryOptions, unfitted, type Model } from './model.js';
import type { Neighborhoods } from './neighborhoods.js';
import { OptionLog } from './option-log.js';
import {
  readOptions,
  savedOptions,
  type ElementOptions,
  type InForce,
  type OptionName,
  type Requested,
} from './options.js';
import {
  classify,
  classifyAll,
  predict,
  predictLabels,
  predictProbabilities,
} from './prediction.js';
import type { Run } from './run.js';
import { SEAMS, type FittedStep, type Fitter, type Input } from './seams.js';
import {
  EXAMPLE_RULES,
  FILTER_RULES,
  PAYLOAD_RULES,
  readLastArgument,
  SEARCH_RULES,
  withSearchOptions,
  type FilterOptions,
  type SearchOptions,
} from './search-options.js';
import type { Purpose } from './vote/tasks.js';

/** What a call's progress goes by. */
export type ActivityName =
  'load' | 'fit' | FittedStep['activity'] | 'add' | 'search' | 'evaluate' | 'tune' | 'save';

/** What a call does to the examples. One that `prepares` reads a file that may then replace them. */
export type Effect = 'reads' | 'edits' | 'prepares' | 'replaces';

/** Checks the caller's input against a model, and gives nothing if that changes no example. It may be asked again, for a later model. */
export type EditReader = (model: Model, call: CallOptions) => Promise<ModelEdit | undefined>;

const loadListing = lazy(() => import('./list-examples.js'));
const loadScore = lazy(() => import('./score.js'));
const loadEdits = lazy(() => import('./edits.js'));
const loadNeighborhoods = lazy(() => import('./neighborhoods.js'));
export const loadFiles = lazy(() => import('./file/persistence.js'));

type Edits = Awaited<ReturnType<typeof loadEdits>>;

/** The share of a call's progress that is left which a step takes, in a fit and in any other call. */
const STEP_SHARE = { fit: 0.9, other: 0.5 };

/**
 * Owns a model, the options, the search's index and the order of calls.
 * Here a change is committed by swapping the model. A subclass may commit through a history and a store.
 */
export class Session {
  /** Of the latest search that a caller asked for. */
  plan?: Plan;
  protected readonly queue = new Queue();
  protected readonly searcher = new Searcher();
  /** A call keeps the log as it was when the call was made. */
  protected log = new OptionLog();
  /** The log's time when the steps last ran. */
  protected fittedAt = 0;
  /** `auto` leaves it to the option `task`. */
  protected readonly purpose: Purpose | 'auto';
  #model = emptyModel();
  /** The latest run that answered. Every edit makes a new lineage, so it is dropped with the examples that it was for. */
  readonly #latest = new WeakMap<Examples['lineage'], { log: OptionLog; run: Run }>();

  constructor(purpose: Purpose | 'auto') {
    this.purpose = purpose;
    if (purpose !== 'auto' && purpose !== 'search') this.log = this.log.with('task', purpose);
  }

  get model(): Model {
    return this.#model;
  }

  get size(): number {
    return this.model.examples.size;
  }

  get dimensions(): number {
    return this.model.examples.dimensions;
  }

  get classes(): Label[] {
    return [...classesOf(this.model, this.options.task)];
  }

  get options(): InForce {
    return this.log.resolve(this.model);
  }

  get requested(): Requested {
    return this.log.requested(this.model);
  }

  get backendUsed(): BackendName | undefined {
    return this.plan?.backend;
  }

  get backendReason(): string | undefined {
    return this.plan?.reason;
  }

  /** Throws, changing nothing, if an option is not among `names` or is not valid. */
  configure(options: ElementOptions, names?: readonly OptionName[]): void {
    for (const name of Object.keys(readOptions(options, names)) as OptionName[]) {
      this.setOption(name, options[name]);
    }
  }

  setOption(name: OptionName, value: unknown): void {
    this.log = this.log.with(name, value);
  }

  dispose(): void {
    this.queue.inTurn(() => this.searcher.release());
  }

  async fit(rows: Input, labels: Labels, options?: ExampleOptions): Promise<void> {
    const [call, fields] = this.#readExampleOptions(options);
    await this.fitWith(call, (task, step) => fitRows(rows, labels, task, { ...fields, ...step }));
  }

  async load(source: ModelSource, call?: CallOptions): Promise<void> {
    const loadedAt = this.log.time;
    await this.#replace('load', readCall(call), async (step) => ({
      model: {
        ...(await (await loadFiles(step.signal)).loadModel(source, this.purpose, step)),
        loadedAt,
      },
    }));
  }

  async clear(call?: CallOptions): Promise<void> {
    await this.fitWith(readCall(call), async () => ({ model: emptyModel() }));
  }

  async add(rows: Input, labels: Labels, options?: ExampleOptions): Promise<number[]> {
    const [call, fields] = this.#readExampleOptions(options);
    const given = this.purpose === 'search' ? UNLABELLED : labels;
    let ids: number[] = [];
    await this.#edit(call, false, async ({ addition, listIds }, examples, step) => {
      const edit = await addition(examples, rows, given, { ...fields, ...step });
      ids = await listIds(edit, step.signal);
      return edit;
    });
    return ids;
  }

  async remove(ids: Ids, call?: CallOptions): Promise<void> {
    await this.#edit(readCall(call), true, ({ removal }, examples, { signal }) =>
      removal(examples, ids, signal),
    );
  }

  async removeClass(label: Label, call?: CallOptions): Promise<void> {
    await this.#edit(readCall(call), false, ({ classRemoval }, examples, { signal }) =>
      classRemoval(examples, label, signal),
    );
  }

  async relabel(ids: Ids, labels: Labels, call?: CallOptions): Promise<void> {
    await this.#edit(readCall(call), true, ({ relabelling }, examples, { signal }) =>
      relabelling(examples, ids, labels, signal),
    );
  }

  predict(rows: Input, options?: SearchOptions): Promise<(Label | null)[]> {
    return this.search(options, (run) => predictLabels(run, rows));
  }

  predictProba(rows: Input, options?: SearchOptions): Promise<number[][]> {
    return this.search(options, (run) => predictProbabilities(run, rows));
  }

  async classify(row: Input, options?: SearchOptions): Promise<Classification> {
    return (await this.search(options, (run) => classify(run, row))).result;
  }

  classifyAll(rows: Input, options?: SearchOptions): Promise<Classification[]> {
    return this.search(options, (run) => classifyAll(run, rows));
  }

  score(rows: Input, labels: Labels, options?: SearchOptions): Promise<number> {
    return this.search(options, async (run) =>
      (await loadScore(run.call.signal)).score(run, rows, labels),
    );
  }

  neighbors(rows: Input, options?: SearchOptions): Promise<Neighbors> {
    return this.search(options, (run) => predict(run, rows, asNeighbors));
  }

  neighborsOf(ids: Ids, options?: SearchOptions): Promise<Neighbors> {
    return this.search(options, async (run) =>
      (await loadNeighborhoods(run.call.signal)).neighborsOf(run, ids),
    );
  }

  within(rows: Input, radius: number, options?: FilterOptions): Promise<Neighborhoods> {
    return this.search(
      options,
      async (run) => (await loadNeighborhoods(run.call.signal)).within(run, rows, radius),
      FILTER_RULES,
    );
  }

  async save(call?: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.read('save', readCall(call), async ({ model, requested, options, call: step }) => {
      const unwanted = SEAMS.steps.filter(({ isWanted }) => !isWanted(requested, model));
      const saved = { ...unfitted(model, unwanted), task: this.#taskUnder(options) };
      return (await loadFiles(step.signal)).writeModel(saved, savedOptions(requested), step);
    });
  }

  async describe(call?: CallOptions): Promise<Description> {
    return this.read(undefined, readCall(call), describe);
  }

  async encode(rows: Input, call?: CallOptions): Promise<EncodedRows> {
    const work = async ({ model, options: { embedder }, call: step }: Run): Promise<EncodedRows> =>
      asGiven((await readQueries(model.examples, rows, 'encoding', { ...step, embedder })).rows);
    return this.read(undefined, readCall(call), work, false);
  }

  async examples(filter: ExampleFilter = {}, call?: CallOptions): Promise<ExampleList> {
    const list = await this.read(
      undefined,
      readCall(call),
      async (run) => (await loadListing(run.call.signal)).listExamples(run, filter),
      false,
    );
    if (this.purpose === 'search') delete (list as Partial<ExampleList>).labels;
    return list;
  }

  /** A call that changes no example. Unless it `answers`, it does not wait for the fitted steps. */
  read<T>(
    activity: ActivityName | undefined,
    given: CallOptions,
    work: (run: Run) => T | Promise<T>,
    answers = true,
  ): Promise<T> {
    const { log } = this;
    return this.schedule(activity, 'reads', given, (call) => {
      const { model } = this;
      const latest = this.#latest.get(model.examples.lineage);
      // The short path, for a call that follows another with nothing changed in between.
      return latest?.log === log && latest.run.model === model
        ? withProgress(call, (step) => work({ ...latest.run, call: step }))
        : this.#readAfresh(log, call, work, answers);
    });
  }

  /** A read under a search's last argument. */
  async search<T>(
    options: SearchOptions | undefined,
    work: (run: Run) => Promise<T>,
    rules: typeof FILTER_RULES = SEARCH_RULES,
  ): Promise<T> {
    const [call, own] = readLastArgument(options, rules);
    return this.read(
      'search',
      call,
      options ? (run) => withSearchOptions(run, own).then(work) : work,
    );
  }

  /** Replaces the examples with those that `make` gives, once all that the options leave open is selected for them. */
  fitWith<Made extends Fit>(
    given: CallOptions,
    make: (task: Purpose | 'auto', call: CallOptions) => Promise<Made>,
  ): Promise<Made> {
    const { log } = this;
    return this.#replace('fit', given, (call) =>
      make(this.purpose === 'auto' ? log.requested(this.model).task : this.purpose, call),
    );
  }

  protected runOf(log: OptionLog, call: CallOptions, model = this.model): Run {
    const { searcher } = this;
    return {
      model,
      requested: log.requested(model),
      options: log.resolve(model),
      searcher,
      onPlan: (plan) => (this.plan = plan),
      call,
    };
  }

  /** Fits the steps that are stale, and commits all of them or none. */
  protected async updateSteps(log: OptionLog, call: CallOptions): Promise<void> {
    this.#keepSteps((await this.#withSteps(this.model, log, call, false))[0], log);
  }

  /** Fits a step that a call is waiting for. */
  protected fitStep(_step: FittedStep, fitter: Fitter, run: Run): Promise<Partial<Model>> {
    return fitter.fit(run);
  }

  /** Takes a model that differs only in what is derived from the examples. */
  protected commitSteps(model: Model, _log: OptionLog): void {
    this.#swap(model);
  }

  /** Runs a call in its turn. */
  protected schedule<T>(
    _activity: ActivityName | undefined,
    _effect: Effect,
    call: CallOptions,
    work: (call: CallOptions) => Promise<T>,
  ): Promise<T> {
    return this.queue.run(() => work(call), call.signal);
  }

  /** Called when an edit is asked for. Gives what makes it in its turn. `byId` says that it names examples by their ids. */
  protected editCommitter(_byId: boolean): (read: EditReader, call: CallOptions) => Promise<void> {
    return async (read, call) => {
      const commit = await withProgress(call, async (step) => {
        const edit = await read(this.#model, step);
        return edit && (await loadEdits()).prepareModelEdit(this.#model, edit, step.signal);
      });
      if (commit) this.#swap(commit());
    };
  }

  protected async commitReplacement({ model }: Fit, _signal?: AbortSignal): Promise<void> {
    this.#swap(carryOptions(this.#model, model));
  }

  /** The model with every step that it wants, and the rest of the progress. A `fresh` one is yet to be put in force. */
  async #withSteps(
    given: Model,
    log: OptionLog,
    call: CallOptions,
    fresh: boolean,
  ): Promise<[Model, CallOptions]> {
    const isSet = (name: OptionName): boolean => !fresh && log.isSetSince(name, this.fittedAt);
    const requested = log.requested(given);
    const share = STEP_SHARE[fresh ? 'fit' : 'other'];
    let [model, rest] = [given, call];
    for (const step of given.examples.size > 0 ? SEAMS.steps : []) {
      if (!step.isWanted(requested, model)) continue;
      const run = { ...this.runOf(log, subProgress(rest, 0, share), model), onPlan: undefined };
      if (!(await step.isStale(run, isSet))) continue;
      const fitter = await step.load(call.signal);
      model = { ...model, ...(await (fresh ? fitter.fit(run) : this.fitStep(step, fitter, run))) };
      rest = subProgress(rest, share, 1);
    }
    return [model, rest];
  }

  /** The steps that a call fits are committed only once it has its result, so that a cancelled one changes nothing. */
  async #readAfresh<T>(
    log: OptionLog,
    call: CallOptions,
    work: (run: Run) => T | Promise<T>,
    answers: boolean,
  ): Promise<T> {
    let { model } = this;
    const result = await withProgress(call, async (step) => {
      if (answers) [model, step] = await this.#withSteps(model, log, step, false);
      return work(this.runOf(log, step, model));
    });
    if (answers) {
      this.#keepSteps(model, log);
      this.#latest.set(model.examples.lineage, { log, run: this.runOf(log, {}) });
    }
    return result;
  }

  #keepSteps(model: Model, log: OptionLog): void {
    if (model !== this.model) this.commitSteps(model, log);
    this.fittedAt = Math.max(this.fittedAt, log.time);
  }

  #swap(model: Model): void {
    if (model.examples !== this.#model.examples) this.searcher.release();
    this.#model = model;
  }

  #taskUnder({ task }: InForce): Purpose {
    return this.purpose === 'search' ? 'search' : task;
  }

  #readExampleOptions(options?: ExampleOptions): [CallOptions, ReadOptions] {
    const [call, own] = readLastArgument(
      options,
      this.purpose === 'search' ? PAYLOAD_RULES : EXAMPLE_RULES,
    );
    return [call, { ...own, embedder: this.requested.embedder }];
  }

  #edit(
    given: CallOptions,
    byId: boolean,
    read: (edits: Edits, examples: Examples, call: CallOptions) => Promise<Edit>,
  ): Promise<void> {
    const { log } = this;
    const commit = this.editCommitter(byId);
    const checked: EditReader = async (model, call) => {
      const options = log.resolve(model);
      const task = this.#taskUnder(options);
      const edits = await loadEdits(call.signal);
      return edits.completeEdit(
        model,
        await read(edits, model.examples, call),
        task,
        options,
        call,
      );
    };
    return this.schedule('add', 'edits', given, (call) => commit(checked, call));
  }

  #replace<Made extends Fit>(
    activity: ActivityName,
    given: CallOptions,
    make: (call: CallOptions) => Promise<Made>,
  ): Promise<Made> {
    const { log } = this;
    return this.schedule(activity, 'replaces', given, async (call) => {
      const fit = await withProgress(call, async (step) => {
        const read = log.requested(this.model).embedder ? 0.05 : 0.5;
        const made = await make(subProgress(step, 0, read));
        const next = carryOptions(this.model, made.model);
        const [model] = await this.#withSteps(next, log, subProgress(step, read, 1), true);
        // The options in force pass to it only when it is committed.
        const { options, loadedAt } = made.model;
        return { ...made, model: { ...model, options, loadedAt } };
      });
      await this.commitReplacement(fit, call.signal);
      this.fittedAt = Math.max(this.fittedAt, log.time);
      return { ...fit, model: this.model };
    });
  }
}
