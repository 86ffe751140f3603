/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- The interface has the members that `delegate` defines. */
import type { ExampleList } from '../model/list-examples.js';
import type { KnnOptions, OptionName, Settings } from '../model/options.js';
import type { Purpose } from '../model/vote/tasks.js';
import { ApiSession } from './api-session.js';
import { delegate, SEARCH_METHODS, type RemovalMethods, type SearchMethods } from './methods.js';

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- Merged declarations must have the same parameters.
export interface Estimator<Options, List> extends SearchMethods<List>, RemovalMethods {}

/** What the three classes share: a session, and the names of the options that they take. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- Merged declarations must have the same parameters.
export abstract class Estimator<Options extends KnnOptions, List = ExampleList> {
  readonly #session: ApiSession;
  readonly #names: readonly OptionName[];

  static {
    delegate(this.prototype, SEARCH_METHODS, Estimator.sessionOf);
  }

  protected constructor(purpose: Purpose, names: readonly OptionName[], options: Options) {
    this.#session = new ApiSession(purpose);
    this.#names = names;
    this.configure(options);
  }

  /** @internal */
  protected static sessionOf(estimator: object): ApiSession {
    return (estimator as Estimator<KnnOptions>).#session;
  }

  /** The options in force, in canonical form. For `auto` it has what was chosen. */
  get options(): Pick<Settings, keyof Options & keyof Settings> {
    const { options } = this.#session;
    return Object.fromEntries(this.#names.map((name) => [name, options[name]])) as Settings;
  }

  /** Changes options and keeps the examples. Throws, changing nothing, if one is not valid. */
  configure(options: Options): void {
    this.#session.configure(options, this.#names);
  }
}
