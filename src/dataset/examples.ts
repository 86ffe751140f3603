import { knnError } from '../core/error.js';
import { checkPayloadTotal, checkSize, MAX_CLASSES } from '../core/limits.js';
import { Corpus, extended } from '../core/corpus.js';
import { copyValues, gather, NUMBER_TYPES, typeOf, type Matrix } from '../core/matrix.js';
import { lowerBound } from '../core/sorting.js';
import { compareLabels, isTarget, type Label } from '../core/label.js';
import { inBlocks } from '../core/scheduling.js';

/** Removed rows are dropped for good once they are this many, and a quarter of all rows. */
const MIN_COMPACTION = 256;

/** Masking rows is one step, so a larger removal makes a copy, which can yield the thread. */
const MAX_MASKED = 1 << 18;

const MAX_ID = 2 ** 32 - 1;

/** The one label of examples that are only for search. */
export const NO_LABEL = '';

export type Payload = null | boolean | number | string | Payload[] | { [key: string]: Payload };

/** Per row, its payload as JSON, if it has one. */
export type PayloadTexts = (string | undefined)[];

export function lengthOf(texts: PayloadTexts = []): number {
  return texts.reduce((sum, text) => sum + (text?.length ?? 0), 0);
}

export interface LabelledRows {
  rows: Matrix;
  /** The distinct labels. */
  labels: readonly Label[];
  /** Per row, a position in `labels`. */
  groups: Uint32Array;
  payloads?: PayloadTexts;
}

export interface ExampleSet extends LabelledRows {
  /** Per row, ascending. */
  ids: Uint32Array;
}

export interface Classes {
  labels: readonly Label[];
  /** Per group, the position of its label in `labels`. */
  ofGroup: Int32Array;
}

/**
 * The training rows with their ids and labels. Rows stay in order of id, so a search that breaks
 * ties by row breaks them by id. Each distinct label has a group number, which is all a search sees.
 *
 * A small edit happens in place, so that indexes can follow it. It is first prepared, which may take
 * long or fail but changes nothing. That gives a function that makes the change in one short step,
 * and returns the examples to use from then on.
 */
export class Examples {
  readonly corpus: Corpus;
  /** By row. */
  ids: Uint32Array;
  nextId: number;
  /** By row. Absent while no example has one. */
  payloads?: PayloadTexts;
  #payloadLength = 0;
  /** By row, those that have been parsed and frozen. */
  readonly #shared: unknown[] = [];
  /** By group. */
  readonly labels: Label[] = [];
  readonly #groupOf = new Map<Label, number>();
  readonly #sizes: number[] = [];
  #classes?: Classes;
  /** How many rows have a label that cannot be averaged. */
  #nonTargets = 0;

  private constructor(rows: Matrix, ids: Uint32Array, nextId: number) {
    this.corpus = new Corpus(rows, new Uint32Array(0));
    this.ids = ids;
    this.nextId = nextId;
  }

  static empty(nextId = 0): Examples {
    const rows = { data: new Uint8Array(0), dimensions: 0, count: 0 };
    return new Examples(rows, new Uint32Array(0), nextId);
  }

  /** Keeps the set's rows and ids. */
  static async of(set: ExampleSet, nextId: number, signal?: AbortSignal): Promise<Examples> {
    if (set.rows.count === 0) return Examples.empty(nextId);
    const examples = new Examples(set.rows, set.ids, nextId);
    const { groups, count } = await examples.#regroup(set, signal);
    examples.corpus.voteKeys = groups;
    examples.payloads = set.payloads?.slice();
    checkPayloadTotal((examples.#payloadLength = lengthOf(set.payloads)));
    await inBlocks(set.labels.length, 64, { signal }, count);
    return examples;
  }

  static async numbered(
    given: LabelledRows,
    first: number,
    signal?: AbortSignal,
  ): Promise<Examples> {
    const ids = await idRange(first, given.rows.count, signal);
    return Examples.of({ ...given, ids }, first + ids.length, signal);
  }

  get size(): number {
    return this.corpus.size;
  }

  get classes(): Classes {
    if (!this.#classes) {
      const labels = Object.freeze(
        this.labels.filter((_, group) => this.#sizes[group] > 0).sort(compareLabels),
      );
      const ofGroup = new Int32Array(this.labels.length);
      labels.forEach((label, position) => (ofGroup[this.#groupOf.get(label)!] = position));
      this.#classes = { labels, ofGroup };
    }
    return this.#classes;
  }

  /** The characters that the payloads take as JSON. */
  get payloadLength(): number {
    return this.#payloadLength;
  }

  /** How many examples have a group's label. */
  sizeOf(group: number): number {
    return this.#sizes[group];
  }

  /** How many examples each class has. */
  classSizes(): Float64Array {
    return Float64Array.from(
      this.classes.labels,
      (label) => this.#sizes[this.#groupOf.get(label)!],
    );
  }

  /** A label that cannot be averaged, if there is one. */
  get nonTarget(): Label | undefined {
    if (this.#nonTargets === 0) return undefined;
    return this.labels.find((label, group) => this.#sizes[group] > 0 && !isTarget(label));
  }

  labelAt(row: number): Label {
    return this.labels[this.corpus.voteKeys[row]];
  }

  /** A copy, which is the caller's to change. */
  payloadAt(row: number): Payload | undefined {
    const text = this.payloads?.[row];
    return text === undefined ? undefined : (JSON.parse(text) as Payload);
  }

  /** Frozen, and parsed only once, for a filter that looks at every example in every call. */
  sharedPayloadAt(row: number): unknown {
    const text = this.payloads?.[row];
    return text && (this.#shared[row] ??= JSON.parse(text, (_, value) => Object.freeze(value)));
  }

  /** The first row whose id is `id` or more, be it removed or not. */
  firstRowFrom(id: number): number {
    return lowerBound(this.ids, id, this.corpus.count);
  }

  /** -1 if there is no such example. */
  rowOf(id: number): number {
    const row = this.firstRowFrom(id);
    return row < this.corpus.count && this.ids[row] === id && this.corpus.has(row) ? row : -1;
  }

  async idsAt(rows: Uint32Array, signal?: AbortSignal): Promise<Uint32Array> {
    return picked(this.ids, rows, signal);
  }

  /** A copy of the given rows. To make examples of it, they must ascend. */
  async select(rows: Uint32Array, signal?: AbortSignal): Promise<ExampleSet> {
    const labels: Label[] = [];
    const groups = await picked(this.corpus.voteKeys, rows, signal);
    const positions = new Map<number, number>();
    await inBlocks(groups.length, 8, { signal }, (start, end) => {
      for (let i = start; i < end; i++) {
        if (!positions.has(groups[i])) {
          positions.set(groups[i], labels.push(this.labels[groups[i]]) - 1);
        }
        groups[i] = positions.get(groups[i])!;
      }
    });
    const matrix = await gather(this.corpus, rows.length, (i) => rows[i], signal);
    const payloads = this.payloads && Array.from(rows, (row) => this.payloads![row]);
    return { rows: matrix, labels, groups, payloads, ids: await this.idsAt(rows, signal) };
  }

  /** All examples, with no gaps between their rows. It may share their arrays, so it is only to read. */
  async all(signal?: AbortSignal): Promise<ExampleSet> {
    const { corpus, labels, ids, payloads } = this;
    if (corpus.removed.length > 0) return this.select(await corpus.rows(signal), signal);
    return { rows: corpus, labels, groups: corpus.voteKeys, ids, payloads };
  }

  async prepareAdd(added: LabelledRows, signal?: AbortSignal): Promise<() => Examples> {
    const { count, dimensions } = added.rows;
    if (count === 0) return () => this;
    if (this.size === 0) return ready(await Examples.numbered(added, this.nextId, signal));
    checkSize(this.size + count, dimensions);
    const payloadLength = this.#payloadLength + lengthOf(added.payloads);
    checkPayloadTotal(payloadLength);
    const ids = extended(this.ids, this.corpus.count, await idRange(this.nextId, count, signal));
    const regrouped = await this.#regroup(added, signal);
    const append = await this.corpus.prepareAppend(added.rows, regrouped.groups, signal);
    return () => {
      const payloads = added.payloads ? (this.payloads ??= []) : this.payloads;
      while (payloads && payloads.length < this.corpus.count) payloads.push(undefined);
      added.payloads?.forEach((text) => payloads!.push(text));
      this.#payloadLength = payloadLength;
      append();
      regrouped.count(0, added.labels.length);
      this.ids = ids;
      this.nextId += count;
      return this;
    };
  }

  /** `rows` must be present, and distinct. */
  async prepareRemove(rows: Uint32Array, signal?: AbortSignal): Promise<() => Examples> {
    const { corpus } = this;
    const removed = corpus.removed.length + rows.length;
    if (removed === corpus.count) return ready(Examples.empty(this.nextId));
    if (rows.length > MAX_MASKED || removed >= Math.max(MIN_COMPACTION, corpus.count / 4)) {
      const leaving = new Uint8Array(corpus.count);
      await inBlocks(rows.length, 1, { signal }, (start, end) => {
        for (let i = start; i < end; i++) leaving[rows[i]] = 1;
      });
      const rest = await this.select(await corpus.rows(signal, (row) => !leaving[row]), signal);
      return ready(await Examples.of(rest, this.nextId, signal));
    }
    return () => {
      corpus.remove(rows);
      for (const row of rows) {
        this.#resize(corpus.voteKeys[row], -1);
        this.#payloadLength -= this.payloads?.[row]?.length ?? 0;
      }
      return this;
    };
  }

  /** A copy that has these earlier examples again, under their own ids. None of them may be present. */
  async withRestored(restored: ExampleSet, signal?: AbortSignal): Promise<Examples> {
    const sets = [await this.all(signal), restored];
    const { dimensions } = restored.rows;
    const count = this.size + restored.rows.count;
    checkSize(count, dimensions);
    const type = Math.max(...sets.map(({ rows }) => typeOf(rows.data)));
    const data = new NUMBER_TYPES[type](count * dimensions);
    const [ids, groups] = [new Uint32Array(count), new Uint32Array(count)];
    const labels = [...new Set([...sets[0].labels, ...restored.labels])];
    const groupOf = new Map(labels.map((label, group) => [label, group]));
    const payloads: PayloadTexts | undefined = sets.some((set) => set.payloads) ? [] : undefined;
    const next = [0, 0];
    const nextId = (s: number): number =>
      next[s] < sets[s].rows.count ? sets[s].ids[next[s]] : Infinity;
    await inBlocks(count, dimensions + 8, { signal }, (start, end) => {
      for (let row = start; row < end; row++) {
        const s = Number(nextId(1) < nextId(0));
        const [set, from] = [sets[s], next[s]++];
        copyValues(set.rows.data, from * dimensions, dimensions, data, row * dimensions);
        ids[row] = set.ids[from];
        payloads?.push(set.payloads?.[from]);
        groups[row] = groupOf.get(set.labels[set.groups[from]])!;
      }
    });
    const rows = { data, dimensions, count };
    return Examples.of({ rows, labels, groups, ids, payloads }, this.nextId, signal);
  }

  /** Gives the rows our group numbers. `count` then takes in a range of their labels, with the sizes. */
  async #regroup(
    { rows, labels, groups: given }: LabelledRows,
    signal?: AbortSignal,
  ): Promise<{ groups: Uint32Array; count(start: number, end: number): void }> {
    const own = new Uint32Array(labels.length);
    let unused = this.labels.length;
    await inBlocks(labels.length, 16, { signal }, (start, end) => {
      for (let i = start; i < end; i++) own[i] = this.#groupOf.get(labels[i]) ?? unused++;
    });
    if (unused > MAX_CLASSES) throw knnError('tooManyClasses', { limit: MAX_CLASSES });
    const sizes = new Uint32Array(labels.length);
    const groups = new Uint32Array(rows.count);
    await inBlocks(rows.count, 1, { signal }, (start, end) => {
      for (let row = start; row < end; row++) {
        groups[row] = own[given[row]];
        sizes[given[row]]++;
      }
    });
    const count = (start: number, end: number): void => {
      for (let i = start; i < end; i++) {
        if (own[i] === this.labels.length) {
          this.#groupOf.set(labels[i], own[i]);
          this.labels.push(labels[i]);
          this.#sizes.push(0);
        }
        this.#resize(own[i], sizes[i]);
      }
    };
    return { groups, count };
  }

  #resize(group: number, change: number): void {
    const before = this.#sizes[group];
    this.#sizes[group] += change;
    if (!isTarget(this.labels[group])) this.#nonTargets += change;
    if (before === 0 || before + change === 0) this.#classes = undefined;
  }
}

function ready(examples: Examples): () => Examples {
  return () => examples;
}

async function picked(
  values: Uint32Array,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const copy = new Uint32Array(rows.length);
  await inBlocks(rows.length, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) copy[i] = values[rows[i]];
  });
  return copy;
}

export async function idRange(
  first: number,
  count: number,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  if (first + count > MAX_ID) throw knnError('idsUsedUp');
  const ids = new Uint32Array(count);
  await inBlocks(count, 1, { signal }, (start, end) => {
    for (let i = start; i < end; i++) ids[i] = first + i;
  });
  return ids;
}
