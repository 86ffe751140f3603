import { checkKeys } from '../errors/check-options.js';
import { knnError } from '../errors/error.js';
import { Examples } from '../model/examples.js';
import {
  checkLabel,
  isList,
  readIds,
  readLabels,
  readRows,
  type Labels,
  type Rows,
  type Vector,
} from '../model/input.js';
import {
  describe,
  listExamples,
  type Description,
  type ExampleFilter,
  type ExampleList,
} from '../model/inspection.js';
import { Model } from '../model/model.js';
import { DEFAULTS, readOptions, type KnnOptions, type Settings } from '../model/options.js';
import type { ModelSource } from '../model/persistence.js';
import { encodeTable } from '../preprocess/feature-encoder.js';
import { trainingSet, type FitTableOptions, type TableReport } from '../preprocess/training-set.js';
import type { Matrix } from '../search/data/matrix.js';
import type { Plan } from '../search/planner/plan.js';
import { Searcher } from '../search/searcher.js';
import type { BackendName } from '../search/types.js';
import type { Label } from '../table/label.js';
import { asTable, type TableSource } from '../table/read.js';
import { tableOfRecords } from '../table/readers/records.js';
import { Table, type TableRecord } from '../table/table.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { Queue } from '../tasks/queue.js';
import {
  asClassifications,
  asLabels,
  asNeighbors,
  asProbabilities,
  type Classification,
  type Neighbors,
  type AnswerForm,
} from './answers.js';
import type { CrossValidation } from './cross-validation.js';
import type { EvaluateOptions, Evaluation, TuneOptions, Tuning } from './evaluation.js';

/** Rows of numbers or, for a model that was fitted from a table, a table or records by column name. */
export type Input = Rows | Table | TableRecord | readonly TableRecord[];

export type EncodedRows = Matrix;

function isRecord(value: unknown): value is TableRecord {
  return (
    typeof value === 'object' &&
    value !== null &&
    !isList(value) &&
    !('data' in value && isList(value.data))
  );
}

/** An exact k-nearest-neighbour classifier. Calls take effect in the order in which they are made. */
export class KnnClassifier {
  readonly #queue = new Queue();
  readonly #searcher = new Searcher();
  #model = new Model(Examples.empty());
  #settings: Settings = DEFAULTS;
  /** Changes to the options that wait for earlier calls. */
  readonly #waiting: Partial<Settings>[] = [];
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
    return this.#model.dimensions;
  }

  /** Numbers ascending, then strings by code unit. */
  get classes(): Label[] {
    return [...this.#model.examples.classes.labels];
  }

  /** The options that the next call will use. */
  get options(): Settings {
    return Object.assign({}, this.#settings, ...this.#waiting) as Settings;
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
    this.#waiting.push(readOptions(options));
    this.#queue.inTurn(() => (this.#settings = { ...this.#settings, ...this.#waiting.shift() }));
  }

  /** Frees GPU buffers and workers. The examples stay, and a later search builds what it needs. */
  dispose(): void {
    this.#queue.inTurn(() => this.#searcher.release());
  }

  /** Replaces the examples. */
  fit(rows: Rows, labels: Labels, call?: CallOptions): Promise<void> {
    return this.#run(call, async (step) =>
      this.#replace(new Model(await readExamples(rows, labels, step))),
    );
  }

  /** Replaces the examples with a table's, and reports what was decided about its columns. */
  fitTable(
    table: Table | TableSource,
    options: FitTableOptions = {},
    call?: CallOptions,
  ): Promise<TableReport> {
    return this.#run(call, async (step) => {
      checkKeys(options, ['label', 'features', 'missing', 'matchCase']);
      const { rows, labels, encoder, report } = await trainingSet(
        await asTable(table, step.signal),
        options,
        subProgress(step, 0, 0.9),
      );
      this.#replace(
        new Model(await readExamples(rows, labels, subProgress(step, 0.9, 1)), encoder),
      );
      return report;
    });
  }

  /** Adds examples, and resolves to their ids. */
  add(rows: Input, labels: Labels, call?: CallOptions): Promise<number[]> {
    return this.#run(call, async (step) => {
      const matrix = await this.#read(rows, step);
      const list = await readLabels(labels, matrix.count, step.signal);
      const { examples } = this.#model;
      const first = examples.nextId;
      if (examples.size > 0) await examples.append(matrix, list, step.signal);
      else if (list.length > 0) {
        this.#replace(this.#model.with(await Examples.numbered(matrix, list, first, step.signal)));
      }
      return list.map((_, i) => first + i);
    });
  }

  /** Removes examples by id. If one of the ids is unknown, none is removed. */
  remove(ids: ArrayLike<number> | number): Promise<void> {
    return this.#run({}, () =>
      this.#remove(Uint32Array.from(new Set(readIds(ids)), (id) => this.#model.examples.rowOf(id))),
    );
  }

  /** Removes every example of a class. */
  removeClass(label: Label): Promise<void> {
    return this.#run({}, () => {
      checkLabel(label);
      const { examples } = this.#model;
      const rows = examples.rows().filter((row) => examples.labelAt(row) === label);
      if (rows.length === 0) throw knnError('unknownClass', { label });
      return this.#remove(rows);
    });
  }

  /** Removes all examples and forgets their columns. Ids start again at 0. */
  clear(): Promise<void> {
    return this.#run({}, async () => this.#replace(new Model(Examples.empty())));
  }

  /** One label per row: `null` where no example is within `maxDistance`. */
  predict(rows: Input, call?: CallOptions): Promise<(Label | null)[]> {
    return this.#ask(rows, asLabels, call);
  }

  /** One label per row of a table, whose columns are matched by name. */
  predictTable(table: Table | TableSource, call?: CallOptions): Promise<(Label | null)[]> {
    return this.#run(call, async (step) =>
      this.#answer(await this.#queries(await asTable(table, step.signal), step), asLabels, step),
    );
  }

  /** One array of probabilities per row, in the order of `classes`. */
  predictProba(rows: Input, call?: CallOptions): Promise<number[][]> {
    return this.#ask(rows, asProbabilities, call);
  }

  /** Exactly k neighbours per row. */
  neighbors(rows: Input, call?: CallOptions): Promise<Neighbors> {
    return this.#ask(rows, asNeighbors, call);
  }

  /** The label of one row, with the probabilities and neighbours behind it. */
  classify(row: Vector | TableRecord, call?: CallOptions): Promise<Classification> {
    return this.#run(call, async (step) => {
      const queries = await this.#queries(row, step);
      if (queries.count !== 1) {
        throw knnError('notOneRow', { rows: queries.count });
      }
      return (await this.#answer(queries, asClassifications, step))[0];
    });
  }

  /** The result of `classify` for every row. */
  classifyAll(rows: Input, call?: CallOptions): Promise<Classification[]> {
    return this.#ask(rows, asClassifications, call);
  }

  /** The share of rows whose label is predicted right. */
  score(rows: Input, labels: Labels, call?: CallOptions): Promise<number> {
    return this.#run(call, async (step) => {
      const queries = await this.#queries(rows, step);
      const expected = await readLabels(labels, queries.count, step.signal);
      if (queries.count === 0) {
        throw knnError('nothingToScore');
      }
      const predicted = await this.#answer(queries, asLabels, step);
      return predicted.filter((label, i) => label === expected[i]).length / queries.count;
    });
  }

  /** Cross-validates the present options on the examples. */
  evaluate(options: EvaluateOptions & CallOptions = {}, call?: CallOptions): Promise<Evaluation> {
    return this.#run(call ?? options, async (step) => {
      checkKeys(options, ['folds', 'signal', 'onProgress']);
      return (await import('./evaluation.js')).evaluate(
        this.#validation(options),
        this.#settings,
        step,
      );
    });
  }

  /** Cross-validates every combination of the listed values. It applies nothing. */
  tune(options: TuneOptions & CallOptions = {}, call?: CallOptions): Promise<Tuning> {
    return this.#run(call ?? options, async (step) => {
      checkKeys(options, ['k', 'metric', 'weights', 'scale', 'folds', 'signal', 'onProgress']);
      return (await import('./evaluation.js')).tune(
        this.#validation(options),
        this.#settings,
        options,
        step,
      );
    });
  }

  /** The examples, their ids and columns, and the options that shape answers, as a file. */
  save(call?: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.#run(call, async (step) =>
      (await import('../model/persistence.js')).saveModel(this.#model, this.#settings, step),
    );
  }

  /** Replaces the model with one from `save`, from ml5's KNNClassifier or from ml-knn. */
  load(source: ModelSource, call?: CallOptions): Promise<void> {
    return this.#run(call, async (step) => {
      const { model, options } = await (
        await import('../model/persistence.js')
      ).loadModel(source, step);
      this.#replace(model);
      this.#settings = { ...this.#settings, ...options };
    });
  }

  /** The features: their names, ranges, scaling and categories. */
  describe(): Promise<Description> {
    return this.#run({}, () => describe(this.#model, this.#settings.scale));
  }

  /** The checked rows of numbers that an input stands for, before any scaling. */
  encode(rows: Input, call?: CallOptions): Promise<EncodedRows> {
    return this.#run(call, (step) => this.#read(rows, step));
  }

  /** A copy of the examples, or of some of their rows and columns. */
  examples(filter: ExampleFilter = {}): Promise<ExampleList> {
    return this.#run({}, () => listExamples(this.#model, filter));
  }

  /** Queues a call. Its progress never falls, and ends at 1. */
  #run<T>(call: CallOptions | undefined, work: (step: CallOptions) => Promise<T>): Promise<T> {
    const { signal, onProgress } = call ?? {};
    let reached = 0;
    const report = (fraction: number): void => {
      if (fraction > reached && fraction < 1) onProgress?.((reached = fraction));
    };
    return this.#queue.run(async () => {
      signal?.throwIfAborted();
      const result = await work({ signal, onProgress: onProgress && report });
      onProgress?.(1);
      return result;
    }, signal);
  }

  #replace(model: Model): void {
    if (model !== this.#model) this.#searcher.release();
    this.#model = model;
  }

  async #remove(rows: Uint32Array): Promise<void> {
    this.#replace(this.#model.with(await this.#model.examples.without(rows)));
  }

  async #read(input: Input, call: CallOptions): Promise<Matrix> {
    const { encoder, dimensions } = this.#model;
    const named =
      input instanceof Table || isRecord(input) || (Array.isArray(input) && isRecord(input[0]));
    if (!named) return readRows(input as Rows, dimensions, call);
    if (!encoder) {
      throw knnError('noColumnNames');
    }
    const table =
      input instanceof Table ? input : await tableOfRecords([input].flat(), call.signal);
    return readRows(await encodeTable(table, encoder, call.signal), dimensions, call);
  }

  #queries(input: Input, { signal }: CallOptions): Promise<Matrix> {
    this.#model.require(this.#settings.k);
    return this.#read(input, { signal });
  }

  #ask<T>(input: Input, reader: AnswerForm<T>, call?: CallOptions): Promise<T> {
    return this.#run(call, async (step) =>
      this.#answer(await this.#queries(input, step), reader, step),
    );
  }

  async #answer<T>(queries: Matrix, reader: AnswerForm<T>, call: CallOptions): Promise<T> {
    const { result, receive } = reader(this.#model.examples, this.#settings, queries.count);
    // The neighbours alone do not depend on ties, so there is no need to count them.
    const settings: Settings =
      reader === asNeighbors ? { ...this.#settings, ties: 'first' } : this.#settings;
    if (queries.count > 0) {
      this.#plan = await this.#model.search(this.#searcher, queries, settings, receive, call);
    }
    return result;
  }

  #validation({ folds }: EvaluateOptions): CrossValidation {
    return {
      model: this.#model,
      searcher: this.#searcher,
      folds,
      onPlan: (plan) => (this.#plan = plan),
    };
  }
}

async function readExamples(rows: Rows, labels: Labels, call: CallOptions): Promise<Examples> {
  const matrix = await readRows(rows, 0, call);
  const list = await readLabels(labels, matrix.count, call.signal);
  if (matrix.count === 0) {
    throw knnError('nothingToFit');
  }
  return Examples.numbered(matrix, list, 0, call.signal);
}
