import { lazy } from '../base/lazy.js';
import { readCall, subProgress, withProgress, type CallOptions } from '../base/call.js';
import type { Label } from './label.js';
import { Queue } from '../base/queue.js';
import { inBlocks } from '../base/scheduling.js';
import type { Edit } from './examples/edits.js';
import type { Examples, Ids } from './examples/examples.js';
import type { FitTableOptions, TableReport } from '../features/table/fit-table.js';
import {
  readQueries,
  type EncodedRows,
  type ExampleOptions,
  type ReadOptions,
  type Input,
  type Texts,
} from './input/read-input.js';
import { UNLABELLED, type Labels } from './input/read-labels.js';
import type { Rows, Vector } from './input/read-rows.js';
import type { ModelSource } from './file/persistence.js';
import { asNeighbors, type Classification, type Neighbors } from './answers.js';
import { fitRows, fitTable, type Fit } from './fit.js';
import {
  describe,
  listExamples,
  type Description,
  type ExampleFilter,
  type ExampleList,
} from './inspection.js';
import { classesOf, emptyModel, succeeding, type Model } from './model.js';
import type { ModelEdit } from './model-edit.js';
import type { Neighborhoods } from './neighborhoods.js';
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
  score,
} from './prediction.js';
import type { Run } from './run.js';
import {
  modelWarnings,
  mustSelect,
  select,
  selectModel,
} from '../features/selection/select-model.js';
import { boundTo, needsSelection, type ModelSelection } from '../features/selection/selection.js';
import { checkTargets, type Purpose } from './vote/tasks.js';
import type { Reliability } from '../features/validation/evaluation.js';
import type { EvaluateOptions } from '../features/validation/folds.js';
import type { tune, TuneOptions } from '../features/validation/tuning.js';
import type { Plan } from '../search/planner/plan.js';
import { Searcher } from '../search/searcher.js';
import type { BackendName } from '../search/types.js';
import { asTable, type TableSource } from '../features/table/read.js';
import type { Table, TableRecord } from '../features/table/table.js';
import type { ClassMethods, LabelMethods, RemovalMethods, SearchMethods } from '../api/methods.js';
import { OptionLog } from './option-log.js';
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
import { lacksVectors, recordsWithVectors, withVectors } from '../features/embedder/feature.js';
import { wantedBy } from './examples/schema.js';
import {
  calibrationOf,
  loadDoubt,
  needsCalibration,
  type Calibration,
} from '../features/doubt/calibration.js';
import type { Importance } from '../features/validation/importances.js';
import type { Picture, Pictures } from '../features/pictures/picture.js';

/** What a call's progress goes by. */
export type ActivityName =
  | 'load'
  | 'fit'
  | 'embed'
  | 'choose'
  | 'calibrate'
  | 'add'
  | 'search'
  | 'evaluate'
  | 'tune'
  | 'save';

/** What a call does to the examples. One that `prepares` reads a file that may then replace them. */
export type Effect = 'reads' | 'edits' | 'prepares' | 'replaces';

/** Checks the caller's input against a model, and gives nothing if that changes no example. It may be asked again, for a later model. */
export type EditReader = (model: Model, call: CallOptions) => Promise<ModelEdit | undefined>;

/** The features that a first prediction does not need. */
const LOAD = {
  edits: lazy(() => import('./model-edit.js')),
  files: lazy(() => import('./file/persistence.js')),
  neighborhoods: lazy(() => import('./neighborhoods.js')),
  evaluation: lazy(() => import('../features/validation/evaluation.js')),
  importances: lazy(() => import('../features/validation/importances.js')),
  tuning: lazy(() => import('../features/validation/tuning.js')),
};

type Edits = Awaited<ReturnType<typeof LOAD.edits>>;

/** The share of a call's progress that goes to selection, where one must be made. */
const SELECTING = 0.5;

/**
 * The one implementation of the API. It owns a model, the options, the search's index and the order of calls.
 * Here a change is committed by swapping the model. A subclass may commit through a history and a store.
 */
export class Session implements SearchMethods, RemovalMethods, LabelMethods<Label>, ClassMethods {
  /** Of the latest search that a caller asked for. */
  plan?: Plan;
  protected readonly queue = new Queue();
  protected readonly searcher = new Searcher();
  /** A call keeps the log as it was when the call was made. */
  protected log = new OptionLog();
  /** The log's time at the latest selection. To set `k` or `scale` after that asks for a fresh one. */
  protected selectedAt = 0;
  /** `auto` leaves it to the option `task`. */
  readonly #purpose: Purpose | 'auto';
  #model = emptyModel();
  /** The latest run that answered. Every edit makes a new lineage, so it is dropped with the examples that it was for. */
  readonly #latest = new WeakMap<Examples['lineage'], { log: OptionLog; run: Run }>();

  constructor(purpose: Purpose | 'auto') {
    this.#purpose = purpose;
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

  async fit(
    rows: Rows | Texts | Pictures,
    labels: Labels,
    options?: ExampleOptions,
  ): Promise<void> {
    const [call, fields] = this.#readExampleOptions(options);
    await this.fitWith(call, (task, step) => fitRows(rows, labels, task, { ...fields, ...step }));
  }

  async fitTable(
    table: Table | TableSource,
    options: FitTableOptions = {},
    call?: CallOptions,
  ): Promise<TableReport> {
    const { log } = this;
    const { model, fitted } = await this.fitWith(readCall(call), (task, step) =>
      fitTable(table, options, task, step),
    );
    const { report } = fitted!;
    return {
      ...report,
      warnings: [
        ...report.warnings,
        ...modelWarnings(model, log.requested(model), log.resolve(model)),
      ],
    };
  }

  async load(source: ModelSource, call?: CallOptions): Promise<void> {
    const loadedAt = this.log.time;
    await this.#replace('load', readCall(call), async (step) => ({
      model: { ...(await (await LOAD.files()).loadModel(source, this.#purpose, step)), loadedAt },
    }));
  }

  async clear(call?: CallOptions): Promise<void> {
    await this.fitWith(readCall(call), async () => ({ model: emptyModel() }));
  }

  async add(rows: Input, labels: Labels, options?: ExampleOptions): Promise<number[]> {
    const [call, fields] = this.#readExampleOptions(options);
    const given = this.#purpose === 'search' ? UNLABELLED : labels;
    const ids: number[] = [];
    await this.#edit(call, false, async ({ addition, idsOf }, examples, step) => {
      const edit = await addition(examples, rows, given, { ...fields, ...step });
      const added = idsOf(edit);
      ids.length = 0;
      await inBlocks(added.length, 1, { signal: step.signal }, (start, end) => {
        for (let i = start; i < end; i++) ids.push(added[i]);
      });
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

  predictTable(table: Table | TableSource, options?: SearchOptions): Promise<(Label | null)[]> {
    return this.search(options, async (run) =>
      predictLabels(
        run,
        await asTable(table, run.call.signal, wantedBy(run.model.examples.schema)),
      ),
    );
  }

  predictProba(rows: Input, options?: SearchOptions): Promise<number[][]> {
    return this.search(options, (run) => predictProbabilities(run, rows));
  }

  async classify(
    row: Vector | TableRecord | string | Picture,
    options?: SearchOptions,
  ): Promise<Classification> {
    return (await this.search(options, (run) => classify(run, row))).result;
  }

  classifyAll(rows: Input, options?: SearchOptions): Promise<Classification[]> {
    return this.search(options, (run) => classifyAll(run, rows));
  }

  score(rows: Input, labels: Labels, options?: SearchOptions): Promise<number> {
    return this.search(options, (run) => score(run, rows, labels));
  }

  neighbors(rows: Input, options?: SearchOptions): Promise<Neighbors> {
    return this.search(options, (run) => predict(run, rows, asNeighbors));
  }

  neighborsOf(ids: Ids, options?: SearchOptions): Promise<Neighbors> {
    return this.search(options, async (run) => (await LOAD.neighborhoods()).neighborsOf(run, ids));
  }

  within(rows: Input, radius: number, options?: FilterOptions): Promise<Neighborhoods> {
    return this.search(
      options,
      async (run) => (await LOAD.neighborhoods()).within(run, rows, radius),
      FILTER_RULES,
    );
  }

  async evaluate(
    options: EvaluateOptions & CallOptions = {},
    call?: CallOptions,
  ): Promise<Reliability> {
    return this.read('evaluate', readCall(call, options), async (run) => {
      const [split, named] = await this.splitFor(run, options);
      return {
        ...(await (await LOAD.evaluation()).evaluate(run, split)),
        ...(named && { time: named }),
      };
    });
  }

  async tune(options: TuneOptions & CallOptions = {}, call?: CallOptions): ReturnType<typeof tune> {
    return this.read('tune', readCall(call, options), async (run) =>
      (await LOAD.tuning()).tune(run, (await this.splitFor(run, options))[0]),
    );
  }

  async importances(call?: CallOptions): Promise<Importance[]> {
    return this.read('evaluate', readCall(call), async (run) =>
      (await LOAD.importances()).importances(run),
    );
  }

  async save(call?: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.read('save', readCall(call), async ({ model, requested, options, call: step }) => {
      const selection = needsSelection(requested) ? model.selection : undefined;
      const calibration = needsCalibration(options) ? model.calibration : undefined;
      return (await LOAD.files()).writeModel(
        { ...model, selection, calibration, task: this.#taskUnder(options) },
        savedOptions(requested),
        step,
      );
    });
  }

  async describe(call?: CallOptions): Promise<Description> {
    return this.read(undefined, readCall(call), describe);
  }

  async encode(rows: Input, call?: CallOptions): Promise<EncodedRows> {
    return this.read(
      undefined,
      readCall(call),
      async (run) =>
        (
          await readQueries(run.model.examples, rows, 'encoding', {
            ...run.call,
            embedder: run.options.embedder,
          })
        ).rows,
      false,
    );
  }

  async examples(filter: ExampleFilter = {}, call?: CallOptions): Promise<ExampleList> {
    const list = await this.read(
      undefined,
      readCall(call),
      (run) => listExamples(run, filter),
      false,
    );
    if (this.#purpose === 'search') delete (list as Partial<ExampleList>).labels;
    return list;
  }

  /** A call that changes no example. Unless it `answers`, it does not wait for a selection. */
  read<T>(
    activity: ActivityName | undefined,
    given: CallOptions,
    work: (run: Run) => T | Promise<T>,
    answers = true,
  ): Promise<T> {
    const { log } = this;
    return this.schedule(activity, 'reads', given, (call) =>
      withProgress(call, (step) => {
        const run = this.#repeatedRun(log, step);
        return run ? work(run) : this.#freshRun(log, step, answers).then(work);
      }),
    );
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
  fitWith(
    given: CallOptions,
    make: (task: Purpose | 'auto', call: CallOptions) => Promise<Fit>,
  ): Promise<Fit> {
    const { log } = this;
    return this.#replace('fit', given, (call) =>
      make(this.#purpose === 'auto' ? log.requested(this.model).task : this.#purpose, call),
    );
  }

  protected runOf(log: OptionLog, call: CallOptions): Run {
    const { model, searcher } = this;
    return {
      model,
      requested: log.requested(model),
      options: log.resolve(model),
      searcher,
      onPlan: (plan) => (this.plan = plan),
      call,
    };
  }

  /** Selects again if the examples or the options call for that. Gives the rest of the call's progress. */
  protected async updateSelection(log: OptionLog, call: CallOptions): Promise<CallOptions> {
    const { embedder } = log.requested(this.model);
    if (lacksVectors(this.model.examples, embedder)) {
      this.amend(await this.embed(embedder, subProgress(call, 0, SELECTING)));
    }
    const { model } = this;
    const requested = log.requested(model);
    const askedAgain = (['k', 'scale'] as const).some(
      (name) =>
        log.isSetSince(name, this.selectedAt) &&
        needsSelection({ k: 1, scale: 'none', [name]: requested[name] }),
    );
    const due = await mustSelect(
      askedAgain ? { ...model, selection: undefined } : model,
      requested,
      call.signal,
    );
    if (due) {
      this.commitSelection(
        await this.select(model, requested, subProgress(call, 0, SELECTING)),
        log,
      );
    } else if (model.selection && !model.selection.options) {
      this.commitSelection(boundTo(model.selection, requested), log);
    }
    this.selectedAt = Math.max(this.selectedAt, log.time);
    const rest = due ? subProgress(call, SELECTING, 1) : call;
    if (!needsCalibration(requested) || this.size === 0) return rest;
    const run = { ...this.runOf(log, subProgress(rest, 0, SELECTING)), onPlan: undefined };
    if (await calibrationOf(run.model, run.options, call.signal)) return rest;
    this.amend({ calibration: await this.calibrate(run) });
    return subProgress(rest, SELECTING, 1);
  }

  protected select(model: Model, requested: Requested, call: CallOptions): Promise<ModelSelection> {
    return select(model, requested, call);
  }

  /** Gives the examples the vectors that they lack, as when an embedder is set after the fit. */
  protected embed(embedder: Requested['embedder'], call: CallOptions): Promise<Model> {
    return withVectors(this.model, embedder, call);
  }

  protected async calibrate(run: Run): Promise<Calibration> {
    return (await loadDoubt()).calibrate(run);
  }

  /** Notes what is derived from the examples, which is no change to them. */
  protected amend(facts: Partial<Model>): void {
    this.#swap({ ...this.#model, ...facts });
  }

  /** How `evaluate` and `tune` hold rows out. A result gets `named` as its `time`. */
  protected async splitFor<Options extends EvaluateOptions>(
    _run: Run,
    options: Options,
  ): Promise<[Options, named?: string]> {
    return [options];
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

  protected commitSelection(selection: ModelSelection | undefined, _log: OptionLog): void {
    this.amend({ selection });
  }

  /** Called when an edit is asked for. Gives what makes it in its turn. `byId` says that it names examples by their ids. */
  protected editCommitter(_byId: boolean): (read: EditReader, call: CallOptions) => Promise<void> {
    return async (read, call) => {
      const commit = await withProgress(call, async (step) => {
        const edit = await read(this.#model, step);
        return edit && (await LOAD.edits()).prepareModelEdit(this.#model, edit, step.signal);
      });
      if (commit) this.#swap(commit());
    };
  }

  protected async commitReplacement({ model }: Fit, _signal?: AbortSignal): Promise<void> {
    this.#swap(succeeding(this.#model, model));
  }

  /** The short path, for a call that follows another with nothing changed in between. */
  #repeatedRun(log: OptionLog, call: CallOptions): Run | undefined {
    const { model } = this;
    const latest = this.#latest.get(model.examples.lineage);
    return latest?.log === log && latest.run.model === model ? { ...latest.run, call } : undefined;
  }

  async #freshRun(log: OptionLog, call: CallOptions, answers: boolean): Promise<Run> {
    const run = this.runOf(log, answers ? await this.updateSelection(log, call) : call);
    if (answers) this.#latest.set(run.model.examples.lineage, { log, run: { ...run, call: {} } });
    return run;
  }

  #swap(model: Model): void {
    if (model.examples !== this.#model.examples) this.searcher.release();
    this.#model = model;
  }

  #taskUnder({ task }: InForce): Purpose {
    return this.#purpose === 'search' ? 'search' : task;
  }

  #readExampleOptions(options?: ExampleOptions): [CallOptions, ReadOptions] {
    const [call, own] = readLastArgument(
      options,
      this.#purpose === 'search' ? PAYLOAD_RULES : EXAMPLE_RULES,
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
      const edits = await LOAD.edits();
      const edit = await read(edits, model.examples, call);
      checkTargets(edits.labelsOf(edit), task);
      if (edit.type === 'insert') {
        edit.records = await recordsWithVectors(
          model.examples,
          edit.records,
          options.embedder,
          call,
        );
      }
      return edits.idsOf(edit).length > 0 ? { ...edit, task } : undefined;
    };
    return this.schedule('add', 'edits', given, (call) => commit(checked, call));
  }

  #replace(
    activity: ActivityName,
    given: CallOptions,
    make: (call: CallOptions) => Promise<Fit>,
  ): Promise<Fit> {
    const { log } = this;
    return this.schedule(activity, 'replaces', given, async (call) => {
      const fit = await withProgress(call, async (step) => {
        const { embedder } = log.requested(this.model);
        const [read, embedded] = embedder ? [0.05, 0.9] : [1 - SELECTING, 1 - SELECTING];
        const made = await make(subProgress(step, 0, read));
        made.model = await withVectors(made.model, embedder, subProgress(step, read, embedded));
        const next = succeeding(this.model, made.model);
        const model = await selectModel(next, log.requested(next), subProgress(step, embedded, 1));
        return { ...made, model: { ...made.model, selection: model.selection } };
      });
      await this.commitReplacement(fit, call.signal);
      this.selectedAt = Math.max(this.selectedAt, log.time);
      return { ...fit, model: this.model };
    });
  }
}
