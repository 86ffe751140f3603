/** The public methods. `ApiSession` implements them once, and the three classes and the element pass calls on to theirs. */
import type { CallOptions } from '../base/call.js';
import type { Picture, Pictures } from '../features/pictures/plugin.js';
import type { FitTableOptions, TableReport } from '../features/table/fit-table.js';
import type { Texts } from '../features/table/plugin.js';
import type { TableSource } from '../features/table/read.js';
import type { Table, TableRecord } from '../features/table/table.js';
import type { EvaluateOptions } from '../features/validation/folds.js';
import type { Importance } from '../features/validation/importances.js';
import type { Classification, Neighbors } from '../model/answers.js';
import type { Ids } from '../model/examples/examples.js';
import type { ModelSource } from '../model/file/persistence.js';
import type { EncodedRows, ExampleOptions } from '../model/input/read-input.js';
import type { Rows, Vector } from '../model/input/read-rows.js';
import type { Description } from '../model/inspection.js';
import type { Label } from '../model/label.js';
import type { ExampleFilter, ExampleList } from '../model/list-examples.js';
import type { Neighborhoods } from '../model/neighborhoods.js';
import type { Input } from '../model/seams.js';
import type { FilterOptions, SearchOptions } from '../model/search-options.js';
import type { BackendName } from '../search/types.js';

/** What needs no labels. Calls take effect in the order in which they are made. */
export interface SearchMethods<List = ExampleList> {
  /** The number of examples. */
  readonly size: number;
  /** The length of a row of numbers, or 0 before there is one. */
  readonly dimensions: number;
  /** The backend that answered the latest search. */
  readonly backendUsed: BackendName | undefined;
  /** One sentence on why that backend answered. */
  readonly backendReason: string | undefined;
  /** Replaces the examples with a table's, and reports what was decided about its columns. */
  fitTable(
    table: Table | TableSource,
    options?: FitTableOptions,
    call?: CallOptions,
  ): Promise<TableReport>;
  /** Replaces the model and its options with those from `save`, from ml5's KNNClassifier or from ml-knn. */
  load(source: ModelSource, call?: CallOptions): Promise<void>;
  /** Removes all examples and forgets their columns. Ids start again at 0. */
  clear(call?: CallOptions): Promise<void>;
  /** Exactly k neighbours per row. */
  neighbors(rows: Input, options?: SearchOptions): Promise<Neighbors>;
  /** The neighbours of stored examples, each without itself. */
  neighborsOf(ids: Ids, options?: SearchOptions): Promise<Neighbors>;
  /** All examples that are at most `radius` from each row. */
  within(rows: Input, radius: number, options?: FilterOptions): Promise<Neighborhoods>;
  /** The examples, their ids and columns, and the options that shape answers, as a file. */
  save(call?: CallOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** The features, with their ranges, scaling and categories, and what is doubtful about the model. */
  describe(call?: CallOptions): Promise<Description>;
  /** The checked rows of numbers that an input stands for, before any scaling. */
  encode(rows: Input, call?: CallOptions): Promise<EncodedRows>;
  /** A copy of the examples, or of some of their rows and columns. */
  examples(filter?: ExampleFilter, call?: CallOptions): Promise<List>;
  /** Frees GPU buffers and workers. The examples stay, and a later search builds what it needs. */
  dispose(): void;
}

/** The element's own `remove` is also the DOM's, so this stands apart. */
export interface RemovalMethods {
  /** Removes examples by id. If one of the ids is unknown, none is removed. */
  remove(ids: Ids, call?: CallOptions): Promise<void>;
}

/** What classes and amounts have in common. */
export interface LabelMethods<Target extends Label> {
  /** Replaces the examples. */
  fit(
    rows: Rows | Texts | Pictures,
    labels: ArrayLike<Target> | Target,
    options?: ExampleOptions,
  ): Promise<void>;
  /** Adds examples, and resolves to their ids. */
  add(rows: Input, labels: ArrayLike<Target> | Target, options?: ExampleOptions): Promise<number[]>;
  /** Gives examples other labels: one each, or one for all. They keep their ids and all else. */
  relabel(ids: Ids, labels: ArrayLike<Target> | Target, call?: CallOptions): Promise<void>;
  /** One label per row: `null` where no example is within `maxDistance`, or passes the filter. */
  predict(rows: Input, options?: SearchOptions): Promise<(Target | null)[]>;
  /** One label per row of a table, whose columns are matched by name. */
  predictTable(table: Table | TableSource, options?: SearchOptions): Promise<(Target | null)[]>;
  /** Per feature, the held-out score that is lost when its values are shuffled, greatest first. */
  importances(call?: CallOptions): Promise<Importance[]>;
  /** The share of rows whose class is predicted right, or in a regression R². */
  score(rows: Input, labels: ArrayLike<Target> | Target, options?: SearchOptions): Promise<number>;
}

export interface ClassMethods {
  /** Numbers ascending, then strings by code unit. A regression has none. */
  readonly classes: Label[];
  /** Removes every example of a class. */
  removeClass(label: Label, call?: CallOptions): Promise<void>;
  /** One array of probabilities per row, in the order of `classes`. */
  predictProba(rows: Input, options?: SearchOptions): Promise<number[][]>;
  /** The label of one row, with the probabilities and neighbours behind it. */
  classify(
    row: Vector | TableRecord | string | Picture,
    options?: SearchOptions,
  ): Promise<Classification>;
  /** The result of `classify` for every row. */
  classifyAll(rows: Input, options?: SearchOptions): Promise<Classification[]>;
}

export interface ValidationMethods<Evaluation, Grid, Tuning> {
  /** Cross-validates the present options on the examples. */
  evaluate(options?: EvaluateOptions & CallOptions, call?: CallOptions): Promise<Evaluation>;
  /** Cross-validates every combination of the listed values. It applies nothing. */
  tune(options?: Grid & CallOptions, call?: CallOptions): Promise<Tuning>;
}

/** By name, what kind each member is. The types make sure that none is left out. */
type Members<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...args: never[]) => unknown
    ? 'method'
    : 'property';
};

export const SEARCH_METHODS: Members<SearchMethods & RemovalMethods> = {
  size: 'property',
  dimensions: 'property',
  backendUsed: 'property',
  backendReason: 'property',
  fitTable: 'method',
  load: 'method',
  clear: 'method',
  remove: 'method',
  neighbors: 'method',
  neighborsOf: 'method',
  within: 'method',
  save: 'method',
  describe: 'method',
  encode: 'method',
  examples: 'method',
  dispose: 'method',
};

export const LABEL_METHODS: Members<
  LabelMethods<Label> & ValidationMethods<unknown, object, unknown>
> = {
  fit: 'method',
  add: 'method',
  relabel: 'method',
  predict: 'method',
  predictTable: 'method',
  score: 'method',
  importances: 'method',
  evaluate: 'method',
  tune: 'method',
};

export const CLASS_METHODS: Members<ClassMethods> = {
  classes: 'property',
  removeClass: 'method',
  predictProba: 'method',
  classify: 'method',
  classifyAll: 'method',
};

/** Gives a class those of the members that it does not define itself. `sessionOf` is told whether a method is being called. */
export function delegate<Facade extends object>(
  prototype: Facade,
  members: Record<string, 'method' | 'property'>,
  sessionOf: (facade: Facade, calling: boolean) => object,
): void {
  for (const [name, kind] of Object.entries(members)) {
    if (Object.hasOwn(prototype, name)) continue;
    function get(this: Facade): unknown {
      return Reflect.get(sessionOf(this, false), name);
    }
    function value(this: Facade, ...args: unknown[]): unknown {
      const session = sessionOf(this, true);
      return Reflect.apply(Reflect.get(session, name), session, args);
    }
    Object.defineProperty(
      prototype,
      name,
      kind === 'property'
        ? { configurable: true, get }
        : { configurable: true, writable: true, value },
    );
  }
}
