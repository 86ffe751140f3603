import { inBlocks } from '../../tasks/scheduling.js';
import type { Corpus } from '../data/corpus.js';
import type { Matrix } from '../data/matrix.js';
import { randomSequence } from '../data/sampling.js';
import type { NeighborHeap } from '../results/neighbor-heap.js';

/** With fewer rows, ranking every duplicate is cheaper than looking for duplicates. */
const MIN_ROWS = 2048;

/** Smaller sets of duplicates cost more to keep than to rank one by one. */
const MIN_DUPLICATES = 8;

/** Copies are looked for in earnest when a sample of this size holds `MIN_REPEATS` of them. */
const SAMPLE = 512;
const MIN_REPEATS = 3;

/** Rows with identical values. An index holds one of them, which stands for all. */
export class DuplicateSet {
  /** Ascending. */
  readonly rows = new Set<number>();
  readonly #groups: Uint32Array;
  readonly #counts = new Map<number, number>();

  constructor(groups: Uint32Array) {
    this.#groups = groups;
  }

  add(row: number): void {
    this.rows.add(row);
    this.#count(this.#counts, row, 1);
  }

  delete(row: number): void {
    this.rows.delete(row);
    this.#count(this.#counts, row, -1);
  }

  /** Only the first k can be neighbours. The rest are counted by group, whatever their number. */
  addTo(nearest: NeighborHeap, distance: number, k: number): void {
    const rest = new Map(this.#counts);
    let added = 0;
    for (const row of this.rows) {
      if (added++ === k) break;
      nearest.add(row, distance);
      this.#count(rest, row, -1);
    }
    for (const [group, count] of rest) if (count > 0) nearest.addTies(distance, group, count);
  }

  #count(counts: Map<number, number>, row: number, change: number): void {
    counts.set(this.#groups[row], (counts.get(this.#groups[row]) ?? 0) + change);
  }
}

const hashed = new Float64Array(1);
const hashedWords = new Int32Array(hashed.buffer);

function hashRow({ data, dimensions }: Matrix, row: number): number {
  let hash = 0;
  for (let j = row * dimensions; j < (row + 1) * dimensions; j++) {
    hashed[0] = data[j];
    hash = Math.imul(hash ^ hashedWords[0] ^ Math.imul(hashedWords[1], 0x85ebca6b), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

function sameRow({ data, dimensions }: Matrix, a: number, b: number): boolean {
  for (let j = 0; j < dimensions; j++) {
    if (data[a * dimensions + j] !== data[b * dimensions + j]) return false;
  }
  return true;
}

function hasManyDuplicates(matrix: Matrix, rows: Uint32Array): boolean {
  if (rows.length < MIN_ROWS) return false;
  const size = Math.min(SAMPLE, rows.length >> 5);
  const random = randomSequence();
  const hashes = new Set<number>();
  const stretch = Math.floor(rows.length / size);
  for (let i = 0; i < size; i++) {
    hashes.add(hashRow(matrix, rows[i * stretch + Math.floor(random() * stretch)]));
  }
  return size - hashes.size >= MIN_REPEATS;
}

export interface Duplicates {
  /** By the row that stands for them. */
  duplicates: Map<number, DuplicateSet>;
  /** Per row number, the first row with the same values. */
  first: Uint32Array;
}

/** Finds sets of identical rows, unless a sample says that there are few. `rows` ascends. */
export async function findDuplicates(
  corpus: Corpus,
  rows: Uint32Array,
  signal: AbortSignal,
): Promise<Duplicates | undefined> {
  if (!hasManyDuplicates(corpus, rows)) return undefined;
  const slots = new Int32Array(2 * rows.length).fill(-1);
  const first = new Uint32Array(corpus.count);
  const sizes = new Uint32Array(corpus.count);
  await inBlocks(rows.length, corpus.dimensions, { signal }, (start, end) => {
    for (const row of rows.subarray(start, end)) {
      let slot = hashRow(corpus, row) % slots.length;
      while (slots[slot] >= 0 && !sameRow(corpus, slots[slot], row)) {
        slot = (slot + 1) % slots.length;
      }
      if (slots[slot] < 0) slots[slot] = row;
      first[row] = slots[slot];
      sizes[first[row]]++;
    }
  });
  const duplicates = new Map<number, DuplicateSet>();
  await inBlocks(rows.length, 16, { signal }, (start, end) => {
    for (const row of rows.subarray(start, end)) {
      if (sizes[row] >= MIN_DUPLICATES) duplicates.set(row, new DuplicateSet(corpus.groups));
      duplicates.get(first[row])?.add(row);
    }
  });
  return { duplicates, first };
}
