import { readTable } from '../../api/api-session.js';
import { subProgress, type CallOptions } from '../../base/call.js';
import { crcOf, crcOfText } from '../../base/checksum.js';
import { hasCode, worded } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import { inBlocks } from '../../base/scheduling.js';
import type { Choice } from '../../features/storage/choice.js';
import { stateOf, type PageVersion, type State } from '../../features/storage/provenance.js';
import type { FitTableOptions } from '../../features/table/fit-table.js';
import type { TableFit } from '../../features/table/fit.js';
import { loadTables } from '../../features/table/plugin.js';
import type { ReadTableOptions } from '../../features/table/read.js';
import type { Table } from '../../features/table/table.js';
import { lastingFields } from '../../model/examples/fields.js';
import { looksLikeModel } from '../../model/file/signature.js';
import type { Model } from '../../model/model.js';
import type { Requested } from '../../model/options.js';
import { loadFiles } from '../../model/session.js';
import type { Metric } from '../../search/metrics/metrics.js';

const loadChoice = lazy(() => import('../../features/storage/choice.js'));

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
  /** It decides which column may be the label, and how that is read. */
  task?: Requested['task'];
}

/** How the page's data is reached. */
export interface Page {
  download(url: string, call: CallOptions): Promise<Blob>;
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

/**
 * Of what the data means and not of its bytes, so that a file which is only saved anew is the same. Stores hold it, so it leaves out
 * what a later release may add by itself: the option `calibrate`, and a time that nobody has declared.
 */
async function checksumOf(
  { examples, options }: Model,
  timed: boolean,
  signal?: AbortSignal,
): Promise<number> {
  const { schema, cells, labels, fields } = examples;
  const added = {
    calibrate: undefined,
    ...(!timed && { time: undefined, timeDayFirst: undefined }),
  };
  const parts = [schema, options].map((part) => part && { ...part, ...added });
  let crc = await crcOf(cells.data, { signal }, crcOfText(JSON.stringify([labels, ...parts])));
  for (const entries of Object.values(lastingFields({ ...fields, ...added }, cells.count))) {
    if (!Array.isArray(entries)) crc = await crcOf(entries as Uint32Array, { signal }, crc);
    else {
      await inBlocks(
        entries.length,
        256,
        { signal },
        (start, end) => (crc = crcOfText(entries.slice(start, end).join(), crc)),
      );
    }
  }
  return crc;
}

async function pageState(
  data: Data,
  { fit, task = 'auto' }: DataAttributes,
  choice: Choice | undefined,
  call: CallOptions,
  metric: Metric,
): Promise<State> {
  const options =
    choice && !(data instanceof Blob)
      ? (await loadChoice(call.signal)).adapted(data, choice.fit)
      : fit;
  const { model, fitted }: TableFit =
    data instanceof Blob
      ? { model: await (await loadFiles(call.signal)).loadModel(data, 'auto', call) }
      : await (await loadTables(call.signal)).fitTable(data, options, task, call, metric);
  const page = {
    checksum: await checksumOf(model, !fitted || !!options.time, call.signal),
    ofRecords: true as const,
    task,
    choice: fitted && choice,
  };
  return stateOf(model, { origin: 'page', page, fitted });
}

interface Latest {
  src: string;
  file: Blob;
  /** The options that it was last read with, as JSON, and what that gave. */
  reading?: string;
  data?: Data;
}

/** The page's own data: the file at `src`, or else a child table. */
export class DataSource {
  readonly #page: Page;
  readonly #metric: () => Metric;
  /** Kept so that another choice needs no second download, and one of columns no second reading. */
  #latest?: Latest;

  constructor(page: Page, metric: () => Metric) {
    this.#page = page;
    this.#metric = metric;
  }

  exists({ src }: DataAttributes): boolean {
    return !!src || this.#page.mayHaveChildTable();
  }

  /** Nothing if the page has no data. With `fresh`, it is fetched again even if this element has it. */
  async load(
    attributes: DataAttributes,
    { fresh = false, choice }: { fresh?: boolean; choice?: Choice },
    call: CallOptions,
  ): Promise<State | undefined> {
    try {
      const read = choice?.read ?? attributes.read;
      const data = await this.#read(attributes.src, read, fresh, subProgress(call, 0, 0.7));
      return (
        data &&
        (await pageState(data, attributes, choice, subProgress(call, 0.7, 1), this.#metric()))
      );
    } catch (error) {
      throw await worded(error);
    }
  }

  /** The latest version, read as the user chose for an earlier one if that still works. */
  loadLatest(
    given: DataAttributes,
    { choice, task }: Partial<PageVersion> = {},
    call: CallOptions,
  ): Promise<State | undefined> {
    const attributes = (given.task ?? 'auto') === 'auto' ? { ...given, task } : given;
    return this.load(attributes, { fresh: true, choice }, call).catch((error: unknown) => {
      const isOffline = hasCode(error, 'fetchFailed', 'codeNotLoaded');
      if (!choice || call.signal?.aborted || isOffline) throw error;
      return this.load(attributes, {}, call);
    });
  }

  /** Another storage key may be another user, whose file it is not. */
  forget(): void {
    this.#latest = undefined;
  }

  async #read(
    src: string | undefined,
    options: ReadTableOptions,
    fresh: boolean,
    call: CallOptions,
  ): Promise<Data | undefined> {
    if (this.#latest?.src !== src) this.forget();
    if (!src) return this.#page.readChildTable(options, call);

    const latest: Latest =
      this.#latest && !fresh
        ? this.#latest
        : { src, file: await this.#page.download(src, subProgress(call, 0, 0.4)) };
    this.#latest = latest;
    const reading = JSON.stringify(options, Object.keys(options).sort());
    if (latest.reading === reading) return latest.data;
    const data = await readFile(latest.file, options, subProgress(call, 0.4, 1));
    this.#latest = { ...latest, reading, data };
    return data;
  }
}
