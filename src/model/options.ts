/** The options. Each is declared here once, and the classes, the element and the file all follow. */
import { checkKeys } from '../base/check-options.js';
import { knnError, type Expected } from '../base/error.js';
import { METRIC_ALIASES, METRICS, type Metric } from '../search/metrics/metrics.js';
import type { BackendName, GpuProvider } from '../search/types.js';
import { SCALERS, type Scale } from './scaling/scalers.js';
import { SEAMS, type EmbedderInputs } from './seams.js';
import { TASKS, type Task } from './vote/tasks.js';

export type EmbedderInput = EmbedderInputs[keyof EmbedderInputs];

export interface Embedder {
  /** Names the model. Vectors are only ever compared with others of the same id. */
  readonly id: string;
  /** Rises from 1 when the same id comes to give other vectors. A model keeps to the edition that it was fitted with. */
  readonly edition?: number;
  /** Gives one vector for each input, all of one length, as `edition` makes them. */
  embed(
    inputs: EmbedderInput,
    options: { signal?: AbortSignal; edition?: number },
  ): readonly ArrayLike<number>[] | PromiseLike<readonly ArrayLike<number>[]>;
}

export type Weights = 'uniform' | 'distance' | 'auto';

export type Factors = Readonly<Record<string, number>>;
export type TieRule = 'include' | 'first';
export type Backend = BackendName | 'auto';

export type Notation = 'text' | 'number' | 'boolean' | 'share' | 'factors';

/** `Given` is what a caller may write, and `Value` is its canonical form. */
interface Descriptor<Value, Given = Value> {
  default: Value;
  expected: Expected;
  /** Nothing if the value is not valid. */
  read(given: Given): Value | undefined;
  /** How its attribute is written. Without one, the option has no attribute. */
  notation?: Notation;
}

type AnyCase<Name extends string> = Name | Uppercase<Name> | Capitalize<Name>;

function numeric<Value extends number | null | undefined = number>(
  initial: NoInfer<Value>,
  expected: Expected,
  accepts: (value: number) => boolean,
): Descriptor<Value, number> {
  return {
    default: initial,
    expected,
    read: (given) => (typeof given === 'number' && accepts(given) ? (given as Value) : undefined),
    notation: 'number',
  };
}

/** The first of `choices` is the default. */
function choice<Value extends string, Alias extends string = never>(
  choices: readonly Value[],
  aliases?: Record<Alias, Value>,
): Descriptor<Value, AnyCase<Value | Alias>> & { choices: readonly Value[] } {
  const spellings = new Map<string, Value>([
    ...choices.map((name) => [name, name] as const),
    ...Object.entries<Value>(aliases ?? {}),
  ]);
  return {
    default: choices[0],
    choices,
    expected: choices,
    read: (given) =>
      typeof given === 'string' ? spellings.get(given.trim().toLowerCase()) : undefined,
    notation: 'text',
  };
}

const MAX_FACTOR = 1e6;

/** A copy that cannot change, of an array or object of factors. */
function readFactors(given: unknown): Factors | readonly number[] | undefined {
  const list = Array.isArray(given) || ArrayBuffer.isView(given);
  if (!list && Object.prototype.toString.call(given) !== '[object Object]') return undefined;
  const copy = list ? Array.from(given as number[]) : { ...(given as Factors) };
  const valid = Object.values(copy).every(
    (factor) => typeof factor === 'number' && factor >= 0 && factor <= MAX_FACTOR,
  );
  return valid ? Object.freeze(copy) : undefined;
}

const count = numeric(1, 'neighborCount', (k) => Number.isInteger(k) && k > 0);

/** These shape the answers, so they are saved with a model. */
const ANSWER_OPTIONS = {
  /** How many neighbours vote, or auto. */
  k: {
    ...count,
    read: (given) => (typeof given === 'string' ? choice(['auto']).read(given) : count.read(given)),
  } as Descriptor<number | 'auto'>,
  /** How distance is measured. */
  metric: choice(Object.keys(METRICS) as Metric[], METRIC_ALIASES),
  /** The order of the Minkowski metric. */
  p: numeric(2, 'order', (p) => p >= 1),
  /** Whether each vote counts 1, or 1/distance, or auto, under which copies and near copies decide. */
  weights: choice<Weights>(['uniform', 'distance', 'auto']),
  /** How columns are brought to one scale. */
  scale: choice<Scale | 'auto'>([...(Object.keys(SCALERS) as Scale[]), 'auto']),
  /** A factor for each feature's scaled value: a list, or an object by name. */
  featureWeights: {
    default: undefined,
    expected: 'featureWeights',
    read: readFactors,
    notation: 'factors',
  } as Descriptor<Factors | readonly number[] | undefined, Factors | ArrayLike<number>>,
  /** A factor for each class's votes, as an object by label, or balanced. */
  classWeights: {
    default: undefined,
    expected: 'classWeights',
    read: (given) =>
      typeof given === 'string'
        ? choice(['balanced']).read(given)
        : Array.isArray(given)
          ? undefined
          : readFactors(given),
    notation: 'factors',
  } as Descriptor<Factors | 'balanced' | undefined, Factors | 'balanced'>,
  /** Whether examples that are tied with the k-th neighbour vote too. */
  ties: choice<TieRule>(['include', 'first']),
  /** Examples farther than this do not vote. */
  maxDistance: numeric<number | null>(null, 'distance', (distance) => distance >= 0),
};

const fraction = numeric<number | undefined>(undefined, 'share', (value) => value > 0 && value < 1);

/** `false` turns off one that the element or a saved model would set. */
const share: Descriptor<number | false | undefined, number | false> = {
  ...fraction,
  read: (given) => given !== false && fraction.read(given),
  notation: 'share',
};

/** These act on the vote's result, so nothing is chosen again for them. They are saved too. */
const DOUBT_OPTIONS = {
  /** Whether confidence is the chance of being right, and not the share of the vote. */
  calibrate: {
    default: 'auto',
    expected: 'boolean',
    read: (given) => (typeof given === 'boolean' || given === 'auto' ? given : undefined),
    notation: 'boolean',
  } as Descriptor<boolean | 'auto'>,
  /** How often an interval, or a set of labels, is to hold the truth. */
  coverage: share,
  /** The share of ordinary rows that may be called unknown, along with those that are unlike the examples. */
  unknown: share,
  /** For two classes: one of them by its label, with the probability from which it wins. */
  threshold: {
    default: undefined,
    expected: 'threshold',
    read(given) {
      const values = Array.isArray(given) ? [] : Object.values(readFactors(given) ?? {});
      return values.length === 1 && values[0] <= 1 ? readFactors(given) : undefined;
    },
    notation: 'factors',
  } as Descriptor<Factors | undefined, Factors>,
};

/** These say where the search runs, which changes no answer. */
const MACHINE_OPTIONS = {
  /** Which backend searches. */
  backend: choice<Backend>(['auto', 'webgpu', 'kdtree', 'scan']),
  /** The WebGPU entry point, in place of `navigator.gpu`. */
  gpu: {
    default: undefined,
    expected: 'gpu',
    read: (given) => (typeof given.requestAdapter === 'function' ? given : undefined),
  } as Descriptor<GpuProvider | undefined, GpuProvider>,
};

/** A saved model names it, but cannot hold it. */
const INPUT_OPTIONS = {
  /** A pretrained model that turns texts or pictures into vectors, in place of the built-in way. A string names one for `transformersEmbedder`. */
  embedder: {
    default: undefined,
    expected: 'embedder',
    read(given) {
      const made = typeof given === 'string' ? SEAMS.embedderNamed?.(given.trim()) : given;
      return typeof made?.id === 'string' && made.id && typeof made.embed === 'function'
        ? made
        : undefined;
    },
    notation: 'text',
  } as Descriptor<Embedder | undefined, Embedder | string>,
};

/** Elsewhere the estimator's class says it. */
const ELEMENT_OPTIONS = {
  /** Whether labels are voted on or averaged. */
  task: choice<Task | 'auto'>(['auto', ...(Object.keys(TASKS) as Task[])]),
};

export const OPTIONS = {
  ...ANSWER_OPTIONS,
  ...DOUBT_OPTIONS,
  ...MACHINE_OPTIONS,
  ...INPUT_OPTIONS,
  ...ELEMENT_OPTIONS,
};

type Options = typeof OPTIONS;

export type OptionName = keyof Options;

export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

export const ANSWER_SHAPING = Object.keys(ANSWER_OPTIONS) as (keyof typeof ANSWER_OPTIONS)[];
export const SAVED_OPTION_NAMES = [
  ...ANSWER_SHAPING,
  ...Object.keys(DOUBT_OPTIONS),
] as (keyof SavedOptions)[];

/** All options as they are asked for, with their defaults filled in and their names in canonical form. */
export type Requested = { [Name in keyof Options]: Options[Name]['default'] };

/** The options in force: where a choice was left to the model, what it chose. */
export type InForce = Omit<
  Requested,
  'k' | 'scale' | 'task' | 'calibrate' | 'coverage' | 'unknown'
> & {
  calibrate: boolean;
  coverage: number | undefined;
  unknown: number | undefined;
  k: number;
  scale: Scale;
  task: Task;
};

export type Settings = Omit<InForce, 'task'>;

export type SavedOptions = Pick<
  Requested,
  keyof typeof ANSWER_OPTIONS | keyof typeof DOUBT_OPTIONS
>;

/** `undefined` leaves an option as it is, and `null` restores its default. */
export type ElementOptions = {
  [Name in keyof Options]?: Parameters<Options[Name]['read']>[0] | null;
};

export type KnnOptions = Omit<ElementOptions, 'task'>;

/** For rows of numbers, the textbook's. */
export const DEFAULTS = Object.fromEntries(
  OPTION_NAMES.map((name) => [name, OPTIONS[name].default]),
) as Readonly<Requested>;

export const TABLE_DEFAULTS: Readonly<Requested> = { ...DEFAULTS, k: 'auto', scale: 'auto' };

/** In kebab case, or false for an option that text cannot express. */
export function attributeOf(name: OptionName): string | false {
  return !!OPTIONS[name].notation && kebabCase(name);
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function readOption<Name extends OptionName>(name: Name, value: unknown): Requested[Name] {
  const { read, expected } = OPTIONS[name] as Descriptor<unknown>;
  const canonical = value === undefined || value === null ? undefined : read(value);
  if (canonical === undefined) throw knnError('invalidOption', { name, value, expected });
  return canonical as Requested[Name];
}

/** Checks the given options and returns them in canonical form. */
export function readOptions(
  options: ElementOptions,
  known: readonly OptionName[] = OPTION_NAMES,
): Partial<Requested> {
  checkKeys(options, known);
  return Object.fromEntries(
    OPTION_NAMES.filter((name) => options[name] !== undefined).map((name) => [
      name,
      options[name] === null ? DEFAULTS[name] : readOption(name, options[name]),
    ]),
  );
}

/** Those of `options` that are saved with a model, with defaults for any that it lacks. */
export function savedOptions(options: Partial<Requested>): SavedOptions {
  return Object.fromEntries(
    SAVED_OPTION_NAMES.map((name) => [name, options[name] ?? DEFAULTS[name]]),
  ) as SavedOptions;
}
