import { openDB, type IDBPDatabase } from 'idb';
import { knnError } from '../core/error.js';
import { sameHead, type Entry, type Head, type Store } from './store.js';

const DATABASE = 'knn-classifier';
/** Version 2 has the same object store, so upgrading moves nothing. It keeps out releases that would misread its entries. */
const VERSION = 2;
const ENTRIES = 'entries';

/** Asked for once per page, as a browser may put the question to its user. */
let persistence: Promise<boolean> | undefined;

export class IndexedDbStore implements Store {
  readonly #key: string;
  #channel?: BroadcastChannel;

  constructor(key: string) {
    this.#key = key;
  }

  read(head?: Head): ReturnType<Store['read']> {
    return this.#use(async (database) => {
      const { store } = database.transaction(ENTRIES);
      const seen = head && ((await store.get([this.#key, head.position])) as Entry | undefined);
      const continues = !!head && sameHead(seen, head);
      const first = continues ? head.position + 1 : 0;
      return { entries: (await store.getAll(this.#range(first, Infinity))) as Entry[], continues };
    });
  }

  async write(head: Head | undefined, entries: Entry[], restarts: boolean): Promise<boolean> {
    const written = await this.#use(async (database) => {
      const transaction = database.transaction(ENTRIES, 'readwrite', { durability: 'strict' });
      const { store, done } = transaction;
      done.catch(() => {});
      const last = await store.openCursor(this.#range(0, Infinity), 'prev');
      if (!sameHead(last?.value as Entry | undefined, head)) return false;
      try {
        for (const entry of entries) await store.add({ key: this.#key, ...entry });
        if (restarts) await store.delete(this.#range(0, entries[0].position - 1));
      } catch (error) {
        // A request that fails aborts the transaction by itself, but one that throws does not.
        if (!transaction.error) transaction.abort();
        throw error;
      }
      await done;
      return true;
    });
    if (!written) return false;
    this.#announce();
    // Without this, a browser may evict the store when its disk fills.
    persistence ??= navigator.storage?.persist?.().catch(() => false);
    return true;
  }

  /** An open channel keeps its listener alive, so it is open only while there is one. */
  watch(listener?: () => void): void {
    this.#channel?.close();
    this.#channel = listener && this.#openChannel();
    if (listener) this.#channel?.addEventListener('message', listener);
  }

  #openChannel(): BroadcastChannel {
    return new BroadcastChannel(`${DATABASE}:${this.#key}`);
  }

  #announce(): void {
    const channel = this.#channel ?? this.#openChannel();
    channel.postMessage(null);
    if (channel !== this.#channel) channel.close();
  }

  #range(first: number, last: number): IDBKeyRange {
    return IDBKeyRange.bound([this.#key, first], [this.#key, last]);
  }

  /** The connection is not kept, so it never blocks an upgrade or outlives the element. */
  async #use<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    let database: IDBPDatabase | undefined;
    try {
      database = await openDB(DATABASE, VERSION, {
        upgrade(opened, from) {
          if (from === 0) opened.createObjectStore(ENTRIES, { keyPath: ['key', 'position'] });
        },
      });
      return await work(database);
    } catch (cause) {
      const { name, message } = cause as Error;
      const key = this.#key;
      const error =
        name === 'QuotaExceededError'
          ? knnError('storageFull', { key })
          : knnError('storageRefused', { key, detail: message || name });
      throw Object.assign(error, { cause });
    } finally {
      database?.close();
    }
  }
}
