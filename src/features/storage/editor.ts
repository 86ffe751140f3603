import { rethrowWorded } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import type { Model } from '../../model/model.js';
import type { OptionsOf } from './changes.js';
import { History } from './history.js';
import { blankState, hasOwnExamples, isBlank, withProvenance, type State } from './provenance.js';
import type { Store } from './store.js';
import type { News, StoredLog } from './stored-log.js';

const loadLog = lazy(() => import('./stored-log.js'));

export interface EditorHost {
  openStore(key: string): Promise<Store>;
  optionsOf: OptionsOf;
  /** Hears of each new state, and of the one before. */
  changed(before: State): void;
  /** Another tab has given up the stored examples, and the state is blank until this has run. */
  loadPage(): Promise<void>;
}

/**
 * The one owner of an element's state. It takes in what other tabs store, and `commits.ts` makes this tab's changes.
 *
 * It has no queue. Its methods must be called one at a time.
 */
export class Editor {
  readonly history = new History();
  /** Rises whenever another tab gives the ids a new meaning. */
  epoch = 0;
  readonly #host: EditorHost;
  #state = blankState();
  /** Open once a call has needed it. */
  log?: StoredLog;

  constructor(host: EditorHost) {
    this.#host = host;
  }

  get state(): State {
    return this.#state;
  }

  get store(): Store | undefined {
    return this.log?.store;
  }

  /** Examples belong to the key that they were under, so they leave with it, and so does their history. */
  async useKey(key: string | undefined): Promise<void> {
    const before = this.#state.provenance.storage?.key;
    if (key === before) return;
    if (before !== undefined) {
      this.store?.watch();
      this.log = undefined;
      this.history.clear();
      this.set(blankState());
    }
    if (key === undefined) return;
    this.annotate({ storage: { key, length: 0, mirrored: false } });
    // Examples that had no key go under this one, unless it has some of its own.
    const own = this.#state;
    const log = await this.#openLog();
    while (log && hasOwnExamples(own)) {
      let stored = own;
      await log.read(own, (state) => (stored = state)).catch(rethrowWorded);
      const seen = stored.provenance.storage!;
      if (seen.mirrored && hasOwnExamples(stored)) return this.#adopt(stored, 'replaced');
      const storage = await log.writeWhole(
        withProvenance(own, { storage: { ...seen, mirrored: false } }),
      );
      if (storage) return this.annotate({ storage });
    }
  }

  /** Takes in what other tabs have stored. */
  async catchUp(): Promise<void> {
    const log = await this.#openLog();
    let reset = false;
    await log
      ?.read(this.#state, (state, news) => {
        reset = news === 'reset';
        this.#adopt(state, news);
      })
      .catch(rethrowWorded);
    if (reset) await this.#host.loadPage();
  }

  /** Notes something about the examples, and leaves them as they are. */
  annotate(facts: Partial<State['provenance']>): void {
    this.set(withProvenance(this.#state, facts));
  }

  /** Notes what is derived from the examples, which is no change to them. A selection is stored with the next edit, and their vectors with the next snapshot. */
  amend(facts: Partial<Model>): void {
    this.#state = { ...this.#state, model: { ...this.#state.model, ...facts } };
  }

  /** Shows what the attributes call for. The store holds nothing of the user's, and is left alone. */
  show(next: State, undoable: boolean): void {
    const before = this.#state;
    const { storage } = before.provenance;
    const worthAStep = !isBlank(before) && (undoable || !this.history.empty);
    this.history.record(worthAStep ? { type: 'replace', state: before } : undefined);
    this.set(withProvenance(next, { storage: storage && { ...storage, mirrored: false } }));
  }

  /** Its code loads on demand. If that fails, so does every change, rather than go unstored. */
  async #openLog(): Promise<StoredLog | undefined> {
    const { storage } = this.#state.provenance;
    if (!storage || this.log) return this.log;
    const { StoredLog } = await loadLog();
    return (this.log = new StoredLog(
      await this.#host.openStore(storage.key),
      this.#host.optionsOf,
    ));
  }

  #adopt(state: State, news?: News): void {
    if (news === 'edited') this.history.dropReplacements();
    else if (news) this.history.clear();
    if (news === 'replaced' || news === 'reset') this.epoch++;
    this.set(state);
  }

  /** Swaps in a state that is stored already, or needs no storing. */
  set(state: State): void {
    const before = this.#state;
    this.#state = state;
    this.#host.changed(before);
  }
}
