import { addition } from '../dataset/edits.js';
import type { Input } from '../dataset/read-input.js';
import { fitRows } from '../learn/fit.js';
import { readPayloadCall, type PayloadOptions, type Rows } from '../dataset/read-rows.js';
import { OPTION_NAMES, type KnnOptions, type Task } from '../learn/options.js';
import type { Label } from '../core/label.js';
import type { TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import { predictLabels, predictTable, score } from '../learn/prediction.js';
import { scoped, type SearchOptions } from './search-options.js';
import { Searchable } from './searchable.js';

/** What a classifier and a regressor share. */
export abstract class Estimator<
  Target extends Label,
  Options extends KnnOptions,
> extends Searchable<Options> {
  readonly #task: Task;

  protected constructor(task: Task, options: Options) {
    const names = OPTION_NAMES.filter(
      (name) => name !== 'task' && (name !== 'classWeights' || task === 'classification'),
    );
    super(task, names, options);
    this.#task = task;
  }

  /** Replaces the examples. */
  async fit(
    rows: Rows,
    labels: ArrayLike<Target> | Target,
    options?: PayloadOptions,
  ): Promise<void> {
    const { payloads, call } = readPayloadCall(options);
    await this.replace(call, (step) => fitRows(rows, labels, this.#task, step, payloads));
  }

  /** Adds examples, and resolves to their ids. */
  async add(
    rows: Input,
    labels: ArrayLike<Target> | Target,
    options?: PayloadOptions,
  ): Promise<number[]> {
    const { payloads, call } = readPayloadCall(options);
    return this.edit(call, (model, step) =>
      addition(model, rows, labels, step, this.#task, payloads),
    );
  }

  /** One label per row: `null` where no example is within `maxDistance`, or passes the filter. */
  async predict(rows: Input, options?: SearchOptions): Promise<(Target | null)[]> {
    return this.run(...scoped(options, (run) => predictLabels(run, rows))) as Promise<Target[]>;
  }

  /** One label per row of a table, whose columns are matched by name. */
  async predictTable(
    table: Table | TableSource,
    options?: SearchOptions,
  ): Promise<(Target | null)[]> {
    return this.run(...scoped(options, (run) => predictTable(run, table))) as Promise<Target[]>;
  }

  /** The share of rows whose class is predicted right, or for a regressor R². */
  async score(
    rows: Input,
    labels: ArrayLike<Target> | Target,
    options?: SearchOptions,
  ): Promise<number> {
    return this.run(...scoped(options, (run) => score(run, rows, labels)));
  }
}
