import CRC32 from 'crc-32';
import { fitTable } from '../model/fitting.js';
import type { Model } from '../model/model.js';
import type { FitTableOptions } from '../preprocess/training-set.js';
import { readTable, type ReadTableOptions } from '../table/read.js';
import { looksLikeModel } from '../table/readers/model-signature.js';
import type { Table } from '../table/table.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { inBlocks } from '../tasks/scheduling.js';
import { stateOf, type State } from './provenance.js';

/** Enough of a file to tell a saved model from a table. */
const HEAD_BYTES = 256;

/** A table, or the bytes of a saved model. */
export type Data = Table | Blob;

/** The attributes that say where the examples come from. */
export interface DataAttributes {
  src?: string;
  storageKey?: string;
  read: ReadTableOptions;
  fit: FitTableOptions;
}

/** How the page's data is reached. */
export interface Page {
  download(url: string, fresh: boolean, call: CallOptions): Promise<Blob>;
  /** Whether there is a child table, or the parser may yet reach one. */
  mayHaveChildTable(): boolean;
  readChildTable(options: ReadTableOptions, call: CallOptions): Promise<Table | undefined>;
}

export async function readFile(
  file: Blob,
  options: ReadTableOptions,
  call: CallOptions,
): Promise<Data> {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  return looksLikeModel(head) ? file : readTable(file, options, call);
}

/** Of what the data means and not of its bytes, so that a file which is only saved anew is the same. */
async function checksumOf(
  { examples, encoder, options }: Model,
  signal?: AbortSignal,
): Promise<number> {
  const { corpus, ids, labels } = examples;
  let crc = CRC32.str(JSON.stringify([labels, encoder, options]));
  for (const { buffer, byteOffset, byteLength } of [corpus.data, corpus.groups, ids]) {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    await inBlocks(
      byteLength,
      1,
      { signal },
      (start, end) => (crc = CRC32.buf(bytes.subarray(start, end), crc)),
    );
  }
  return crc;
}

/** The state that the page's data gives. `columns` is the user's choice, which outranks `fit`. */
export async function pageState(
  data: Data,
  fit: FitTableOptions,
  columns: FitTableOptions | undefined,
  call: CallOptions,
): Promise<State> {
  const { fitted, ...model } =
    data instanceof Blob
      ? {
          ...(await (await import('../model/persistence.js')).loadModel(data, call)),
          fitted: undefined,
        }
      : await fitTable(data, columns ?? fit, call);
  const page = { checksum: await checksumOf(model, call.signal), columns: fitted && columns };
  return stateOf(model, { origin: 'page', page, fitted });
}

/** The page's own data: the file at `src`, or else a child table. */
export class DataSource {
  readonly #page: Page;
  /** Kept so that another choice of columns needs no second download. */
  #latest?: { key: string; data: Data };

  constructor(page: Page) {
    this.#page = page;
  }

  exists({ src }: DataAttributes): boolean {
    return !!src || this.#page.mayHaveChildTable();
  }

  /** Nothing if the page has no data. With `fresh`, no copy is used without asking the server. */
  async load(
    attributes: DataAttributes,
    { fresh = false, columns }: { fresh?: boolean; columns?: FitTableOptions },
    call: CallOptions,
  ): Promise<State | undefined> {
    const data = await this.#read(attributes, fresh, subProgress(call, 0, 0.7));
    if (!data) return undefined;
    const fit = (choice?: FitTableOptions): Promise<State> =>
      pageState(data, attributes.fit, choice, subProgress(call, 0.7, 1));
    // The columns that the user chose in an earlier version may be gone.
    return columns ? fit(columns).catch(() => fit()) : fit();
  }

  async #read(
    { src, read }: DataAttributes,
    fresh: boolean,
    call: CallOptions,
  ): Promise<Data | undefined> {
    const key = JSON.stringify([src, read]);
    if (this.#latest?.key === key && !fresh) return this.#latest.data;
    if (this.#latest?.key !== key) this.#latest = undefined;
    if (!src) return this.#page.readChildTable(read, call);
    const file = await this.#page.download(src, fresh, subProgress(call, 0, 0.4));
    const data = await readFile(file, read, subProgress(call, 0.4, 1));
    this.#latest = { key, data };
    return data;
  }
}
