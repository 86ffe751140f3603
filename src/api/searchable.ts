import { openQuestions } from '../learn/selection/selection.js';
import { newIds, prepareEdit, removal, type Edit, type Ids } from '../dataset/edits.js';
import { encode, type EncodedRows, type Input } from '../dataset/read-input.js';
import { fitTable } from '../learn/fit.js';
import {
  describe,
  listExamples,
  type Description,
  type ExampleFilter,
  type ExampleList,
} from '../learn/inspection.js';
import { dimensionsOf, emptyModel, withContents, type Model } from '../learn/model.js';
import { OptionLog } from './option-log.js';
import {
  readOptions,
  type KnnOptions,
  type OptionName,
  type Settings,
  type Purpose,
} from '../learn/options.js';
import type { ModelSource } from '../format/persistence.js';
import type { FitTableOptions, TableReport } from '../dataset/fit-table.js';
import type { Plan } from '../search/planner/plan.js';
import { Searcher } from '../search/searcher.js';
import type { BackendName } from '../search/types.js';
import type { TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import { readCall, subProgress, withProgress, type CallOptions } from '../core/call.js';
import { Queue } from '../core/queue.js';
import { asNeighbors, type Neighbors } from '../learn/answers.js';
import { settle } from '../learn/selection/select-model.js';
import type { Neighborhoods } from '../learn/neighborhoods.js';
import { predict } from '../learn/prediction.js';
import type { Run } from '../learn/run.js';
import { scoped, type FilterOptions, type SearchOptions } from './search-options.js';

/** The share of a call's progress that goes to choosing, where there is something to choose. */
const CHOOSING = 0.5;

/** The examples and the search over them, which need no labels. Calls take effect in the order in which they are made. */
export abstract class Searchable<Options extends KnnOptions, List = ExampleList> {
  readonly #task: Purpose;
  readonly #names: readonly OptionName[];
  readonly #queue = new Queue();
  readonly #searcher = new Searcher();
  #model = emptyModel();
  #log: OptionLog;
  /** The log's time when the model last had all that the options leave to it. */
  #settledAt = 0;
  #plan?: Plan;

  protected constructor(task: Purpose, names: readonly OptionName[], options: Options) {
    this.#task = task;
    this.#names = names;
    this.#log = new OptionLog().with('task', task === 'search' ? undefined : task);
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

  /** The options in force, in canonical form. For `auto` it has what was chosen. */
  get options(): Pick<Settings, keyof Options & keyof Settings> {
    const options = this.#log.resolve(this.#model);
    return Object.fromEntries(this.#names.map((name) => [name, options[name]])) as Settings;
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
  configure(options: Options): void {
    for (const name of Object.keys(readOptions(options, this.#names)) as (keyof KnnOptions)[]) {
      this.#log = this.#log.with(name, options[name]);
    }
  }

  /** Frees GPU buffers and workers. The examples stay, and a later search builds what it needs. */
  dispose(): void {
    this.#queue.inTurn(() => this.#searcher.release());
  }

  /** Replaces the examples with a table's, and reports what was decided about its columns. */
  async fitTable(
    table: Table | TableSource,
    options: FitTableOptions = {},
    call?: CallOptions,
  ): Promise<TableReport> {
    return (await this.replace(call, (step) => fitTable(table, options, this.#task, step))).fitted
      .report;
  }

  /** Replaces the model and its options with those from `save`, from ml5's KNNClassifier or from ml-knn. */
  async load(source: ModelSource, call?: CallOptions): Promise<void> {
    const loadedAt = this.#log.time;
    await this.replace(call, async (step) => ({
      ...(await (await import('../format/persistence.js')).loadModel(source, step, this.#task)),
      loadedAt,
    }));
  }

  /** Removes all examples and forgets their columns. Ids start again at 0. */
  async clear(call?: CallOptions): Promise<void> {
    await this.replace(call, emptyModel);
  }

  /** Removes examples by id. If one of the ids is unknown, none is removed. */
  async remove(ids: Ids, call?: CallOptions): Promise<void> {
    await this.edit(call, (model, step) => removal(model, ids, step));
  }

  /** Exactly k neighbours per row. */
  async neighbors(rows: Input, options?: SearchOptions): Promise<Neighbors> {
    return this.run(...scoped(options, (run) => predict(run, rows, asNeighbors)));
  }

  /** The neighbours of stored examples, each without itself. */
  async neighborsOf(ids: Ids, options?: SearchOptions): Promise<Neighbors> {
    return this.run(
      ...scoped(options, async (run) =>
        (await import('../learn/neighborhoods.js')).neighborsOf(run, ids),
      ),
    );
  }

  /** All examples that are at most `radius` from each row. */
  async within(rows: Input, radius: number, options?: FilterOptions): Promise<Neighborhoods> {
    return this.run(
      ...scoped(
        options,
        async (run) => (await import('../learn/neighborhoods.js')).within(run, rows, radius),
        false,
      ),
    );
  }

  /** The examples, their ids and columns, and the options that shape answers, as a file. */
  async save(call?: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.run(readCall(call), async (run) =>
      (await import('../format/persistence.js')).saveModel(
        { ...run.model, task: this.#task },
        run.requested,
        run.call,
      ),
    );
  }

  /** The features: their names, ranges, scaling and categories. */
  async describe(call?: CallOptions): Promise<Description> {
    return this.run(readCall(call), (run) => describe(run.model, run.options, run.call));
  }

  /** The checked rows of numbers that an input stands for, before any scaling. */
  async encode(rows: Input, call?: CallOptions): Promise<EncodedRows> {
    return this.run(readCall(call), (run) => encode(run.model, rows, run.call));
  }

  /** A copy of the examples, or of some of their rows and columns. */
  async examples(filter: ExampleFilter = {}, call?: CallOptions): Promise<List> {
    const { labels, ...list } = await this.run(readCall(call), (run) =>
      listExamples(run.model, filter, run.call),
    );
    return (this.#task === 'search' ? list : { ...list, labels }) as List;
  }

  /** @internal */
  protected get model(): Model {
    return this.#model;
  }

  /** @internal Queues `work`, which changes nothing. Only if that succeeds does `next` give a new model. */
  protected run<T>(
    given: CallOptions,
    work: (run: Run) => T | Promise<T>,
    next?: (result: T) => Model,
  ): Promise<T> {
    const log = this.#log;
    const onPlan = (plan: Plan): void => void (this.#plan = plan);
    return this.#inTurn(given, async (whole) => {
      const [requested, setAgain] = [log.requested(this.#model), log.setSince(this.#settledAt)];
      const share = openQuestions(requested, this.#model, setAgain) ? CHOOSING : 0;
      const model = await settle(this.#model, requested, subProgress(whole, 0, share), setAgain);
      const call = subProgress(whole, share, 1);
      const result = await work({
        model,
        requested,
        options: log.resolve(model),
        searcher: this.#searcher,
        onPlan,
        call,
      });
      return { result, next: () => next?.(result) ?? model };
    });
  }

  /** @internal */
  protected async edit(
    given: CallOptions | undefined,
    read: (model: Model, call: CallOptions) => Promise<Edit>,
  ): Promise<number[]> {
    const prepare = async ({ model, call }: Run): Promise<{ ids: number[]; apply(): Model }> => {
      const edit = await read(model, call);
      const apply = await prepareEdit(model, edit, call.signal);
      return { apply, ids: await newIds(model, edit, call.signal) };
    };
    return (await this.run(readCall(given), prepare, ({ apply }) => apply())).ids;
  }

  /** @internal */
  protected replace<T extends Model>(
    given: CallOptions | undefined,
    make: (call: CallOptions) => T | Promise<T>,
  ): Promise<T> {
    const log = this.#log;
    return this.#inTurn(readCall(given), async (call) => {
      const result = await make(subProgress(call, 0, 1 - CHOOSING));
      const made = result.options ? result : withContents(this.#model, result);
      const model = await settle(made, log.requested(made), subProgress(call, 1 - CHOOSING, 1));
      return { result, next: () => model };
    });
  }

  #inTurn<T>(
    given: CallOptions,
    work: (call: CallOptions) => Promise<{ result: T; next(): Model }>,
  ): Promise<T> {
    const { time } = this.#log;
    return this.#queue.run(async () => {
      const { result, next } = await withProgress(given, work);
      this.#model = next();
      this.#settledAt = time;
      this.#searcher.releaseUnless(this.#model.examples.corpus);
      return result;
    }, given.signal);
  }
}
