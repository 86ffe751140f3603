import { openDB, type IDBPDatabase } from 'idb';
import { hasCode } from '../../base/error.js';
import { storageError } from './messages.js';
import { sameHead, type Entry, type Head, type Store, type WriteOptions } from './store.js';

const DATABASE = 'knn-classifier';
/** Upgrading moves no entry. The version keeps out releases that would misread them. */
const VERSION = 3;
const ENTRIES = 'entries';

/**
 * Holds one value, which only takes up room. A full store refuses even the entry that records a removal,
 * so the value is deleted at the first refusal. A write that adds anything must put it back.
 */
const RESERVE = 'reserve';
const RESERVE_BYTES = 2 ** 18;

/** Asked for once per page, as a browser may put the question to its user. */
let persistence: Promise<boolean> | undefined;

/** Browsers compress what they store. */
function randomBytes(length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length; at += 2 ** 16) {
    crypto.getRandomValues(bytes.subarray(at, at + 2 ** 16));
  }
  return bytes;
}

export class IndexedDbStore implements Store {
  full = false;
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

  async write(head: Head | undefined, entries: Entry[], options: WriteOptions): Promise<boolean> {
    const attempt = (): Promise<boolean> =>
      this.#use((database) => this.#write(database, head, entries, options));
    const written = await attempt().catch(async (error: unknown) => {
      if (!hasCode(error, 'storageFull')) throw error;
      await this.#use((database) => database.clear(RESERVE));
      if (options.shrinks) return attempt();
      throw error;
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

  async #write(
    database: IDBPDatabase,
    head: Head | undefined,
    entries: Entry[],
    { restarts, shrinks }: WriteOptions,
  ): Promise<boolean> {
    const transaction = database.transaction([ENTRIES, RESERVE], 'readwrite', {
      durability: 'strict',
    });
    transaction.done.catch(() => {});
    const [store, reserve] = [transaction.objectStore(ENTRIES), transaction.objectStore(RESERVE)];
    const [last, reserves] = await Promise.all([
      store.openCursor(this.#range(0, Infinity), 'prev'),
      reserve.count(),
    ]);
    if (!sameHead(last?.value as Entry | undefined, head)) return false;
    try {
      if (restarts) await store.delete(this.#range(0, Infinity));
      for (const entry of entries) await store.add({ key: this.#key, ...entry });
      if (reserves === 0 && !shrinks) await reserve.add(randomBytes(RESERVE_BYTES), 0);
    } catch (error) {
      // A request that fails aborts the transaction by itself, but one that throws does not.
      if (!transaction.error) transaction.abort();
      throw error;
    }
    await transaction.done;
    this.full = reserves === 0 && shrinks;
    return true;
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
          if (from < 3) opened.createObjectStore(RESERVE);
        },
      });
      return await work(database);
    } catch (cause) {
      const { name, message } = cause as Error;
      const key = this.#key;
      const error =
        name === 'QuotaExceededError'
          ? storageError('storageFull', { key })
          : storageError('storageRefused', { key, detail: message || name });
      throw Object.assign(error, { cause });
    } finally {
      database?.close();
    }
  }
}
