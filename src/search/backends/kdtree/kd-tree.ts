/**
 * A KD-tree with bucket leaves. Its kernels are in `assembly`, and are built twice: as WebAssembly SIMD on
 * float32, and as plain JavaScript on float64, which serves small jobs and pages without WebAssembly.
 */
import instantiatePlain from 'virtual:kernels/plain-tree';
import { inBlocks, yieldIfDue } from '../../../base/scheduling.js';
import { positions, sortedByBin } from '../../../base/sorting.js';
import { transformRows } from '../../metrics/space.js';
import type { IndexSource, ShortlistBatch, SearchIndex } from '../../types.js';
import type { Frame } from '../frame.js';
import { IMPORTS, roundUp, WasmArena, type Exports } from '../wasm/arena.js';
import { Shortlister, shortlistSizes, type ShortlistKernels } from '../wasm/shortlist.js';

/** The exports of `assembly/index.ts`. */
export type Kernels = ShortlistKernels &
  Exports<
    | 'setTree'
    | 'setNorm'
    | 'setFrame'
    | 'setScratch'
    | 'setQuery'
    | 'loadPoints'
    | 'splitNode'
    | 'buildNode'
    | 'joinBoxes'
    | 'leafOf'
    | 'shortlist'
    | 'takeWork'
  >;

/** Rows pass into the tree through a block of this many numbers. */
const INPUT_NUMBERS = 4096;

/** A node of up to this many numbers is built in one step. */
const STEP_NUMBERS = 1 << 16;

/** A tree of fewer numbers fits the cache, so that its queries may come in any order. */
const CACHED_NUMBERS = 1 << 17;
const ORDER_BINS = 1 << 12;

/** With the size at which its coordinates are clamped. */
type TreeFrame = Frame & { bound: number };

/** On the kernels in JavaScript. Float64 needs no frame. */
export function buildPlainTree(source: IndexSource, leafRows = 16): Promise<KdTree> {
  const frame = { centre: new Float64Array(0), unit: 1, bound: Infinity };
  return KdTree.build(new WasmArena(instantiatePlain(IMPORTS)), source, leafRows, frame);
}

export class KdTree implements SearchIndex {
  /** The row numbers, leaf by leaf. */
  readonly order: Uint32Array;
  /** How many rows its searches have looked at. */
  visits = 0;
  readonly #kernels: Kernels;
  readonly #width: number;
  readonly #leafRows: number;
  readonly #leaves: number;
  readonly #input: Float64Array;
  readonly #centre: Float64Array;
  readonly #shortlister: Shortlister;

  private constructor(arena: WasmArena<Kernels>, source: IndexSource, leafRows: number) {
    const { rows, space, simd } = source;
    const { kernels } = arena;
    const { width } = space;
    const real = simd === 'none' ? 8 : 4;
    const padded = real * roundUp(width, 4);
    const leaves = Math.ceil(rows.length / leafRows);
    const inputLength = width * Math.ceil(INPUT_NUMBERS / width);
    const sizes = shortlistSizes(source);
    const at = arena.allocateAll({
      ...sizes,
      // The build uses the room of the keys.
      keys: Math.max(sizes.keys, 16 * padded),
      points: real * width * (roundUp(rows.length, 16) + 4),
      rows: 4 * rows.length,
      splits: 2 * real * leaves,
      boxes: 4 * padded * leaves,
      query: padded,
      blockKeys: 64,
      centre: 8 * width,
      input: 8 * inputLength,
    });
    kernels.setTree(rows.length, width, leafRows, at.points, at.rows, at.splits, at.boxes);
    kernels.setNorm(space.p, width);
    kernels.setScratch(at.keys);
    kernels.setQuery(at.query, at.blockKeys);
    this.#kernels = kernels;
    this.#width = width;
    this.#leafRows = leafRows;
    this.#leaves = leaves;
    this.#input = arena.f64(at.input, inputLength);
    this.#centre = arena.f64(at.centre, width);
    this.#shortlister = new Shortlister(arena, at, source);
    (this.order = arena.u32(at.rows, rows.length)).set(rows);
  }

  /** `leafRows` is a multiple of 16. */
  static async build(
    arena: WasmArena<Kernels>,
    source: IndexSource,
    leafRows: number,
    frame: TreeFrame,
  ): Promise<KdTree> {
    const tree = new KdTree(arena, source, leafRows);
    await tree.#load(source, frame);
    if (tree.#leaves > 0) await tree.#buildNode(0, tree.#leaves, source.signal);
    return tree;
  }

  async search(batch: ShortlistBatch): Promise<void> {
    const scattered =
      batch.count > Math.max(16, this.#leaves / 32) &&
      this.order.length * this.#width > CACHED_NUMBERS;
    return this.#shortlister.search(
      batch,
      this,
      scattered ? await this.#inLeafOrder(batch) : undefined,
    );
  }

  list(batch: ShortlistBatch, query: number): number {
    const point = this.#place(batch, query);
    return this.#kernels.shortlist(
      point,
      batch.firstLimit(query),
      batch.gain,
      batch.allowance(query),
    );
  }

  work(): number {
    const rows = this.#kernels.takeWork();
    this.visits += rows;
    return rows * this.#width;
  }

  async #load(
    { matrix, rows, space, signal }: IndexSource,
    { centre, unit, bound }: TreeFrame,
  ): Promise<void> {
    const [kernels, input] = [this.#kernels, this.#input];
    this.#centre.set(centre);
    kernels.setFrame(this.#centre.byteOffset, unit, bound);
    const step = input.length / space.width;
    await inBlocks(rows.length, space.width, { signal }, (start, end) => {
      for (let first = start; first < end; first += step) {
        const part = rows.subarray(first, Math.min(end, first + step));
        transformRows(space, matrix, part, input);
        kernels.loadPoints(input.byteOffset, first, part.length);
      }
    });
  }

  async #buildNode(first: number, end: number, signal?: AbortSignal): Promise<void> {
    await yieldIfDue(signal);
    if ((end - first - 1) * this.#leafRows * this.#width < STEP_NUMBERS) {
      return void this.#kernels.buildNode(first, end);
    }
    this.#kernels.splitNode(first, end);
    await this.#buildNode(first, (first + end) >> 1, signal);
    await this.#buildNode((first + end) >> 1, end, signal);
    this.#kernels.joinBoxes(first, end);
  }

  /** Copies a query into the arena, and gives its address. */
  #place({ points }: ShortlistBatch, query: number): number {
    const [input, width] = [this.#input, this.#width];
    for (let j = 0; j < width; j++) input[j] = points[query * width + j];
    return input.byteOffset;
  }

  /** The queries roughly in order of their leaves, so that each finds its rows in the cache. */
  #inLeafOrder(batch: ShortlistBatch): Promise<Uint32Array> {
    const perLeaf = ORDER_BINS / this.#leaves;
    const binOf = (q: number): number => perLeaf * this.#kernels.leafOf(this.#place(batch, q));
    return sortedByBin(positions(batch.count), binOf, ORDER_BINS, batch.signal);
  }
}
