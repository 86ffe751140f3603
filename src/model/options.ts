import { quote } from '../errors/quote.js';
import type { Metric } from '../search/metrics/space.js';
import type { BackendName, GpuProvider } from '../search/types.js';

export type Weights = 'uniform' | 'distance';
export type Scale = 'none' | 'standard' | 'minmax';
export type TieRule = 'include' | 'first';
export type Backend = BackendName | 'auto';

/** The options that shape answers. They are saved with a model. */
export interface AnswerOptions {
  k: number;
  metric: Metric;
  p: number;
  weights: Weights;
  scale: Scale;
  ties: TieRule;
  maxDistance: number | null;
}

/** All options, with their defaults filled in and their names in canonical form. */
export interface Settings extends AnswerOptions {
  backend: Backend;
  gpu: GpuProvider | undefined;
}

type AnyCase<Name extends string> = Name | Uppercase<Name> | Capitalize<Name>;

/** `undefined` leaves an option as it is, and `null` restores its default. */
export interface KnnOptions {
  k?: number | null;
  metric?: AnyCase<Metric | 'e' | 'l2' | 'm' | 'l1'> | null;
  p?: number | null;
  weights?: AnyCase<Weights> | null;
  scale?: AnyCase<Scale> | null;
  ties?: AnyCase<TieRule> | null;
  maxDistance?: number | null;
  backend?: AnyCase<Backend> | null;
  gpu?: GpuProvider | null;
}

export const DEFAULTS: Readonly<Settings> = {
  k: 1,
  metric: 'euclidean',
  p: 2,
  weights: 'uniform',
  scale: 'none',
  ties: 'include',
  maxDistance: null,
  backend: 'auto',
  gpu: undefined,
};

export const CHOICES = {
  metric: ['euclidean', 'manhattan', 'minkowski', 'chebyshev', 'cosine'],
  weights: ['uniform', 'distance'],
  scale: ['none', 'standard', 'minmax'],
  ties: ['include', 'first'],
  backend: ['auto', 'webgpu', 'kdtree', 'scan'],
} as const;

const METRIC_ALIASES = new Map([
  ['e', 'euclidean'],
  ['l2', 'euclidean'],
  ['m', 'manhattan'],
  ['l1', 'manhattan'],
]);

const NUMBER_RULES = {
  k: ['a positive integer', (k: number) => Number.isInteger(k) && k > 0],
  p: ['a number from 1 up, or Infinity', (p: number) => p >= 1],
  maxDistance: ['a number from 0 up', (distance: number) => distance >= 0],
} as const;

function checked(name: keyof Settings, value: unknown): unknown {
  let expected: string;
  if (name === 'gpu') {
    if (typeof (value as GpuProvider).requestAdapter === 'function') return value;
    expected = 'a GPU object, such as navigator.gpu';
  } else if (name === 'k' || name === 'p' || name === 'maxDistance') {
    if (typeof value === 'number' && NUMBER_RULES[name][1](value)) return value;
    expected = NUMBER_RULES[name][0];
  } else {
    const given = typeof value === 'string' ? value.trim().toLowerCase() : '';
    const choice = (name === 'metric' && METRIC_ALIASES.get(given)) || given;
    if ((CHOICES[name] as readonly string[]).includes(choice)) return choice;
    expected = `one of ${CHOICES[name].join(', ')}`;
  }
  throw new RangeError(`The option ${name} is ${quote(value)}; expected ${expected}.`);
}

/** Throws unless `options` is an object whose keys are all `known`. */
export function checkKeys(options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError(`The options are ${quote(options)}; expected an object.`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(
      `There is no option ${quote(unknown)}; expected one of ${known.join(', ')}.`,
    );
  }
}

/** Checks the given options and returns them in canonical form. */
export function readOptions(options: KnnOptions): Partial<Settings> {
  checkKeys(options, Object.keys(DEFAULTS));
  const given = Object.entries(options).filter(([, value]) => value !== undefined) as [
    keyof Settings,
    unknown,
  ][];
  return Object.fromEntries(
    given.map(([name, value]) => [name, value === null ? DEFAULTS[name] : checked(name, value)]),
  );
}

export function answerOptions({
  k,
  metric,
  p,
  weights,
  scale,
  ties,
  maxDistance,
}: AnswerOptions): AnswerOptions {
  return { k, metric, p, weights, scale, ties, maxDistance };
}
