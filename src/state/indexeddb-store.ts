/**
 * Keeps a classifier's examples in IndexedDB, as a log of edits under a key.
 *
 * An edit is written before it is applied, in one transaction that also reads what other tabs have
 * written. Every tab therefore applies the same edits in the same order and gives out the same ids.
 * An edit that the classifier refuses is refused by every tab, so it needs no undoing.
 */
import { openDB, type IDBPDatabase } from 'idb';
import type { CallOptions, KnnClassifier } from '../core.js';
import { checkLabel } from '../model/input.js';
import { answerOptions } from '../model/options.js';
import { applyEdit, type Edit } from './edits.js';

const DATABASE = 'knn-classifier';
const VERSION = 1;
const STORE = 'entries';

/** After this many edits, the log is replaced by one snapshot. */
const SNAPSHOT_EVERY = 256;

/** A whole saved model. Its options count only if it came from `load`. */
export interface Snapshot {
  type: 'model';
  bytes: Uint8Array;
  withOptions: boolean;
}

interface Entry {
  key: string;
  position: number;
  /** Rises whenever all examples are replaced, which gives their ids a new meaning. */
  generation: number;
  change: Edit | Snapshot;
}

export class IndexedDbStore {
  readonly key: string;
  readonly #classifier: KnnClassifier;
  readonly #onRemoteChange: () => void;
  #channel?: BroadcastChannel;
  /** Set while the classifier holds examples, from `src` say, that have not been stored. */
  #unsaved = false;
  #position = 0;
  #generation = 0;
  #editsSinceSnapshot = 0;
  #withOptions = false;

  constructor(key: string, classifier: KnnClassifier, onRemoteChange: () => void) {
    this.key = key;
    this.#classifier = classifier;
    this.#onRemoteChange = onRemoteChange;
  }

  /** An open channel keeps its element alive, so it is open only while that is on a page. */
  listen(wanted: boolean): void {
    this.#channel?.close();
    this.#channel = wanted ? new BroadcastChannel(`${DATABASE}:${this.key}`) : undefined;
    this.#channel?.addEventListener('message', this.#onRemoteChange);
  }

  /** Whether the classifier's examples are the stored ones, and there are some. */
  get holdsExamples(): boolean {
    return !this.#replays && this.#classifier.size > 0;
  }

  /** Says that the classifier was filled from elsewhere. That is stored along with the first edit. */
  startFrom(source: 'table' | 'model'): void {
    this.#unsaved = true;
    this.#withOptions = source === 'model';
  }

  /** Applies what has been stored since last time. False if there was nothing. */
  async catchUp(): Promise<boolean> {
    const entries = await this.#use(
      (database) => database.getAll(STORE, this.#after(this.#position)) as Promise<Entry[]>,
    );
    if (entries.length === 0) return false;
    await this.#replay(
      this.#replays
        ? await this.#use((database) => database.getAll(STORE, this.#after(0)) as Promise<Entry[]>)
        : entries,
    );
    return true;
  }

  /** Resolves once the change is on disk and in the classifier. If it cannot be stored, nothing changes. */
  async commit(given: Edit | Snapshot, call: CallOptions = {}): Promise<number[] | void> {
    const change = await this.#storable(given, call);
    const replaces = change.type === 'model' || change.type === 'clear';
    const base = this.#unsaved && !replaces ? await this.#snapshot() : undefined;
    call.signal?.throwIfAborted();

    const { missed, own } = await this.#use(async (database) => {
      const { store, done } = database.transaction(STORE, 'readwrite', { durability: 'strict' });
      done.catch(() => {});
      const newer = (await store.getAll(this.#after(this.#position))) as Entry[];
      let { position, generation } = newer.at(-1) ?? {
        position: this.#position,
        generation: this.#generation,
      };
      if (change.type === 'remove' && generation !== this.#generation) {
        return { missed: newer, own: undefined };
      }
      const before =
        newer.length > 0 && this.#replays
          ? ((await store.getAll(this.#after(0))) as Entry[])
          : newer;
      const { key } = this;
      const restarts = replaces || (base && newer.length === 0);
      if (restarts) generation++;
      if (restarts && base) {
        await store.add({ key, position: ++position, generation, change: base });
      }
      const entry: Entry = { key, position: position + 1, generation, change };
      await store.add(entry);
      // Old entries go last, so that no failure above can leave the log without them.
      if (restarts) await store.delete(this.#before(base ? position : position + 1));
      await done;
      return { missed: replaces ? [] : before, own: entry };
    });

    if (!own) {
      await this.catchUp();
      throw new Error(
        'Another tab has replaced the examples, so these ids no longer mean the same rows. Nothing was removed.',
      );
    }
    if (missed.length > 0) await this.#replay(missed);
    this.#unsaved = false;
    this.#announce();
    const result = await this.#apply(own);
    // The edit is safe already. If there is no room for a snapshot, the log simply stays longer.
    if (this.#editsSinceSnapshot >= SNAPSHOT_EVERY) await this.#compact().catch(() => {});
    return result;
  }

  /** Whether the classifier holds something other than the log up to `position`, and so must start over. */
  get #replays(): boolean {
    return this.#unsaved || this.#position === 0;
  }

  #after(position: number): IDBKeyRange {
    return IDBKeyRange.bound([this.key, position], [this.key, Infinity], true);
  }

  #before(position: number): IDBKeyRange {
    return IDBKeyRange.bound([this.key, 0], [this.key, position], false, true);
  }

  /** Checks what can be checked ahead, and copies it into plain values. */
  async #storable(change: Edit | Snapshot, call: CallOptions): Promise<Edit | Snapshot> {
    if (change.type === 'remove')
      return {
        ...change,
        ids: typeof change.ids === 'number' ? [change.ids] : Array.from(change.ids),
      };
    if (change.type === 'removeClass') checkLabel(change.label);
    if (change.type !== 'add') return change;
    const { data, dimensions, count } = await this.#classifier.encode(change.rows, call);
    return {
      type: 'add',
      rows: count > 0 ? { data, dimensions } : [],
      labels: change.labels,
    };
  }

  async #snapshot(): Promise<Snapshot> {
    return { type: 'model', bytes: await this.#classifier.save(), withOptions: this.#withOptions };
  }

  async #replay(entries: Entry[]): Promise<void> {
    if (this.#replays && entries[0].change.type !== 'model') await this.#classifier.clear();
    for (const entry of entries) {
      await this.#apply(entry).catch((error: unknown) => {
        if (entry.change.type === 'model') throw error;
      });
    }
    this.#unsaved = false;
  }

  async #apply({ position, generation, change }: Entry): Promise<number[] | void> {
    if (change.type === 'model') {
      const options = answerOptions(this.#classifier.options);
      await this.#classifier.load(change.bytes);
      if (!change.withOptions) this.#classifier.configure(options);
      this.#withOptions = change.withOptions;
      this.#editsSinceSnapshot = 0;
    }
    this.#position = position;
    this.#generation = generation;
    if (change.type === 'model') return undefined;
    this.#editsSinceSnapshot++;
    return applyEdit(this.#classifier, change);
  }

  async #compact(): Promise<void> {
    this.#editsSinceSnapshot = 0;
    const entry: Entry = {
      key: this.key,
      position: this.#position,
      generation: this.#generation,
      change: await this.#snapshot(),
    };
    await this.#use(async (database) => {
      const { store, done } = database.transaction(STORE, 'readwrite', { durability: 'strict' });
      done.catch(() => {});
      // If the entry is gone, another tab has already stored something newer in its place.
      if ((await store.count([entry.key, entry.position])) === 0) return;
      await store.put(entry);
      await store.delete(this.#before(entry.position));
      await done;
    });
  }

  #announce(): void {
    const channel = this.#channel ?? new BroadcastChannel(`${DATABASE}:${this.key}`);
    channel.postMessage(null);
    if (channel !== this.#channel) channel.close();
  }

  /** The connection is not kept, so it never blocks an upgrade or outlives the element. */
  async #use<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    let database: IDBPDatabase | undefined;
    try {
      database = await openDB(DATABASE, VERSION, {
        upgrade: (fresh) => void fresh.createObjectStore(STORE, { keyPath: ['key', 'position'] }),
      });
      return await work(database);
    } catch (cause) {
      const { name, message } = cause as Error;
      const why =
        name === 'QuotaExceededError'
          ? 'the browser’s storage is full'
          : `the browser refused (${message || name})`;
      throw new Error(
        `Could not use the storage for key "${this.key}": ${why}. Nothing was changed.`,
        { cause },
      );
    } finally {
      database?.close();
    }
  }
}
