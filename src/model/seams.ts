/**
 * The model knows matrices and labels. All else is a feature, which plugs in through these seams. A plugin is
 * small: it says when it is needed, and its code loads then. `presets.ts` installs the product's.
 */
import type { CallOptions } from '../base/call.js';
import type { Lazy } from '../base/lazy.js';
import type { Assessor } from './answers.js';
import type { ColumnSpec, ColumnTypeDescriptor } from './examples/column-types.js';
import type { Examples } from './examples/examples.js';
import type { RawRows } from './examples/records.js';
import type { TrainingSet } from './examples/training-set.js';
import type { Arrays } from './file/container.js';
import type { Queries, ReadOptions, Strictness, UnlabelledRecords } from './input/read-input.js';
import type { Rows } from './input/read-rows.js';
import type { Fitted, FittedKey, Model } from './model.js';
import type { Embedder, OptionName, Requested } from './options.js';
import type { Projection } from './projections/projection.js';
import type { Run } from './run.js';
import type { SpaceBasis, SpaceOptions } from './scaling/space.js';

// A feature adds its own types to these four interfaces.

/** By type, what a schema holds of such a column. */
export interface ColumnSpecs {}

/** Its keys are the kinds of raw column. */
export interface RawKinds {}

/** What an embedder may be given, by kind. */
export interface EmbedderInputs {}

/** What a caller may give as rows, by kind. */
export interface Inputs {
  rows: Rows;
}

export type Input = Inputs[keyof Inputs];

/** Reads input that is not rows of numbers. */
export interface InputReader {
  /** `adding` says that the input is to become examples. */
  accepts(input: unknown, examples: Examples, adding: boolean): boolean;
  load: Lazy<{
    readQueries(
      examples: Examples,
      input: Input,
      strictness: Strictness,
      options: ReadOptions,
    ): Promise<Queries>;
    readRecords(examples: Examples, input: Input, options: ReadOptions): Promise<UnlabelledRecords>;
  }>;
  /** Set if one label may stand for all the rows of a call. */
  sharesLabel?: true;
}

/** Something that is worked out from the examples, and kept in the model until it is stale. */
export interface FittedStep {
  /** What its progress goes by. */
  activity: 'embed' | 'choose' | 'calibrate';
  isWanted(requested: Requested, model: Model): boolean;
  /** `isSet` tells whether an option has been set since the steps last ran. */
  isStale(run: Run, isSet: (name: OptionName) => boolean): boolean | Promise<boolean>;
  load: Lazy<Fitter>;
  /** Where its result is, in the model and in its file. Without it, the result is part of the examples. */
  kept?: { key: FittedKey; file: Lazy<StepFile> };
}

/** These give the parts of the model that are to change. */
export interface Fitter {
  fit(run: Run): Promise<Partial<Model>>;
  /** What stands in where the user cancels the step, and the call goes on. */
  fallback?(run: Run): Promise<Partial<Model>>;
}

/** A step's part of a model file. Its `facts` go in the header. */
export interface StepFile {
  /** `saved` has the results of the earlier steps that are in the file. Nothing if this one is not worth saving. */
  write(
    model: Model,
    saved: Partial<Fitted>,
    signal?: AbortSignal,
  ): Promise<{ facts: object; arrays: Arrays } | undefined>;
  /** `model` has the results of the earlier steps. */
  read(facts: never, arrays: Arrays, model: Model): object;
}

/** A map from rows to points that selection has learned, which takes the place of a scaling. */
export interface LearnedMap {
  /** The factor that it gives each feature. Nothing unless it is in force. */
  factorsOf(model: SpaceBasis, options: SpaceOptions): Float64Array | undefined;
  load: Lazy<{ projectionOf(model: SpaceBasis, signal?: AbortSignal): Promise<Projection> }>;
}

export interface ModelPlugin {
  readers?: InputReader[];
  columnTypes?: { [Spec in ColumnSpec as Spec['type']]?: ColumnTypeDescriptor<Spec> };
  steps?: FittedStep[];
  learnedMap?: LearnedMap;
  /** What a string stands for in the option `embedder`. */
  embedderNamed?(name: string): Embedder;
  /** Gives rows the vectors of their raw values, under the option `embedder`. */
  vectors?: Lazy<{
    withVectors<Rows extends RawRows>(
      examples: Examples,
      rows: Rows,
      embedder: Embedder | undefined,
      call: CallOptions,
    ): Promise<Rows>;
  }>;
  /** Gives answers what the options `calibrate`, `coverage` and `unknown` ask for. */
  doubt?: {
    /** Whether the model has tried to measure how often it is right, and could not. */
    isBlind(model: Model): boolean;
    load: Lazy<{ assessorFor(run: Run, training: TrainingSet): Promise<Assessor> }>;
  };
}

/** All that is installed. Readers are asked, and steps are run, in the order of their plugins. */
export const SEAMS: ModelPlugin & Required<Pick<ModelPlugin, 'readers' | 'columnTypes' | 'steps'>> =
  {
    readers: [],
    columnTypes: {},
    steps: [],
  };

export function install(plugins: ModelPlugin[]): void {
  Object.assign(SEAMS, ...plugins, {
    readers: plugins.flatMap(({ readers = [] }) => readers),
    columnTypes: Object.assign({}, ...plugins.map(({ columnTypes }) => columnTypes)),
    steps: plugins.flatMap(({ steps = [] }) => steps),
  });
}
