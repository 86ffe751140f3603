import { loneTypeOf } from './examples/column-types.js';
import { inForce } from './in-force.js';
import type { Model } from './model.js';
import {
  DEFAULTS,
  OPTION_NAMES,
  readOption,
  TABLE_DEFAULTS,
  type InForce,
  type OptionName,
  type Requested,
} from './options.js';

/** Gives further defaults, for the options as they are so far. */
type Usual = (options: Requested, model: Model) => Partial<Requested>;

interface Entry {
  given: unknown;
  /** The canonical form of `given`, or the reason why it has none. With neither, it asks for the default. */
  value?: unknown;
  error?: Error;
  time: number;
}

/**
 * The options that have been set, and in what order. The options in force are derived from it: the
 * defaults, then the model's, then those set since that was loaded.
 *
 * It never changes, so a call keeps the log as it was when the call was made.
 */
export class OptionLog {
  /** How many times an option has been set. */
  readonly time: number;
  readonly #entries: Partial<Record<OptionName, Entry>>;

  readonly #usual?: Usual;

  constructor(usual?: Usual, entries: Partial<Record<OptionName, Entry>> = {}, time = 0) {
    this.#usual = usual;
    this.#entries = entries;
    this.time = time;
  }

  /** An attribute can hold anything, so an invalid value is logged too, until it is mended. */
  get error(): Error | undefined {
    return Object.values(this.#entries).find((entry) => entry?.error)?.error;
  }

  errorOf(name: OptionName): Error | undefined {
    return this.#entries[name]?.error;
  }

  /** `null` sets the default, and `undefined` leaves the option to the model again. */
  with(name: OptionName, given: unknown): OptionLog {
    const entry: Entry = { given, time: this.time + 1 };
    try {
      if (given !== null && given !== undefined) entry.value = readOption(name, given);
    } catch (error) {
      entry.error = error as Error;
    }
    return new OptionLog(
      this.#usual,
      { ...this.#entries, [name]: given === undefined ? undefined : entry },
      entry.time,
    );
  }

  /** The value as it was written, unless the model's own has taken its place. */
  given(name: OptionName, model: Model): unknown {
    return this.#current(name, model)?.given;
  }

  isSetSince(name: OptionName, time: number): boolean {
    return (this.#entries[name]?.time ?? 0) > time;
  }

  requested(model: Model): Requested {
    const { schema } = model.examples;
    const defaults =
      !schema || model.task === 'search'
        ? DEFAULTS
        : { ...TABLE_DEFAULTS, ...loneTypeOf(schema)?.defaults };
    const options: Record<string, unknown> = { ...defaults, ...model.options };
    for (const name of OPTION_NAMES) {
      const entry = this.#current(name, model);
      if (entry && !entry.error) options[name] = entry.value ?? defaults[name];
    }
    // The default goes by k, and so do saved weights that were the default for the saved k.
    const weightsFor = (k: unknown): string => (k === 'auto' ? k : defaults.weights);
    const [weights, saved] = [this.#current('weights', model), model.options];
    if (weights ? !weights.value : !saved || saved.weights === weightsFor(saved.k)) {
      options.weights = weightsFor(options.k);
    }
    // Degrees cannot be scaled, so a user who asks for a scaling or weights means a flat map.
    const isFlat = options.featureWeights || !['auto', 'none'].includes(options.scale as string);
    if (schema?.places && !model.options && !this.#current('metric', model)?.value && !isFlat) {
      options.metric = 'haversine';
    }
    for (const [name, value] of Object.entries(this.#usual?.(options as Requested, model) ?? {})) {
      options[name] ??= value;
    }
    return options as Requested;
  }

  resolve(model: Model): InForce {
    return inForce(this.requested(model), model);
  }

  #current(
    name: OptionName,
    { options = {} as Requested, loadedAt = 0 }: Model,
  ): Entry | undefined {
    const entry = this.#entries[name];
    return entry && (entry.time > loadedAt || !(name in options)) ? entry : undefined;
  }
}
