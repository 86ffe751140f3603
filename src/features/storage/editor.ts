import { withProgress, type CallOptions } from '../../base/call.js';
import { hasCode } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import { modelError } from '../../model/messages.js';
import type { Model } from '../../model/model.js';
import type { EditReader } from '../../model/session.js';
import { History, type Direction, type Step } from './history.js';
import {
  blankState,
  hasOwnExamples,
  isBlank,
  isPristine,
  withProvenance,
  type State,
} from './provenance.js';
import type { Store } from './store.js';
import type { News, StoredLog } from './stored-log.js';

const loadLog = lazy(() => import('./stored-log.js'));
const loadEdits = lazy(() => import('./state-edit.js'));

export interface EditorHost {
  openStore(key: string): Promise<Store>;
  /** Hears of each new state, and of the one before. */
  changed(before: State): void;
  /** Another tab has given up the stored examples, and the state is blank until this has run. */
  loadPage(): Promise<void>;
}

/**
 * The one owner of an element's state. Every change goes the same way: read what other tabs have
 * stored, prepare the change aside, store it, and only then swap it in and note how to undo it.
 *
 * It has no queue. Its methods must be called one at a time.
 */
export class Editor {
  readonly history = new History();
  /** Rises whenever another tab gives the ids a new meaning. */
  epoch = 0;
  readonly #host: EditorHost;
  #state = blankState();
  #log?: StoredLog;

  constructor(host: EditorHost) {
    this.#host = host;
  }

  get state(): State {
    return this.#state;
  }

  get store(): Store | undefined {
    return this.#log?.store;
  }

  /** Examples belong to the key that they were under, so they leave with it, and so does their history. */
  async useKey(key: string | undefined): Promise<void> {
    const before = this.#state.provenance.storage?.key;
    if (key === before) return;
    if (before !== undefined) {
      this.store?.watch();
      this.#log = undefined;
      this.history.clear();
      this.#set(blankState());
    }
    if (key === undefined) return;
    this.annotate({ storage: { key, length: 0, mirrored: false } });
    // Examples that had no key go under this one, unless it has some of its own.
    const own = this.#state;
    const log = await this.#openLog();
    while (log && hasOwnExamples(own)) {
      let stored = own;
      await log.read(own, (state) => (stored = state));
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
    await log?.read(this.#state, (state, news) => {
      reset = news === 'reset';
      this.#adopt(state, news);
    });
    if (reset) await this.#host.loadPage();
  }

  /** Notes something about the examples, and leaves them as they are. */
  annotate(facts: Partial<State['provenance']>): void {
    this.#set(withProvenance(this.#state, facts));
  }

  /** Notes what is derived from the examples, which is no change to them. A selection, or their vectors, are stored with the next snapshot. */
  amend(facts: Partial<Model>): void {
    this.#state = { ...this.#state, model: { ...this.#state.model, ...facts } };
  }

  /** Shows what the attributes call for. The store holds nothing of the user's, and is left alone. */
  show(next: State, undoable: boolean): void {
    const before = this.#state;
    const { storage } = before.provenance;
    const worthAStep = !isBlank(before) && (undoable || !this.history.empty);
    this.history.record(worthAStep ? { type: 'replace', state: before } : undefined);
    this.#set(withProvenance(next, { storage: storage && { ...storage, mirrored: false } }));
  }

  /**
   * `read` checks the caller's input against a model, again if another tab comes between. With
   * `epoch`, the edit is refused if ids have changed their meaning since then.
   */
  async edit(read: EditReader, call: CallOptions, epoch?: number): Promise<void> {
    for (let attempt = call; ; attempt = { signal: call.signal }) {
      await this.catchUp();
      if (epoch !== undefined && epoch !== this.epoch) throw modelError('replacedElsewhere');
      if (
        await this.#tryEdit(read, attempt, (inverse) => inverse && this.history.record(inverse))
      ) {
        return;
      }
    }
  }

  /** `next` makes the new state from the present one, again if another tab comes between. */
  async replace(
    next: (present: State) => State | Promise<State>,
    signal?: AbortSignal,
  ): Promise<void> {
    for (;;) {
      const failure = await this.catchUp().then(
        () => undefined,
        (error: unknown) => ({ error }),
      );
      const state = await next(this.#state);
      signal?.throwIfAborted();
      if (failure && (!this.#log || hasCode(failure.error, 'storageRefused'))) {
        // A page whose storage is blocked can still show its own data.
        if (!isPristine(state) || this.#state.provenance.storage!.mirrored) throw failure.error;
        return this.show(state, true);
      }
      // Entries that cannot be opened can still be replaced.
      const present = failure ? await this.#log!.skip(this.#state) : this.#state;
      if (await this.#tryReplace(present, state, (inverse) => this.history.record(inverse))) return;
    }
  }

  /** Whether there was a step to take. */
  async travel(direction: Direction, call: CallOptions): Promise<boolean> {
    let moved = false;
    for (let attempt = call; !moved; attempt = { signal: call.signal }) {
      await this.catchUp();
      const step = this.history.next(direction);
      if (!step) return withProgress(attempt, () => false);
      const note = (inverse?: Step): void => {
        this.history.took(direction, inverse);
        moved = !!inverse;
      };
      if (step.type === 'replace') {
        await withProgress(attempt, () => {});
        await this.#tryReplace(this.#state, step.state, note);
      } else {
        await this.#tryEdit(
          async ({ examples }, { signal }) =>
            (await loadEdits()).remainderOf(examples, step, signal),
          attempt,
          note,
        );
      }
    }
    return true;
  }

  /** Its code loads on demand. If that fails, so does every change, rather than go unstored. */
  async #openLog(): Promise<StoredLog | undefined> {
    const { storage } = this.#state.provenance;
    if (!storage || this.#log) return this.#log;
    const { StoredLog } = await loadLog();
    return (this.#log = new StoredLog(await this.#host.openStore(storage.key)));
  }

  /** False if another tab wrote first. An edit of no examples is not stored, and has no inverse. */
  async #tryEdit(
    read: EditReader,
    given: CallOptions,
    note: (inverse?: Step) => void,
  ): Promise<boolean> {
    const state = this.#state;
    const { model } = state;
    const prepared = await withProgress(given, async (call) => {
      const edit = await read(model, call);
      if (!edit) return undefined;
      const { inverseOf, prepareStateEdit } = await loadEdits();
      const commit = await prepareStateEdit(state, edit, call.signal);
      return { edit, commit, inverse: await inverseOf(model.examples, edit, call.signal) };
    });
    if (!prepared) {
      note();
      return true;
    }
    const log = this.#log;
    const storage = await log?.writeEdit(state, prepared.edit);
    if (log && !storage) return false;
    note(prepared.inverse);
    this.#set(withProvenance(prepared.commit(), { storage }));
    if (log?.needsSnapshot(this.#state)) {
      // The edit is safe already. If there is no room for a snapshot, the log simply stays longer.
      const shorter = await log.writeWhole(this.#state).catch(() => undefined);
      if (shorter) this.annotate({ storage: shorter });
    }
    return true;
  }

  /** False if another tab wrote first. */
  async #tryReplace(present: State, next: State, note: (inverse: Step) => void): Promise<boolean> {
    const storage = await this.#log?.writeReplacement(present, next);
    if (this.#log && !storage) return false;
    note({ type: 'replace', state: present });
    this.#set(withProvenance(next, { storage }));
    return true;
  }

  #adopt(state: State, news?: News): void {
    if (news === 'edited') this.history.dropReplacements();
    else if (news) this.history.clear();
    if (news === 'replaced' || news === 'reset') this.epoch++;
    this.#set(state);
  }

  #set(state: State): void {
    const before = this.#state;
    this.#state = state;
    this.#host.changed(before);
  }
}
