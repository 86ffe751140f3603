/** Finds the examples that a row is a copy of: those that are equal to it as encoded, whatever their labels. */
import { hashStep, hashText } from '../../base/hash.js';
import { lazy } from '../../base/lazy.js';
import { copyValues } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import type { Corpus } from '../../search/corpus.js';
import type { Run } from '../run.js';
import { rawTypeOf } from './column-types.js';
import type { FeatureRows } from './encoding.js';
import type { Examples } from './examples.js';
import type { NearCopies } from './near-copies.js';
import { trainingSetOf } from './training-set.js';

const loadNearCopies = lazy(() => import('./near-copies.js'));

/** More copies than this outvote their other neighbours with no help. */
const MAX_VOTING = 64;

/** A hash table of the encoded examples. A row's key is a hash of 53 bits. */
export class CopyIndex {
  readonly keys: Float64Array;
  /** How many rows it has taken in. */
  count = 0;
  /** Per bucket its latest row, and per row the one before it in its bucket. Both are plus 1. */
  readonly #latest: Uint32Array;
  readonly #earlier: Uint32Array;
  readonly #repeats: Uint8Array;
  readonly #values: Float64Array;
  readonly #words: Int32Array;
  readonly #essenceOf: (value: string) => string;

  constructor({ count, dimensions }: Corpus, essenceOf: (value: string) => string) {
    const room = count + (count >> 2) + 64;
    this.keys = new Float64Array(room);
    this.#latest = new Uint32Array(room);
    this.#earlier = new Uint32Array(room);
    this.#repeats = new Uint8Array(room);
    this.#values = new Float64Array(dimensions);
    this.#words = new Int32Array(this.#values.buffer);
    this.#essenceOf = essenceOf;
  }

  keyOf({ data, dimensions, raw }: FeatureRows, row: number): number {
    copyValues(data, row * dimensions, dimensions, this.#values, 0);
    const words = this.#words;
    const text = raw?.[row].map(this.#essenceOf).join('\0') ?? '';
    let low = hashText(1, text);
    let high = hashText(2, text);
    // A number's two halves are taken side by side, and then mixed.
    for (let i = 0; i < words.length; i += 2) {
      const mixed = hashStep(high, words[i + 1]);
      high = hashStep(low, words[i]);
      low = (mixed + high) | 0;
    }
    high = hashStep(high, hashStep(low, 1));
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }

  append(rows: FeatureRows): void {
    const row = this.count++;
    const key = (this.keys[row] = this.keyOf(rows, row));
    const bucket = (key >>> 0) % this.keys.length;
    let at = (this.#earlier[row] = this.#latest[bucket]);
    this.#latest[bucket] = row + 1;
    while (at > 0 && this.keys[at - 1] !== key) at = this.#earlier[at - 1];
    if (at > 0) this.#repeats[row] = this.#repeats[at - 1] = 1;
  }

  /** Whether another row, be it removed or not, equals this one. */
  repeats(row: number): boolean {
    return this.#repeats[row] > 0;
  }

  /** Up to `limit` of the rows with this key that pass `keep`, the latest first. */
  find(key: number, keep: (row: number) => unknown, limit: number): number[] {
    const rows: number[] = [];
    let at = this.#latest[(key >>> 0) % this.keys.length];
    for (; at > 0 && rows.length < limit; at = this.#earlier[at - 1]) {
      if (this.keys[at - 1] === key && keep(at - 1)) rows.push(at - 1);
    }
    return rows;
  }
}

const kept = new WeakMap<Corpus, CopyIndex>();

/** It catches up with additions. Removed rows stay in it. */
export async function copyIndexOf(examples: Examples, signal?: AbortSignal): Promise<CopyIndex> {
  const { corpus } = await trainingSetOf(examples, signal);
  const { schema, fields } = examples;
  if ((kept.get(corpus)?.keys.length ?? -1) < corpus.count) {
    const type = await rawTypeOf(schema, signal);
    const essenceOf = (value: string): string =>
      type!.essenceOf?.(value, !!schema!.embedder) ?? value;
    kept.set(corpus, new CopyIndex(corpus, essenceOf));
  }
  const index = kept.get(corpus)!;
  const { data, dimensions, count } = corpus;
  const rows = { data, dimensions, count, raw: fields.raw };
  const cost = 4 * dimensions + (rows.raw ? 4096 : 16);
  await inBlocks(count - index.count, cost, { signal }, (start, end) => {
    for (let i = start; i < end; i++) index.append(rows);
  });
  return index;
}

/** Rows that are to vote alone. Near copies come with their distance. */
export type CopyRows = number[] & { distance?: number };

/** The rows that equal a query and may vote. Without any, what finds its near copies, if a row was taught. */
export type Copies = CopyRows | NearCopies | undefined;

/** `own` is the query's row, if it is an example that is left out. */
export type CopyFinder = (query: number, own?: number) => Copies;

export async function copyFinder(run: Run, queries: FeatureRows): Promise<CopyFinder> {
  const { model, options, passing, call } = run;
  const index = await copyIndexOf(model.examples, call.signal);
  const { cells, fields } = model.examples;
  const votes = (row: number): unknown =>
    (passing?.mask[row] ?? cells.has(row)) && fields.weight?.[row] !== 0;
  const nearCopiesOf =
    fields.taught && !fields.raw && options.task === 'classification'
      ? await (await loadNearCopies(call.signal)).nearCopyFinder(run, queries, votes)
      : undefined;
  return (query, own) => {
    const key = index.keyOf(queries, query);
    const rows = index.find(key, (row) => row !== own && votes(row), MAX_VOTING + 1);
    if (rows.length === 0) return nearCopiesOf?.(query, own);
    return rows.length <= MAX_VOTING ? rows.reverse() : undefined;
  };
}
