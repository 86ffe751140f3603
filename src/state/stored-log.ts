/**
 * Turns a store's log into a state, and changes of state into entries.
 *
 * A tab reads the log to its end, checks its change against the result, and writes it only if the log
 * still ends there. So every tab applies the same changes in the same order, and gives the same ids.
 */
import { hasCode } from '../core/error.js';
import { addition, classRemoval, prepareEdit, removal, type Edit } from '../dataset/edits.js';
import { emptyModel, type Model } from '../learn/model.js';
import { loadModel, saveModel } from '../format/persistence.js';
import {
  blankState,
  editsOf,
  isPristine,
  samePage,
  stateOf,
  withProvenance,
  type State,
  type Storage,
} from './provenance.js';
import {
  sameHead,
  type Change,
  type Entry,
  type Head,
  type Snapshot,
  type Store,
} from './store.js';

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

async function snapshotOf({ model, provenance: { page, base } }: State): Promise<Snapshot> {
  const bytes = await saveModel(model, model.options ?? {}, {});
  return { type: 'model', bytes, withOptions: !!model.options, page: page && { ...page, ...base } };
}

async function stateFrom({ bytes, withOptions, page }: Snapshot): Promise<State> {
  const loaded = await loadModel(bytes, {});
  const model = { ...loaded, options: withOptions ? loaded.options : undefined };
  if (!page) return stateOf(model, { origin: 'call' });
  const { size, nextId, ...version } = page;
  return { model, provenance: { origin: 'page', page: version, base: { size, nextId } } };
}

async function changeFor(model: Model, edit: Exclude<Edit, { type: 'restore' }>): Promise<Change> {
  if (edit.type === 'remove') return { type: 'remove', ids: await model.examples.idsAt(edit.rows) };
  const { rows, labels, groups, payloads } = edit.examples;
  const { data, dimensions } = rows;
  return {
    type: 'add',
    rows: { data, dimensions },
    labels: Array.from(groups, (group) => labels[group]),
    ...(payloads && { payloads }),
  };
}

async function applied(state: State, change: Change): Promise<State> {
  const { model } = state;
  if (change.type === 'model') return stateFrom(change);
  if (change.type === 'clear') return stateOf(emptyModel(), { origin: 'call' });
  try {
    const edit = await (change.type === 'add'
      ? addition(model, change.rows, change.labels, {})
      : change.type === 'remove'
        ? removal(model, change.ids, {})
        : classRemoval(model, change.label, {}));
    if (edit.type === 'add' && change.type === 'add') edit.examples.payloads = change.payloads;
    return { ...state, model: (await prepareEdit(model, edit))() };
  } catch (error) {
    // A log may hold an edit that its writer went on to refuse. Every reader refuses it too.
    if (hasCode(error, 'unknownId', 'unknownClass', 'wrongDimensions', 'tooManyNumbers')) {
      return state;
    }
    throw error;
  }
}

export class StoredLog {
  readonly store: Store;

  constructor(store: Store) {
    this.store = store;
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
        const next = await applied(state, entry.change);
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
    for (const { change } of entries) state = await applied(state, change);
    const own = start.provenance;
    const stored = { ...read, mirrored: true };
    if (storage.mirrored && last.generation === storage.head?.generation) {
      const model = { ...state.model, loadedAt: start.model.loadedAt };
      return adopt({ model, provenance: { ...own, storage: stored } }, 'edited');
    }
    const same = samePage(start, state);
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
  async writeEdit(state: State, edit: Edit, next: () => Model): Promise<Storage | undefined> {
    const { mirrored } = state.provenance.storage!;
    // A restored example has an old id, which no entry but a snapshot can give it.
    if (edit.type === 'restore') {
      return this.#write(state, [await snapshotOf({ ...state, model: next() })], mirrored);
    }
    const change = await changeFor(state.model, edit);
    return this.#write(state, mirrored ? [change] : [await snapshotOf(state), change], mirrored);
  }

  async writeReplacement(state: State, next: State): Promise<Storage | undefined> {
    if (!isPristine(next)) return this.#write(state, [await snapshotOf(next)], false);
    const storage = state.provenance.storage!;
    const written = storage.head
      ? await this.#write(state, [{ type: 'clear', reset: true }], false)
      : storage;
    return written && { ...written, mirrored: false };
  }

  /** Stores a model that the log does not hold, or puts one snapshot in the place of a long log. */
  async writeWhole(state: State): Promise<Storage | undefined> {
    return this.#write(state, [await snapshotOf(state)], state.provenance.storage!.mirrored);
  }

  isLong({ provenance }: State): boolean {
    return provenance.storage!.length % MAX_ENTRIES === 0;
  }

  async #write(
    { provenance }: State,
    changes: Change[],
    sameIds: boolean,
  ): Promise<Storage | undefined> {
    const { key, head, length } = provenance.storage!;
    const generation = sameIds ? head!.generation : newGeneration();
    const first = (head?.position ?? 0) + 1;
    const entries = changes.map((change, i) => ({ position: first + i, generation, change }));
    const restarts = changes[0].type === 'model' || changes[0].type === 'clear';
    if (!(await this.store.write(head, entries, restarts))) return undefined;
    return {
      key,
      head: headOf(entries.at(-1)!),
      length: (restarts ? 0 : length) + entries.length,
      mirrored: true,
    };
  }
}
