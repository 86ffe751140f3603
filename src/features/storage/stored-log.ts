/**
 * Turns a store's log into a state, and changes of state into entries.
 *
 * A tab reads the log to its end, checks its change against the result, and writes it only if the log
 * still ends there. So every tab applies the same changes in the same order, and gives the same ids.
 */
import { hasCode } from '../../base/error.js';
import type { ModelEdit } from '../../model/edits.js';
import { applyChange, changeFor, hasNewChoice, snapshotOf, type OptionsOf } from './changes.js';
import {
  blankState,
  editsOf,
  isPristine,
  samePage,
  withProvenance,
  type State,
  type Storage,
} from './provenance.js';
import { sameHead, type Change, type Entry, type Head, type Store } from './store.js';

/** A log of more entries than this is replaced by one snapshot. */
const MAX_ENTRIES = 256;

/**
 * What other tabs have done since: `edited` these examples, `replaced` them, `restarted` from the same
 * page data with the same ids, or `reset` to the page's data, which the caller must then load.
 */
export type News = 'edited' | 'restarted' | 'replaced' | 'reset';

const headOf = ({ position, generation }: Head): Head => ({ position, generation });

const isReset = ({ change }: Entry): boolean => change.type === 'clear' && !!change.reset;

/** Random, so that a log that was wiped and begun again is never taken for the old one. */
function newGeneration(): number {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 12) * 2 ** 32 + low;
}

export class StoredLog {
  readonly store: Store;
  readonly #apply: (state: State, change: Change) => Promise<State>;

  constructor(store: Store, optionsOf: OptionsOf) {
    this.store = store;
    this.#apply = (state, change) => applyChange(state, change, optionsOf);
  }

  /** Reads to the end of the log. Edits change a model in place, so `adopt` hears of each at once. */
  async read(start: State, adopt: (state: State, news?: News) => void): Promise<void> {
    const storage = start.provenance.storage!;
    const { entries, continues } = await this.store.read(
      storage.mirrored ? storage.head : undefined,
    );
    if (continues) {
      let state = start;
      for (const entry of entries) {
        const length = state.provenance.storage!.length + 1;
        const next = await this.#apply(state, entry.change);
        state = withProvenance(next, { storage: { ...storage, head: headOf(entry), length } });
        adopt(state, 'edited');
      }
      return;
    }
    const last = entries.at(-1);
    if (sameHead(last, storage.head)) return;
    const read = {
      ...storage,
      head: last && headOf(last),
      length: entries.length,
      mirrored: false,
    };
    // If the store was wiped, the examples stay in this tab, and the next edit stores them again.
    if (!last || (isReset(last) && !storage.mirrored)) {
      return adopt(withProvenance(start, { storage: read }));
    }
    if (isReset(last)) return adopt(withProvenance(blankState(), { storage: read }), 'reset');

    let state = blankState();
    for (const { change } of entries) state = await this.#apply(state, change);
    const own = start.provenance;
    const stored = { ...read, mirrored: true };
    if (storage.mirrored && last.generation === storage.head?.generation) {
      const model = { ...state.model, loadedAt: start.model.loadedAt, table: start.model.table };
      const { corrections } = state.provenance;
      return adopt({ model, provenance: { ...own, corrections, storage: stored } }, 'edited');
    }
    const same = samePage(start, state);
    if (same) state = { ...state, model: { ...state.model, table: start.model.table } };
    const kept = same ? { fitted: own.fitted, update: own.update } : {};
    adopt(
      withProvenance(state, { ...kept, restored: true, storage: stored }),
      same && editsOf(start).added === 0 ? 'restarted' : 'replaced',
    );
  }

  /** Like `read`, but takes only the log's end, for a replacement of entries that cannot be opened. */
  async skip(state: State): Promise<State> {
    const { entries } = await this.store.read();
    const { key } = state.provenance.storage!;
    const head = entries.length > 0 ? headOf(entries.at(-1)!) : undefined;
    return withProvenance(state, {
      storage: { key, head, length: entries.length, mirrored: false },
    });
  }

  /** These give the storage as of their write, or nothing if another tab has written first. */
  async writeEdit(state: State, edit: ModelEdit): Promise<Storage | undefined> {
    const { mirrored } = state.provenance.storage!;
    const change = changeFor(edit);
    if (!mirrored) return this.#write(state, [await snapshotOf(state), change]);
    const how = { sameIds: true, shrinks: edit.type === 'delete' };
    try {
      return await this.#write(state, [change], how);
    } catch (error) {
      if (!how.shrinks || !hasCode(error, 'storageFull')) throw error;
      // What is left may take less room than the ids of what goes. It is made from a copy, as an edit works in place.
      const copy = await this.#apply(blankState(), await snapshotOf(state));
      return this.#write(state, [await snapshotOf(await this.#apply(copy, change))], how);
    }
  }

  async writeReplacement(state: State, next: State): Promise<Storage | undefined> {
    if (!isPristine(next)) {
      const snapshot = await snapshotOf(next);
      return next.model.examples.size > 0
        ? this.#write(state, [snapshot])
        : this.#empty(state, snapshot);
    }
    const storage = state.provenance.storage!;
    const written = storage.head
      ? await this.#empty(state, { type: 'clear', reset: true })
      : storage;
    return written && { ...written, mirrored: false };
  }

  /** Stores a model that the log does not hold, or puts one snapshot in the place of the log. */
  async writeWhole(state: State): Promise<Storage | undefined> {
    const { mirrored } = state.provenance.storage!;
    return this.#write(state, [await snapshotOf(state)], { sameIds: mirrored, shrinks: mirrored });
  }

  /** Removed examples stay in the log, and take up room, until a snapshot replaces it. And once an edit follows a choice, no reader could make that again. */
  needsSnapshot(state: State): boolean {
    const { length } = state.provenance.storage!;
    return this.store.full || length % MAX_ENTRIES === 0 || hasNewChoice(state);
  }

  /** Gives up the stored examples. If there is no room for the entry that says so, the log is left with none. */
  async #empty(state: State, change: Change): Promise<Storage | undefined> {
    try {
      return await this.#write(state, [change], { shrinks: true });
    } catch (error) {
      if (!hasCode(error, 'storageFull')) throw error;
      const { key, head } = state.provenance.storage!;
      const emptied = await this.store.write(head, [], { restarts: true, shrinks: true });
      return emptied ? { key, length: 0, mirrored: false } : undefined;
    }
  }

  async #write(
    { provenance }: State,
    changes: Change[],
    { sameIds = false, shrinks = false } = {},
  ): Promise<Storage | undefined> {
    const { key, head, length } = provenance.storage!;
    const generation = sameIds ? head!.generation : newGeneration();
    const first = (head?.position ?? 0) + 1;
    const entries = changes.map((change, i) => ({ position: first + i, generation, change }));
    const restarts = changes[0].type === 'model' || changes[0].type === 'clear';
    if (!(await this.store.write(head, entries, { restarts, shrinks }))) return undefined;
    return {
      key,
      head: headOf(entries.at(-1)!),
      length: (restarts ? 0 : length) + entries.length,
      mirrored: true,
    };
  }
}
