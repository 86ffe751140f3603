import { checkPayloadTotal, checkSize } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { lowerBound } from '../../base/sorting.js';
import { Corpus } from '../../search/corpus.js';
import { isList } from '../input/read-rows.js';
import type { Label } from '../label.js';
import { modelError } from '../messages.js';
import { CellCounts, countCodes, LabelCounts, type Classes } from './counts.js';
import { NO_ROW, textLength, type Fields } from './fields.js';
import { pick, type Records } from './records.js';
import { encodingOf, plainEncoding, recordLength, type Encoding, type Schema } from './schema.js';

const MAX_ID = 2 ** 32 - 1;

export type Payload = null | boolean | number | string | Payload[] | { [key: string]: Payload };

/** What passes from one version of a set of examples to the next. */
export interface Lineage {
  nextId: number;
  /** How many examples have been added, removed or relabelled. */
  edits: number;
  /** Set once a label has been changed. */
  relabelled?: boolean;
}

/**
 * The training records, in order of id, so that a search which breaks ties by row breaks them by id.
 * Only `prepare-edit.ts` changes them.
 */
export class Examples implements Records {
  readonly schema?: Schema;
  /** Its vote keys are the label codes. */
  readonly cells: Corpus;
  fields: Fields & { id: Uint32Array };
  lineage: Lineage;
  readonly labelCounts = new LabelCounts();
  /** Only with a schema. */
  cellCounts?: CellCounts;
  /** The characters that the payloads take as JSON. */
  payloadLength = 0;
  /** By row, the payloads that have been parsed and frozen. */
  readonly #frozenPayloads: unknown[] = [];
  #encoding?: Encoding;

  private constructor({ schema, cells, fields }: Records, lineage: Lineage) {
    this.schema = schema;
    this.cells = new Corpus(cells, fields.label);
    this.fields = { id: new Uint32Array(0), ...fields };
    this.lineage = lineage;
  }

  /** With no schema, they take rows of any length. */
  static empty(lineage: Lineage = { nextId: 0, edits: 0 }, schema?: Schema): Examples {
    const cells = {
      data: new Uint8Array(0),
      dimensions: schema ? recordLength(schema) : 0,
      count: 0,
    };
    const examples = new Examples(
      { schema, cells, labels: [], fields: { label: new Uint32Array(0) } },
      lineage,
    );
    examples.cellCounts = schema && new CellCounts(schema);
    return examples;
  }

  /** Takes over the arrays of records that have ids. */
  static async of(records: Records, lineage: Lineage, signal?: AbortSignal): Promise<Examples> {
    const { schema, cells, labels, fields } = records;
    if (cells.count === 0) return Examples.empty(lineage, schema);
    const examples = new Examples(records, lineage);
    checkSize(cells.count, examples.dimensions);
    checkPayloadTotal((examples.payloadLength = textLength(fields.payload, cells.count)));
    examples.cellCounts = schema && (await CellCounts.of(schema, cells, undefined, signal));
    const sizes = await countCodes(fields.label, cells.count, labels.length, signal);
    await inBlocks(labels.length, 64, { signal }, (start, end) => {
      for (let code = start; code < end; code++) {
        examples.labelCounts.add(labels[code], sizes[code]);
      }
    });
    return examples;
  }

  /** Gives the records the ids from 0. */
  static async numbered(records: Records, signal?: AbortSignal): Promise<Examples> {
    return Examples.of(
      await withIds(records, 0, signal),
      { nextId: records.cells.count, edits: 0 },
      signal,
    );
  }

  get size(): number {
    return this.cells.size;
  }

  get nextId(): number {
    return this.lineage.nextId;
  }

  /** By label code. */
  get labels(): readonly Label[] {
    return this.labelCounts.labels;
  }

  get classes(): Classes {
    return this.labelCounts.classes;
  }

  /** The length of an encoded row, or 0 while a row of any length may be added. */
  get dimensions(): number {
    return this.schema ? this.encoding.dimensions : this.cells.dimensions;
  }

  get encoding(): Encoding {
    return (this.#encoding ??= this.schema
      ? encodingOf(this.schema)
      : plainEncoding(this.cells.dimensions));
  }

  labelAt(row: number): Label {
    return this.labels[this.fields.label[row]];
  }

  /** Its index in the table that was fitted, if it came from that. */
  sourceRowAt(row: number): number | undefined {
    const index = this.fields.sourceRow?.[row];
    return index === NO_ROW ? undefined : index;
  }

  /** A copy, which is the caller's to change. */
  payloadAt(row: number): Payload | undefined {
    const text = this.fields.payload?.[row];
    return text === undefined ? undefined : (JSON.parse(text) as Payload);
  }

  /** Parsed only once, for a filter that looks at every example in every call. */
  frozenPayloadAt(row: number): unknown {
    const text = this.fields.payload?.[row];
    return (
      text && (this.#frozenPayloads[row] ??= JSON.parse(text, (_, value) => Object.freeze(value)))
    );
  }

  /** The first row whose id is `id` or more, be it removed or not. */
  firstRowFrom(id: number): number {
    return lowerBound(this.fields.id, id, this.cells.count);
  }

  /** -1 if there is no such example. */
  rowOf(id: number): number {
    const row = this.firstRowFrom(id);
    return row < this.cells.count && this.fields.id[row] === id && this.cells.has(row) ? row : -1;
  }

  async idsAt(rows: Uint32Array, signal?: AbortSignal): Promise<Uint32Array> {
    const ids = new Uint32Array(rows.length);
    await inBlocks(rows.length, 1, { signal }, (start, end) => {
      for (let i = start; i < end; i++) ids[i] = this.fields.id[rows[i]];
    });
    return ids;
  }

  /** The records that have not been removed. They may share these examples' arrays. */
  async all(signal?: AbortSignal): Promise<Records> {
    const { schema, cells, labels, fields } = this;
    return cells.removed.length > 0
      ? pick(this, await cells.rows(signal), signal)
      : { schema, cells, labels, fields };
  }
}

export async function withIds(
  records: Records,
  first: number,
  signal?: AbortSignal,
): Promise<Records> {
  const { count } = records.cells;
  if (first + count > MAX_ID) throw modelError('idsUsedUp');
  const id = new Uint32Array(count);
  await inBlocks(count, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) id[i] = first + i;
  });
  return { ...records, fields: { ...records.fields, id } };
}

export type Ids = ArrayLike<number> | number;

/** The row of each id, in their order. */
export async function rowsOf(
  examples: Examples,
  ids: Ids,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const list = isList(ids) ? ids : [ids];
  const rows = new Uint32Array(list.length);
  await inBlocks(list.length, 16, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const id = list[i] as number;
      if (!Number.isInteger(id)) throw modelError('invalidId', { value: id });
      const row = examples.rowOf(id);
      if (row < 0) throw modelError('unknownId', { id });
      rows[i] = row;
    }
  });
  return rows;
}

/** It goes by the schema, so that rows of numbers need no encoding. */
export function hasRawColumns({ schema }: Pick<Records, 'schema'>): boolean {
  return !!schema && encodingOf(schema).raw.length > 0;
}

/** A copy of some rows as examples of their own. They may lack a class that the options name, as after a relabelling. */
export async function partOf(
  all: Examples,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Examples> {
  return Examples.of(await pick(all, rows, signal), { ...all.lineage, relabelled: true }, signal);
}
