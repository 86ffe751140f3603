/**
 * Finds rows at the same point, with an open-addressed hash table. An index holds one row of each set,
 * which stands for all.
 */
import { inBlocks } from '../../base/scheduling.js';
import type { Corpus } from '../corpus.js';
import { randomSequence } from '../../base/sampling.js';
import { transformRow, type Space } from '../metrics/space.js';
import { identity } from '../metrics/transform.js';
import type { ResultSet } from '../results/result-set.js';
import type { TieCounter } from '../results/tie-counter.js';

/** Smaller sets of duplicates cost more to keep than to rank one by one. */
const MIN_DUPLICATES = 8;

/** Duplicates are looked for in earnest when a sample of this size holds `MIN_REPEATS` of them. */
const SAMPLE = 512;
const MIN_REPEATS = 3;

/** The first k rows of a set, which alone can be neighbours, and a summary of the others. */
interface SetSplit {
  k: number;
  tieCounter?: TieCounter;
  mask?: Uint8Array;
  first: number[];
  rest?: Float64Array;
}

class DuplicateSet {
  /** How many of its rows are left. */
  size = 0;
  readonly #corpus: Corpus;
  /** Ascending, and with those that have since been removed. */
  readonly #rows: Uint32Array;
  #split?: SetSplit;

  constructor(corpus: Corpus, capacity: number) {
    this.#corpus = corpus;
    this.#rows = new Uint32Array(capacity);
  }

  add(row: number): void {
    this.#rows[this.size++] = row;
  }

  /** Says that the corpus has lost one of its rows. */
  shrink(): void {
    this.size--;
    this.#split = undefined;
  }

  /** The split is kept, so this takes k steps whatever the size of the set. */
  addTo(results: ResultSet, distance: number, tieCounter?: TieCounter, mask?: Uint8Array): void {
    const k = results.capacity;
    if (
      this.#split?.k !== k ||
      this.#split.tieCounter !== tieCounter ||
      this.#split.mask !== mask
    ) {
      this.#split = this.#splitAt(k, tieCounter, mask);
    }
    for (const row of this.#split.first) results.add(row, distance);
    if (this.#split.rest) results.addTied(distance, this.#split.rest);
  }

  passes(mask: Uint8Array): boolean {
    return this.#rows.some((row) => mask[row]);
  }

  #splitAt(k: number, tieCounter?: TieCounter, mask?: Uint8Array): SetSplit {
    const first: number[] = [];
    for (let i = 0; i < this.#rows.length && (tieCounter || first.length < k); i++) {
      const row = this.#rows[i];
      if (!this.#corpus.has(row) || mask?.[row] === 0) continue;
      if (first.length < k) first.push(row);
      else tieCounter?.add(row);
    }
    const rest = tieCounter?.take().slice();
    return { k, tieCounter, mask, first, rest: rest?.length ? rest : undefined };
  }
}

/** Compares rows as points of a space, where different rows can meet: under cosine, all multiples do. */
class PointComparer {
  readonly #corpus: Corpus;
  readonly #space: Space;
  readonly #point: Float64Array;
  readonly #words: Int32Array;
  readonly #other: Float64Array;

  constructor(corpus: Corpus, space: Space) {
    this.#corpus = corpus;
    this.#space = space;
    this.#point = new Float64Array(space.width);
    this.#words = new Int32Array(this.#point.buffer);
    this.#other = new Float64Array(space.width);
  }

  hash(row: number): number {
    const words = this.#words;
    transformRow(this.#space, this.#corpus, row, this.#point, 0);
    let hash = 0;
    for (let j = 0; j < words.length; j += 2) {
      hash = Math.imul(hash ^ words[j] ^ Math.imul(words[j + 1], 0x85ebca6b), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash >>> 0;
  }

  /** Whether `row` is at the point of the row that was hashed last. */
  matches(row: number): boolean {
    const [point, other] = [this.#point, this.#other];
    transformRow(this.#space, this.#corpus, row, other, 0);
    for (let j = 0; j < point.length; j++) if (point[j] !== other[j]) return false;
    return true;
  }
}

function hasManyDuplicates(comparer: PointComparer, rows: Uint32Array): boolean {
  const size = Math.min(SAMPLE, rows.length >> 5);
  const random = randomSequence();
  const hashes = new Set<number>();
  const stretch = Math.floor(rows.length / size);
  for (let i = 0; i < size; i++) {
    hashes.add(comparer.hash(rows[i * stretch + Math.floor(random() * stretch)]));
  }
  return size - hashes.size >= MIN_REPEATS;
}

export interface Duplicates {
  /** By the row that stands for them. */
  sets: Map<number, DuplicateSet>;
  /** Per row number, the first row at the same point. */
  first: Uint32Array;
}

/** Finds the sets among `rows`, which ascend, unless a sample says that there are few. */
export async function findDuplicates(
  corpus: Corpus,
  space: Space,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Duplicates | undefined> {
  // Offsets and divisors may change while the index is kept, and rows that round to one point now may then
  // differ. So rows are compared only under what is fixed for an index: the curves, and which weights are 0.
  const { curves, weight } = space.transform ?? {};
  const transform = (curves || weight) && {
    ...identity(corpus.dimensions),
    curves,
    weight: weight?.map(Math.sign),
  };
  const comparer = new PointComparer(corpus, space.geometry ? space : { ...space, transform });
  if (!hasManyDuplicates(comparer, rows)) return undefined;
  // An open-addressed table of row numbers plus 1, so that 0 is a free slot.
  const slots = new Uint32Array(2 * rows.length);
  const first = new Uint32Array(corpus.count);
  const sizes = new Uint32Array(corpus.count);
  await inBlocks(rows.length, 4 * corpus.dimensions, { signal }, (start, end) => {
    for (const row of rows.subarray(start, end)) {
      let slot = comparer.hash(row) % slots.length;
      while (slots[slot] > 0 && !comparer.matches(slots[slot] - 1)) {
        slot = (slot + 1) % slots.length;
      }
      slots[slot] ||= row + 1;
      first[row] = slots[slot] - 1;
      sizes[first[row]]++;
    }
  });
  const sets = new Map<number, DuplicateSet>();
  await inBlocks(rows.length, 16, { signal }, (start, end) => {
    for (const row of rows.subarray(start, end)) {
      if (sizes[row] >= MIN_DUPLICATES) sets.set(row, new DuplicateSet(corpus, sizes[row]));
      sets.get(first[row])?.add(row);
    }
  });
  return { sets, first };
}
