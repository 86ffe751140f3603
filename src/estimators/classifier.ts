import {
  addition,
  classRemoval,
  newIds,
  prepareEdit,
  removal,
  type Edit,
  type Ids,
} from '../model/edits.js';
import { encode, type EncodedRows, type Input } from '../model/encode.js';
import { fitRows, fitTable } from '../model/fitting.js';
import type { Labels, Rows, Vector } from '../model/input.js';
import {
  describe,
  listExamples,
  type Description,
  type ExampleFilter,
  type ExampleList,
} from '../model/inspection.js';
import {
  dimensionsOf,
  emptyModel,
  withContents,
  type Contents,
  type Model,
} from '../model/model.js';
import { OptionLog } from '../model/option-log.js';
import { readOptions, type KnnOptions, type OptionName, type Settings } from '../model/options.js';
import type { ModelSource } from '../model/persistence.js';
import type { FitTableOptions, TableReport } from '../preprocess/training-set.js';
import type { Plan } from '../search/planner/plan.js';
import { Searcher } from '../search/searcher.js';
import type { BackendName } from '../search/types.js';
import type { Label } from '../table/label.js';
import type { TableSource } from '../table/read.js';
import type { Table, TableRecord } from '../table/table.js';
import { readCall, withProgress, type CallOptions } from '../tasks/call.js';
import { Queue } from '../tasks/queue.js';
import {
  asClassifications,
  asLabels,
  asNeighbors,
  asProbabilities,
  type Classification,
  type Neighbors,
} from './answers.js';
import type { EvaluateOptions, Evaluation } from './evaluation.js';
import { classify, predict, predictTable, score } from './prediction.js';
import type { Run } from './run.js';
import type { TuneOptions, Tuning } from './tuning.js';

/** An exact k-nearest-neighbour classifier. Calls take effect in the order in which they are made. */
export class KnnClassifier {
  readonly #queue = new Queue();
  readonly #searcher = new Searcher();
  #model = emptyModel();
  #log = new OptionLog();
  #plan?: Plan;

  constructor(options: KnnOptions = {}) {
    this.configure(options);
  }

  /** The number of examples. */
  get size(): number {
    return this.#model.examples.size;
  }

  /** The length of a row, or 0 before there is one. */
  get dimensions(): number {
    return dimensionsOf(this.#model);
  }

  /** Numbers ascending, then strings by code unit. */
  get classes(): Label[] {
    return [...this.#model.examples.classes.labels];
  }

  /** The options in force, in canonical form. */
  get options(): Settings {
    return this.#log.resolve(this.#model);
  }

  /** The backend that answered the latest search. */
  get backendUsed(): BackendName | undefined {
    return this.#plan?.backend;
  }

  /** One sentence on why that backend answered. */
  get backendReason(): string | undefined {
    return this.#plan?.reason;
  }

  /** Changes options and keeps the examples. Throws, changing nothing, if one is not valid. */
  configure(options: KnnOptions): void {
    for (const name of Object.keys(readOptions(options)) as OptionName[]) {
      this.#log = this.#log.with(name, options[name]);
    }
  }

  /** Frees GPU buffers and workers. The examples stay, and a later search builds what it needs. */
  dispose(): void {
    this.#queue.inTurn(() => this.#searcher.release());
  }

  /** Replaces the examples. */
  async fit(rows: Rows, labels: Labels, call?: CallOptions): Promise<void> {
    await this.#replace(call, (step) => fitRows(rows, labels, step));
  }

  /** Replaces the examples with a table's, and reports what was decided about its columns. */
  async fitTable(
    table: Table | TableSource,
    options: FitTableOptions = {},
    call?: CallOptions,
  ): Promise<TableReport> {
    return (await this.#replace(call, (step) => fitTable(table, options, step))).fitted.report;
  }

  /** Replaces the model and its options with those from `save`, from ml5's KNNClassifier or from ml-knn. */
  async load(source: ModelSource, call?: CallOptions): Promise<void> {
    const loadedAt = this.#log.time;
    await this.#run(
      readCall(call),
      async (run) => (await import('../model/persistence.js')).loadModel(source, run.call),
      (model) => ({ ...model, loadedAt }),
    );
  }

  /** Removes all examples and forgets their columns. Ids start again at 0. */
  async clear(call?: CallOptions): Promise<void> {
    await this.#replace(call, emptyModel);
  }

  /** Adds examples, and resolves to their ids. */
  add(rows: Input, labels: Labels, call?: CallOptions): Promise<number[]> {
    return this.#edit(call, (model, step) => addition(model, rows, labels, step));
  }

  /** Removes examples by id. If one of the ids is unknown, none is removed. */
  async remove(ids: Ids, call?: CallOptions): Promise<void> {
    await this.#edit(call, (model, step) => removal(model, ids, step));
  }

  /** Removes every example of a class. */
  async removeClass(label: Label, call?: CallOptions): Promise<void> {
    await this.#edit(call, (model, step) => classRemoval(model, label, step));
  }

  /** One label per row: `null` where no example is within `maxDistance`. */
  async predict(rows: Input, call?: CallOptions): Promise<(Label | null)[]> {
    return this.#run(readCall(call), (run) => predict(run, rows, asLabels));
  }

  /** One label per row of a table, whose columns are matched by name. */
  async predictTable(table: Table | TableSource, call?: CallOptions): Promise<(Label | null)[]> {
    return this.#run(readCall(call), (run) => predictTable(run, table));
  }

  /** One array of probabilities per row, in the order of `classes`. */
  async predictProba(rows: Input, call?: CallOptions): Promise<number[][]> {
    return this.#run(readCall(call), (run) => predict(run, rows, asProbabilities));
  }

  /** Exactly k neighbours per row. */
  async neighbors(rows: Input, call?: CallOptions): Promise<Neighbors> {
    return this.#run(readCall(call), (run) => predict(run, rows, asNeighbors));
  }

  /** The label of one row, with the probabilities and neighbours behind it. */
  async classify(row: Vector | TableRecord, call?: CallOptions): Promise<Classification> {
    return (await this.#run(readCall(call), (run) => classify(run, row))).result;
  }

  /** The result of `classify` for every row. */
  async classifyAll(rows: Input, call?: CallOptions): Promise<Classification[]> {
    return this.#run(readCall(call), (run) => predict(run, rows, asClassifications));
  }

  /** The share of rows whose label is predicted right. */
  async score(rows: Input, labels: Labels, call?: CallOptions): Promise<number> {
    return this.#run(readCall(call), (run) => score(run, rows, labels));
  }

  /** Cross-validates the present options on the examples. */
  async evaluate(
    options: EvaluateOptions & CallOptions = {},
    call?: CallOptions,
  ): Promise<Evaluation> {
    return this.#run(readCall(call, options), async (run) =>
      (await import('./evaluation.js')).evaluate(run, options),
    );
  }

  /** Cross-validates every combination of the listed values. It applies nothing. */
  async tune(options: TuneOptions & CallOptions = {}, call?: CallOptions): Promise<Tuning> {
    return this.#run(readCall(call, options), async (run) =>
      (await import('./tuning.js')).tune(run, options),
    );
  }

  /** The examples, their ids and columns, and the options that shape answers, as a file. */
  async save(call?: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.#run(readCall(call), async (run) =>
      (await import('../model/persistence.js')).saveModel(run.model, run.options, run.call),
    );
  }

  /** The features: their names, ranges, scaling and categories. */
  async describe(call?: CallOptions): Promise<Description> {
    return this.#run(readCall(call), (run) => describe(run.model, run.options, run.call));
  }

  /** The checked rows of numbers that an input stands for, before any scaling. */
  async encode(rows: Input, call?: CallOptions): Promise<EncodedRows> {
    return this.#run(readCall(call), (run) => encode(run.model, rows, run.call));
  }

  /** A copy of the examples, or of some of their rows and columns. */
  async examples(filter: ExampleFilter = {}, call?: CallOptions): Promise<ExampleList> {
    return this.#run(readCall(call), (run) => listExamples(run.model, filter, run.call));
  }

  /** Queues `work`, which changes nothing. Only if that succeeds does `next` give a new model. */
  #run<T>(
    given: CallOptions,
    work: (run: Run) => T | Promise<T>,
    next?: (result: T) => Model,
  ): Promise<T> {
    const log = this.#log;
    const onPlan = (plan: Plan): void => void (this.#plan = plan);
    return this.#queue.run(async () => {
      const [model, searcher] = [this.#model, this.#searcher];
      const result = await withProgress(given, (call) =>
        work({ model, options: log.resolve(model), searcher, onPlan, call }),
      );
      this.#model = next?.(result) ?? model;
      searcher.releaseUnless(this.#model.examples.corpus);
      return result;
    }, given.signal);
  }

  #replace<T extends Contents>(
    call: CallOptions | undefined,
    fit: (call: CallOptions) => T | Promise<T>,
  ): Promise<T> {
    return this.#run(
      readCall(call),
      (run) => fit(run.call),
      (contents) => withContents(this.#model, contents),
    );
  }

  async #edit(
    given: CallOptions | undefined,
    read: (model: Model, call: CallOptions) => Promise<Edit>,
  ): Promise<number[]> {
    const prepare = async ({ model, call }: Run): Promise<{ ids: number[]; apply(): Model }> => {
      const edit = await read(model, call);
      const apply = await prepareEdit(model, edit, call.signal);
      return { apply, ids: await newIds(model, edit, call.signal) };
    };
    return (await this.#run(readCall(given), prepare, ({ apply }) => apply())).ids;
  }
}
