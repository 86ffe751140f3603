import {
  KnnClassifier,
  type CallOptions,
  type FitTableOptions,
  type ReadTableOptions,
  type Table,
  type TableReport,
} from '../core.js';
import { answerOptions, DEFAULTS } from '../model/options.js';
import { subProgress } from '../tasks/call.js';
import { fetchSource, readChildTable, type Data } from './download.js';
import { applyEdit, type Edit } from './edits.js';
import type { IndexedDbStore } from './indexeddb-store.js';

/** The attributes that say where the examples come from. */
export interface DataAttributes {
  src?: string;
  storageKey?: string;
  read: ReadTableOptions;
  fit: FitTableOptions;
}

/** Holds an element's classifier, and knows where its examples came from and where they are kept. */
export class DataSource {
  readonly classifier = new KnnClassifier();
  /** The table behind the examples, if there is one. */
  table?: Table;
  report?: TableReport;
  /** Whether examples have been added or removed since they were last replaced. */
  edited = false;
  /** Whether stored examples stand in for those of `src` or a child table. */
  overridden = false;
  store?: IndexedDbStore;
  /** Whether the page or the user, and not an attribute, supplied the examples. */
  #supplied = false;
  #fetched?: { key: string; source: Data };

  /** Whether replacing the examples would lose work. */
  get hasUserEdits(): boolean {
    return this.classifier.size > 0 && (this.edited || !!this.store?.holdsExamples);
  }

  /** Whether a child table that appears or changes should be read. */
  get followsChildTable(): boolean {
    return !this.#supplied && !this.hasUserEdits;
  }

  /** Loads what the attributes call for. Stored examples come first. False if there was nothing. */
  async open(
    host: HTMLElement,
    wanted: DataAttributes,
    onRemoteChange: () => void,
    call: CallOptions,
  ): Promise<boolean> {
    const { src, storageKey, read, fit } = wanted;
    if (storageKey !== this.store?.key) await this.#switchStorage(storageKey, onRemoteChange);
    this.store?.listen(host.isConnected);
    await this.catchUp();
    this.overridden = !!this.store?.holdsExamples && !!(src ?? host.querySelector('table'));
    if (this.store?.holdsExamples) return true;

    const key = JSON.stringify([src, read]);
    if (this.#fetched?.key !== key) this.#fetched = undefined;
    if (src)
      this.#fetched ??= { key, source: await fetchSource(src, read, subProgress(call, 0, 0.7)) };
    const source =
      this.#fetched?.source ?? (await readChildTable(host, read, subProgress(call, 0, 0.7)));
    if (!source) return !!this.store;
    if (source instanceof Blob) {
      await this.classifier.load(source, subProgress(call, 0.7, 1));
      this.#replaced(false);
    } else {
      const report = await this.classifier.fitTable(source, fit, subProgress(call, 0.7, 1));
      this.classifier.configure(answerOptions(DEFAULTS));
      this.#replaced(false, source, report);
    }
    this.store?.startFrom(source instanceof Blob ? 'model' : 'table');
    return true;
  }

  /** Takes in what other tabs have stored. */
  async catchUp(): Promise<boolean> {
    const changed = !!(await this.store?.catchUp());
    if (changed) this.#replaced(false);
    return changed;
  }

  async edit(edit: Edit, call: CallOptions): Promise<number[] | void> {
    const result = await (this.store
      ? this.store.commit(edit, call)
      : applyEdit(this.classifier, edit, call));
    if (edit.type === 'clear') this.#replaced(true);
    else this.edited = true;
    return result;
  }

  /** With storage, `fill` works on a stand-in, so that the examples change only once they are stored. */
  async replace(
    fill: (target: KnnClassifier) => Promise<TableReport | void>,
    withOptions: boolean,
    table?: Table,
  ): Promise<TableReport | void> {
    const target = this.store ? new KnnClassifier(this.classifier.options) : this.classifier;
    const report = await fill(target);
    await this.store?.commit({ type: 'model', bytes: await target.save(), withOptions });
    this.#replaced(true, table, report ?? undefined);
    return report;
  }

  #replaced(supplied: boolean, table?: Table, report?: TableReport): void {
    this.#supplied = supplied;
    this.table = table;
    this.report = report;
    this.edited = false;
    if (supplied) this.overridden = false;
  }

  async #switchStorage(key: string | undefined, onRemoteChange: () => void): Promise<void> {
    const { classifier, store: before } = this;
    const store =
      key === undefined
        ? undefined
        : new (await import('./indexeddb-store.js')).IndexedDbStore(
            key,
            classifier,
            onRemoteChange,
          );
    before?.listen(false);
    this.store = store;
    if (before && store) {
      // Examples belong to the key that they were stored under.
      await classifier.clear();
      this.#replaced(false);
    } else if (
      store &&
      classifier.size > 0 &&
      (this.#supplied || this.edited) &&
      !(await this.catchUp())
    ) {
      store.startFrom('table');
      await store.commit({ type: 'add', rows: [], labels: [] });
    }
  }
}
