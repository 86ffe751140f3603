import type { KnnOptions, Settings } from '../core.js';
import { readOptions } from '../model/options.js';

export type OptionName = keyof KnnOptions;

const NUMERIC: OptionName[] = ['k', 'p', 'maxDistance'];
const DECIMAL = /^\s*[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)\s*$/i;

/** Attributes are text, and frameworks set properties to text too. Other text is left to be refused. */
function parsed(name: OptionName, value: unknown): unknown {
  const isNumeral = NUMERIC.includes(name) && typeof value === 'string' && DECIMAL.test(value);
  return isNumeral ? Number(value.replace(/inf(inity)?/i, 'Infinity')) : value;
}

/** The options that the page has set on an element. Unlike a classifier's, they can be invalid. */
export class GivenOptions {
  readonly #values = new Map<OptionName, unknown>();
  readonly #errors = new Map<OptionName, Error>();

  get error(): Error | undefined {
    return this.#errors.values().next().value;
  }

  get(name: OptionName): unknown {
    return this.#values.get(name);
  }

  /** The options that are set and valid. */
  valid(): Partial<Settings> {
    return readOptions(
      Object.fromEntries([...this.#values].filter(([name]) => !this.#errors.has(name))),
    );
  }

  /** Returns the change to make to the classifier, or the reason why there is none. */
  set(name: OptionName, given: unknown): Partial<Settings> | Error {
    const value = parsed(name, given ?? null);
    if (value === null) this.#values.delete(name);
    else this.#values.set(name, value);
    this.#errors.delete(name);
    try {
      return readOptions({ [name]: value });
    } catch (error) {
      this.#errors.set(name, error as Error);
      return error as Error;
    }
  }
}
